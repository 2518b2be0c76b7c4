"""LaTeX as plain text."""

import logging
import re
import unicodedata
from functools import lru_cache

# Vendors leave %, & and $ unescaped, so a whole value is no valid LaTeX: only its commands are converted.
_LATEX = re.compile(
    r"""\\(?:[`'^"~=.]|[cuvHkrdb](?![a-zA-Z]))\s?(?:\{\\?[a-zA-Z]\}|\\[ij]\b ?|[a-zA-Z])"""
    r"|\$(?=[\\^_<>])[^$]{1,80}\$|\\[a-zA-Z]{1,30} ?|\\[^a-zA-Z]|[{}]|---?|``|''|(?<=[\w.])~(?=\w)"
)
_PLAIN = {"{": "", "}": "", "--": "–", "---": "—", "``": "“", "''": "”", "~": " ", "\\\\": " "}
_SYMBOLS = {"textless": "<", "textgreater": ">", "textbackslash": "\\", "textbar": "|", "textunderscore": "_"}
_STYLE = re.compile(
    r"text(?:it|bf|sc|rm|tt|sf|su(?:per|b)script)|emph|math\w+|it|bf|em|rm|sc|url|mbox|ensuremath"
)

# An unknown command is kept, so the console need not hear of it.
logging.getLogger("pylatexenc").addHandler(logging.NullHandler())


def without_latex(text: str) -> str:
    return _LATEX.sub(lambda found: _converted(found[0]), text)


@lru_cache(maxsize=5_000)
def _converted(latex: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    name = latex[1:].strip()
    if latex in _PLAIN:
        return _PLAIN[latex]
    if name in _SYMBOLS:
        return _SYMBOLS[name] + latex[len(name) + 1 :]
    if _STYLE.fullmatch(name):
        return ""
    try:
        text = LatexNodes2Text().latex_to_text(latex)
    except Exception:  # pylatexenc raises assorted errors for a command that lacks its arguments
        text = ""
    # A command that means nothing here stays as it was written.
    return unicodedata.normalize("NFC", text) if text or not name.isalpha() else latex
