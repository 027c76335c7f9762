"""Narrows a word's readings to those that could be right.

Each corpus cuts in its own scheme, so gold seldom names one reading, and raw text names none.
Tags, function words, a lexicon and raw-text counts narrow what is left.
"""
