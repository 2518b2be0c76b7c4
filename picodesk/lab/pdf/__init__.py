"""How quickly PDFs are shown, and in how much memory."""

from ._commands import app as app

__all__: list[str] = []
