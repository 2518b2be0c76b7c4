"""The fields that a search can name."""

import re

from picodesk.domain import FINE_TYPES, Span

from ._errors import QueryError, unknown

Fields = tuple[str, ...]

ANYWHERE = ("title", "abstract", "keyword", "author", "journal")
TEXT_FIELDS = (*ANYWHERE, "type", "language")
SPAN_FIELDS = tuple(
    f"{element}{suffix}"
    for element, types in FINE_TYPES.items()
    for suffix in ("", *(f".{name}" for name in types))
)
# The index numbers these, so a new one goes last.
WORD_FIELDS = (*TEXT_FIELDS, *SPAN_FIELDS, "fulltext", "registration")
PROPERTIES = ("decision", "reason", "note", "tag", "source", "doi", "pmid", "id", "has")
RANGES = ("year", "n", "design")

_ELEMENT_NAMES = {
    "P": "P population populations participant participants patient patients",
    "I": "I intervention interventions",
    "O": "O outcome outcomes",
}
_TYPE_NAMES = {"I.pharmacological": ".drug", "O.adverse-effect": ".adverse-effects .adverse-events"}
# With the tags of PubMed, Ovid, Embase and the Cochrane Library.
_OTHER_NAMES: dict[Fields, str] = {
    ("I.control",): "C control controls comparator comparators comparison comparisons",
    ("title",): "ti",
    ("abstract",): "ab",
    ("registration",): "registration trial-number secondary-source-id",
    ("fulltext",): "fulltext full-text pdf",
    ("title", "abstract"): "tiab title/abstract",
    ("title", "abstract", "keyword"): "tw mp text-word text-words",
    ("keyword",): "keywords kw kf ot other-term mh mesh mesh-terms majr mesh-major-topic sh subheading "
    "mesh-subheading hw fs xs de nm supplementary-concept",
    ("author",): "authors au fau",
    ("journal",): "ta jour jn jw",
    ("type",): "pt publication-type",
    ("language",): "la lg",
    ("year",): "dp pdat py yr date-publication publication-date",
    ("n",): "sample-size",
    ("pmid",): "uid ui",
    ("doi",): "aid",
    ANYWHERE: "all af all-fields",
}
_NAMES: dict[str, Fields] = {
    **{name: (name,) for name in TEXT_FIELDS + PROPERTIES + RANGES},
    **{
        element + fine_type: (field,)
        for field in SPAN_FIELDS
        for element in _ELEMENT_NAMES[field[0]].split()
        for fine_type in (field[1:], *_TYPE_NAMES.get(field, "").split())
    },
    **{name: fields for fields, names in _OTHER_NAMES.items() for name in names.split()},
}
_BY_LOWER_CASE = {name.lower(): fields for name, fields in _NAMES.items()}
SHORT_TAGS = tuple(name for name in _NAMES if len(name) == 2)


def fields_named(name: str) -> Fields:
    """Empty if there is no such name."""
    return _BY_LOWER_CASE.get(re.sub(r"[\s_-]+", "-", name.strip().lower()), ())


def named_fields(names: str, position: int) -> Fields:
    """The fields of one name, or of a list such as "ti,ab"."""
    fields: dict[str, None] = {}
    for name in names.split(","):
        if not (found := fields_named(name)):
            raise unknown("field", name.strip(), _NAMES, position)
        fields.update(dict.fromkeys(found))
    if len(fields) > 1 and not fields.keys() <= set(WORD_FIELDS):
        raise QueryError("Only fields of words can be listed together.", position)
    return tuple(fields)


def span_field(span: Span) -> str:
    return f"{span.element}.{span.type}" if span.type else str(span.element)
