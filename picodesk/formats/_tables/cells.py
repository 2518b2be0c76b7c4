"""What the cells of one row mean, with each vendor's habits."""

import re
from collections.abc import Sequence
from functools import partial

from .._common.column_names import column_key
from .._common.lists import COMMA_OUTSIDE_BRACKETS, split_authors, split_exactly, split_on, split_terms
from .._common.values import Fields, whole_number, without_markup
from .._parsing.fields import Values, by_meaning, by_tag
from .._readers import ovid_tagged
from .._readers.pubmed_summary import VOLUME_ISSUE_PAGES
from .columns import is_ovid, is_web_of_science


class RowInterpreter:
    def __init__(self, columns: Sequence[str], meanings: dict[str, list[str]], *, ours: bool) -> None:
        self._meanings = meanings
        self._ours = ours
        self._is_ovid = is_ovid(columns)
        self._by_key = {column_key(column): column for column in columns}
        # Embase parts its terms with commas alone; Web of Science has commas only inside them.
        separator = (
            COMMA_OUTSIDE_BRACKETS if "pui" in self._by_key else ";" if is_web_of_science(columns) else ""
        )
        self._splitters = {
            "authors": split_authors,
            "keywords": partial(split_on, separator) if separator else split_terms,
            "publication_types": partial(split_on, "[;|\n]"),
        }

    def __call__(self, fields: Fields) -> Values:
        values = by_tag(fields)

        def cell(key: str) -> str:
            return "".join(values.get(self._by_key.get(key, ""), ()))

        meant = by_meaning(values, self._meanings)
        for meaning, split in self._splitters.items():
            # An entity's semicolon parts nothing.
            lists = (
                split_exactly(t) if self._ours else split(without_markup(t)) for t in meant.get(meaning, ())
            )
            meant[meaning] = [item for items in lists for item in items]
        for meaning in () if self._ours else ("pages", "first_page", "last_page"):
            meant[meaning] = list(map(whole_number, meant.get(meaning, ())))
        if cell("nctnumber") or cell("trialid"):
            meant["publication_types"].append("Trial registry record")
        if self._is_ovid:
            ovid_tagged.add_citation({tag: [cell(tag.lower())] for tag in ("SO", "DB", "ST", "UI")}, meant)
        # Zotero keeps the PMID in Extra, and PubMed the volume, issue and pages in Citation.
        meant.setdefault("pmid", []).extend(re.findall(r"\bPMID: (\d+)", cell("extra")))
        if "volume" not in self._meanings and (cited := VOLUME_ISSUE_PAGES.search(cell("citation"))):
            meant["volume"], meant["issue"], meant["pages"] = ([part] for part in cited.groups(""))
        return meant
