"""Training a tagger, and correcting one."""
