"""PicoDesk: screen abstracts for a systematic review.

The names in each package's `__all__` are public, and keep working in later releases. docs/python.md shows
the few that a script needs. Every other name is private.
"""

__version__ = "1.0.0"
__all__ = ["__version__"]
