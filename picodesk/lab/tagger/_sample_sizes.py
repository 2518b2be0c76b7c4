"""The sample size, against labels."""

from collections.abc import Sequence
from pathlib import Path

from picodesk.domain import Reference, UserError
from picodesk.pico import sample_size
from picodesk.tagger import Tagger

from ._corpus import Corpus
from ._tables import source_rows, table_rows


def sample_size_report(labels: Path, corpus: Corpus, sources: Sequence[Path], tagger: Tagger) -> str:
    try:
        wanted = {row["pmid"]: int(row["sample_size"] or 0) or None for row in table_rows(labels)}
    except (KeyError, ValueError) as error:
        raise UserError(
            f"{labels} needs the columns pmid and sample_size, a whole number or empty."
        ) from error
    texts = {
        str(row.get("pmid")): (row.get("title") or "", row.get("abstract") or "")
        for row in source_rows(sources)
    }
    texts |= {document.pmid: (document.title, document.abstract) for document in corpus.documents}
    if missing := sorted(wanted.keys() - texts.keys()):
        raise UserError(
            f"{len(missing)} labelled abstracts are in none of the files, such as PMID {missing[0]}."
        )
    chosen = [texts[pmid] for pmid in wanted]
    said = [
        sample_size(Reference(*text), spans) for text, spans in zip(chosen, tagger.tag(chosen), strict=True)
    ]
    given = [(pmid, size) for pmid, size in zip(wanted, said, strict=True) if size]
    wrong = [
        f"PMID {pmid}: {size} for {wanted[pmid] or 'none'}" for pmid, size in given if size != wanted[pmid]
    ]
    summary = (
        f"{len(wanted)} abstracts, {sum(map(bool, wanted.values()))} with a sample size. "
        f"{len(given)} sizes given: {len(given) - len(wrong)} right and {len(wrong)} wrong."
    )
    return "\n".join([summary, *wrong])
