"""Part-of-speech tagging: rules, and a memory that catches their exceptions."""
