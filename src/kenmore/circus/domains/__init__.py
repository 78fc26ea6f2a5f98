"""Domains as data: a taxonomy and a dictionary of concept nodes, written in TOML."""
