"""Tokens, letter repair, offsets and transliteration."""
