"""Grows a segmenter's stem vocabulary from raw text."""
