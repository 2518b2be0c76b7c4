"""Which of a record's original fields an export has to add."""

from picodesk.domain import Reference

from .._common.values import Fields, plain_line


def further_fields(reference: Reference) -> Fields:
    """The original fields, less those that are empty or repeat the title, abstract, authors or keywords."""
    said = {"", reference.title, plain_line(reference.abstract), *reference.authors}
    said.update(keyword for keyword in reference.keywords if not keyword.isdigit())
    return [
        (tag, value)
        for tag, value in reference.original
        if value not in said and plain_line(value) not in said
    ]
