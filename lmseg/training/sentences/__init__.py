"""Trains the model that finds boundaries in unpunctuated text."""
