"""Invented files with the structure of real exports that were once refused or misread."""

import json
import re
from pathlib import Path

import pytest

from picodesk.formats import read_file

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
WARNED = {
    "gbk.bib": "GB18030",
    "ebsco_stray_brace.bib": "stray brace",
    "publish_or_perish.json": "snippet",
    "pubmed_group_author.csv": "no abstract column",
    "ris_then_pubmed.txt": "joined",
    "springer_authors.csv": "no abstract column",
}


def bare(value):
    if isinstance(value, list | tuple):
        return list(map(bare, value))
    return re.sub(r"[\W_]", "", str(value)).lower()


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_is_read_rightly(name):
    facts, contents = EXPECTED[name], read_file(SAMPLES / name)
    references = [entry.reference for entry in contents.entries]
    first = references[0]
    assert len(references) == facts["records"]
    assert sum(bool(reference.abstract) for reference in references) == facts["with_abstract"]
    for field in ("title", "year", "doi", "authors", "journal"):
        if f"first_{field}" in facts:
            assert bare(getattr(first, field)) == bare(facts[f"first_{field}"])
    assert facts.get("first_abstract_has", "") in first.abstract
    assert facts.get("first_abstract_lacks", "\0") not in first.abstract
    verdicts = [entry.votes[0].verdict if entry.votes else None for entry in contents.entries]
    assert verdicts == facts.get("decisions", [None] * len(references))
    assert not contents.skipped
    assert [WARNED.get(name, "\0") in warning for warning in contents.warnings] == [True] * (name in WARNED)
