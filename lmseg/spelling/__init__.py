"""Orthography."""
