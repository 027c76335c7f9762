"""Trains the speller from raw text."""
