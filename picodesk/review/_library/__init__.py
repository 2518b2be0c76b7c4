"""Bringing references in, and keeping them in order: imports, sources and duplicates."""
