import re

import pytest

from picodesk.domain import Element, Reference, Span


@pytest.fixture(scope="session")
def marked_up():
    """Reads "We gave {I aspirin}" as a reference and its top-level spans."""

    def read(abstract, title=""):
        texts, spans = {}, []
        for field, text in (("title", title), ("abstract", abstract)):
            for number, found in enumerate(re.finditer(r"\{([PIO]) (.*?)\}", text)):
                start = found.start() - 4 * number
                spans.append(Span(field, start, start + len(found[2]), Element(found[1])))
            texts[field] = re.sub(r"\{[PIO] |\}", "", text)
        return Reference(**texts), tuple(spans)

    return read
