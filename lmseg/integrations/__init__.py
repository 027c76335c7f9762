"""Adapters for other libraries. Each module is named after the one that it serves."""
