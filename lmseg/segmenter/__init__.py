"""Scoring and search."""
