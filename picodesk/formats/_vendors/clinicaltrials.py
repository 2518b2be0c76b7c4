"""ClinicalTrials.gov writes its descriptions in Markdown, in its JSON and its CSV alike."""

import re

from .._parsing.fields import Values

_MARKDOWN_ESCAPE = re.compile(r"\\(?=[<>^*_~\[\]&#])")


def remove_escapes(meant: Values) -> None:
    for meaning in ("abstract", "other_abstract"):
        meant[meaning] = [_MARKDOWN_ESCAPE.sub("", text) for text in meant.get(meaning, ())]
