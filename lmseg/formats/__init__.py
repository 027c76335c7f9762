"""Text files, corpus readers and output writers."""
