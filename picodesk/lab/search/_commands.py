"""`picodesk lab search`."""

import time
from pathlib import Path
from typing import Annotated

import typer

from picodesk.domain import UserError
from picodesk.review import Review, build_index

app = typer.Typer(help="Measure and fuzz the search.", no_args_is_help=True)


@app.command()
def library(
    path: Annotated[Path, typer.Argument(metavar="REVIEW", help="The review to make.")],
    files: Annotated[list[Path], typer.Argument(help="Files of real references to draw from.")],
    corpus: Annotated[Path, typer.Option(help="EBM-NLP, whose spans the stand-in spans imitate.")],
    count: Annotated[int, typer.Option(min=10)] = 50_000,
) -> None:
    """Make a large review for benchmarks, with stand-in spans, scores and decisions."""
    from ._stand_in import write_review

    if path.exists():
        raise UserError(f"{path} exists already. Choose another name.")
    write_review(path, files, corpus, count)


@app.command()
def speed(
    path: Annotated[Path, typer.Argument(metavar="REVIEW", help="A review that is indexed and tagged.")],
    cpu: Annotated[bool, typer.Option(help="Count CPU time, for a busy machine.")] = False,
    synonyms: Annotated[bool, typer.Option(help="As the window does unless told otherwise.")] = False,
    each: Annotated[bool, typer.Option(help="Also list every timing.")] = False,
) -> None:
    """Time a mix of searches, their facets, and completion."""
    from ._speed import measure, percentile

    with Review(path) as review:
        print(f"{len(review.ledger.groups.unique):,} references; {'CPU' if cpu else 'wall-clock'} ms\n")
        measured = measure(review, time.process_time if cpu else time.perf_counter, synonyms=synonyms)
    print("| Step | Timings | Median | 95th percentile | Slowest |\n|---|---|---|---|---|")
    for step, timings in measured.items():
        figures = " | ".join(f"{percentile(timings, share).milliseconds:.0f}" for share in (0.5, 0.95, 1))
        print(f"| {step} | {len(timings)} | {figures} |")
    for step, timings in measured.items() if each else ():
        print(f"\n{step}", *(f"{milliseconds:6.0f}  {what}" for what, milliseconds in timings), sep="\n")


@app.command()
def fuzz(
    path: Annotated[Path, typer.Argument(metavar="REVIEW", help="A small tagged review to search.")],
    seconds: Annotated[float, typer.Option(help="Stop after this much CPU time.")] = 60,
    seed: int = 0,
) -> None:
    """Search with generated and damaged queries. Fails on any fault."""
    from ._fuzzing import fuzz_search

    with Review(path) as review:
        if not review.ledger.outlines:
            raise UserError(f"{path} has no references to search. Import some first.")
        build_index(review)
        outcome = fuzz_search(review, seconds, seed)
    print(f"{outcome.queries} queries: {outcome.refused} refused, {len(outcome.faults)} kinds of fault")
    for fault, query in outcome.faults.items():
        print(f"{fault!a}\n  {query!a}")
    raise typer.Exit(bool(outcome.faults))


@app.command()
def precision(
    file: Annotated[Path, typer.Argument(help="A collection with a column of decisions.")],
    terms: Annotated[list[str], typer.Argument(help="PICO terms, such as O:reduce.")],
    label: Annotated[str, typer.Option(help="The column that says which are relevant.")],
    model: Annotated[Path | None, typer.Option(help="The folder of a model of your own.")] = None,
) -> None:
    """Tag FILE, then count the relevant among the results of each term, in its field and in any text."""
    from ._precision import precisions

    rows = precisions(file, label, terms, model)
    print("| Term | In its element | In the title or abstract |\n|---|---|---|")
    for term, counts in zip(terms, rows, strict=True):
        cells = (f"{right} of {found} ({right / found:.2f})" if found else "none" for right, found in counts)
        print(f"| `{term}` | {' | '.join(cells)} |")


@app.command()
def headings(
    medline: Annotated[list[Path], typer.Argument(help="MEDLINE records with their MeSH headings.")],
    mesh: Annotated[Path, typer.Option(exists=True, file_okay=False, help="The folder of MeSH.")],
) -> None:
    """Search titles and abstracts for each common MeSH heading, with and without synonyms."""
    from ._headings import measure, table

    outcomes = measure(medline, mesh)
    for is_for_tuning, title in ((True, "Headings used in tuning"), (False, "Headings left out")):
        half = [each for each in outcomes if each.heading.is_for_tuning == is_for_tuning]
        print(title, "", *table(half), "", sep="\n")
