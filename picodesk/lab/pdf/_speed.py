"""Makes a review with many PDFs, has the probe read them in the window, and sums up what it found."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import numpy as np

from picodesk.domain import Record, Reference, UserError, Verdict
from picodesk.formats import write_records
from picodesk.review import Review, decide, import_files
from picodesk.review._full_text.attaching import attach
from picodesk.review._full_text.finding import find_pdfs
from picodesk.review._state.pdf_folder import digest_of

# Run as the main module, it would load the whole window in every worker too.
_PROBE = "import sys; from picodesk.lab.pdf._probe import main; main(*sys.argv[1:])"


def _make_review(path: Path, articles: Path, count: int) -> None:
    """A comment at its end makes each copy of an article a file of its own."""
    library, copy = path.with_suffix(".ris"), path.with_suffix(".pdf")
    ids = range(1, count + 1)
    write_records(library, (Record(id_, Reference(title=f"Report {id_}")) for id_ in ids))
    settings = {"population": "Adults", "outcome": "Blood pressure", "include_terms": ["random*"]}
    with Review.create(path, settings=settings) as review:
        import_files(review, [library], keep_duplicates=True)
        decide(review, ids, Verdict.INCLUDE)
        if not (found := [each for each in find_pdfs(review, [articles]) if each.attachment]):
            raise UserError(f"{articles} has no PDF that can be read.")
        for id_, article in zip(ids, cycle(found), strict=False):
            assert article.attachment
            copy.write_bytes(article.path.read_bytes() + b"\n%% %d\n" % id_)
            attachment = article.attachment._replace(digest=digest_of(copy))
            attach(review, [replace(article, path=copy, attachment=attachment, ref_id=id_)])


def measure(articles: Path, count: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        review = Path(folder, "review.picodesk")
        _make_review(review, articles, count)
        command = [sys.executable, "-c", _PROBE, str(review)]
        probe = subprocess.run(command, stdout=subprocess.PIPE, env=os.environ | {"PICODESK_HOME": folder})
    if probe.returncode:
        raise UserError("The window did not get to the end. Its own message is above.")
    found = {name: np.array(values) for name, values in json.loads(probe.stdout).items()}
    first, frames, memory = found["first page"] * 1000, found["frame"] * 1000, found["memory"] / 1e6
    fifth = len(memory) // 5
    return {
        "PDFs opened": len(first),
        "Pages scrolled through": found["pages"].sum(),
        "Turning to the Full texts page, to its first PDF painted (ms)": found["turning"][0] * 1000,
        "Key to the next PDF's first page painted, median (ms)": float(np.median(first)),
        "The same, 95th percentile (ms)": float(np.percentile(first, 95)),
        "The same, slowest (ms)": first.max(),
        "A step of scrolling painted, median (ms)": float(np.median(frames)),
        "The same, 99th percentile (ms)": float(np.percentile(frames, 99)),
        "The same, longest (ms)": frames.max(),
        "Memory of the window and its PDF workers, median in the second fifth of the PDFs (MB)": float(
            np.median(memory[fifth : 2 * fifth])
        ),
        "The same, in the last fifth (MB)": float(np.median(memory[-fifth:])),
    }
