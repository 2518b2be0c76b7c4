"""Building the vocabulary that ships."""

from ._commands import app as app
