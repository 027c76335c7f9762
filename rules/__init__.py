"""Declarative rule files: letters, affixes, rewrites, schemes and evidence probes."""
