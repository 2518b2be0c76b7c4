"""Putting the likely includes first, and estimating study designs."""
