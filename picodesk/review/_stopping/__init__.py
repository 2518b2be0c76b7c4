"""Knowing when to stop: the advice, random samples and finishing."""
