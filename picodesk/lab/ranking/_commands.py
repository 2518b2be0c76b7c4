"""`picodesk lab ranking`. The numerical libraries are imported only when a command runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from picodesk.domain import UserError

from ._options import Files, Jobs, Labels, Plot, Runs, Seed, TaggerFolder, check_outputs

if TYPE_CHECKING:
    from ._collections import Collection
    from ._simulation import Simulator

app = typer.Typer(help="Studies and benchmarks of the ranker.", no_args_is_help=True)
_ASREVIEW = typer.Option(help="The Python of a separate environment that has ASReview 3.")


@contextmanager
def _study(
    files: list[Path], label: list[str], runs: int, seed: int, jobs: int | None, tagger: Path | None
) -> Iterator[tuple["Simulator", list["Collection"]]]:
    from ._collections import read_collections
    from ._simulation import simulator

    collections = read_collections(files, label)
    with simulator(runs, seed, jobs, tagger) as simulation:
        yield simulation, collections


@app.command()
def paper(
    files: Files,
    label: Labels,
    runs: Runs = 100,
    seed: Seed = 0,
    jobs: Jobs = None,
    tagger: TaggerFolder = None,
) -> None:
    """Repeat Tables 6 to 8 of Brockmeier et al. (2019), with the sign test."""
    from ._paper import PUBLISHED_NAMES, print_tables

    with _study(files, label, runs, seed, jobs, tagger) as (simulation, collections):
        if unknown := [c.name for c in collections if c.name not in PUBLISHED_NAMES]:
            raise UserError(
                f"The paper has no collection called {', '.join(unknown)}. "
                f"Name each file after one of: {', '.join(sorted(PUBLISHED_NAMES))}."
            )
        print_tables(simulation, collections)


@app.command()
def figure3(
    files: Files,
    label: Labels,
    model: Annotated[str, typer.Option(help="A Hugging Face name or folder.")] = "dmis-lab/biobert-v1.1",
    plot: Plot = None,
    runs: Runs = 100,
    seed: Seed = 0,
    jobs: Jobs = None,
    tagger: TaggerFolder = None,
) -> None:
    """Repeat the paper's Figure 3: words against transformer vectors. Needs the transformers extra."""
    from ._figure3 import compare, plot_comparison, print_comparison

    check_outputs(plot)
    with _study(files, label, runs, seed, jobs, tagger) as (simulation, collections):
        saved = compare(simulation, collections, model)
    names = [collection.name for collection in collections]
    print_comparison(names, saved)
    if plot:
        plot_comparison(names, saved, plot)


@app.command()
def words(file: Path, label: Labels, tagger: TaggerFolder = None) -> None:
    """List a labelled file's PICO-predictive words, as in the paper's Tables 9 and 10."""
    from ._caches import cached_tags
    from ._collections import read_collections
    from ._paper import print_predictive_words

    (collection,) = read_collections([file], label)
    print_predictive_words(collection, cached_tags(collection, tagger))


@app.command()
def ablation(
    files: Files,
    label: Labels,
    runs: Runs = 5,
    seed: Seed = 0,
    jobs: Jobs = None,
    tagger: TaggerFolder = None,
) -> None:
    """Measure the default with each part left out."""
    from ._ablation import print_ablation

    with _study(files, label, runs, seed, jobs, tagger) as study:
        print_ablation(*study)


@app.command()
def holdout(
    files: Files,
    label: Labels,
    trials: Annotated[int, typer.Option(min=1, max=10_000, help="Random settings to try.")] = 40,
    runs: Runs = 5,
    seed: Seed = 0,
    jobs: Jobs = None,
    tagger: TaggerFolder = None,
) -> None:
    """Tune the settings without each folder in turn, and measure them on that folder."""
    from ._tuning import print_held_out

    with _study(files, label, runs, seed, jobs, tagger) as study:
        print_held_out(*study, trials)


@app.command()
def criteria(
    files: Files,
    label: Labels,
    topics: Annotated[
        Path,
        typer.Option(help="A CSV with each file's name as topic, and its title; or JSON as for calibrate."),
    ],
    runs: Runs = 5,
    seed: Seed = 0,
    jobs: Jobs = None,
    tagger: TaggerFolder = None,
) -> None:
    """Measure the gain from giving each review's question, and then its full criteria."""
    from ._guidance import print_warm_start, read_protocols

    with _study(files, label, runs, seed, jobs, tagger) as (simulation, collections):
        print_warm_start(simulation, collections, read_protocols(topics, collections))


@app.command()
def calibrate(
    files: Files,
    label: Labels,
    other_label: Annotated[
        list[str] | None,
        typer.Option(help="As --label, for the other stage's decisions where a file has them."),
    ] = None,
    criteria: Annotated[
        Path | None,
        typer.Option(help="JSON with a question and criteria for each FOLDER/NAME that has them."),
    ] = None,
    out: Annotated[Path | None, typer.Option(help="Write here, and leave the shipped rule as it is.")] = None,
    runs: Runs = 20,
    seed: Seed = 0,
    jobs: Jobs = None,
    tagger: TaggerFolder = None,
) -> None:
    """Learn the calibrated stopping rule again, and check it on each review with that review left out."""
    from picodesk.ranking._calibration import CALIBRATION_FILE

    from . import _calibrate
    from ._traces import read_criteria

    check_outputs(None, out or CALIBRATION_FILE)
    protocols = read_criteria(criteria) if criteria else {}
    with _study(files, label, runs, seed, jobs, tagger) as study:
        _calibrate.calibrate(*study, other_label or [], protocols, out or CALIBRATION_FILE)


@app.command()
def maybes(
    files: Files,
    label: Labels,
    passed: Annotated[str, typer.Option(help="The column of decisions on the abstract alone.")],
    runs: Runs = 5,
    seed: Seed = 0,
    jobs: Jobs = None,
    tagger: TaggerFolder = None,
) -> None:
    """Measure ways of learning from a Maybe: a record that passed on its abstract but was not included."""
    from ._collections import read_collections
    from ._guidance import print_maybes

    with _study(files, label, runs, seed, jobs, tagger) as study:
        print_maybes(*study, read_collections(files, [passed]))


@app.command()
def compare(
    files: Files,
    label: Labels,
    asreview: Annotated[Path, _ASREVIEW],
    runs: Runs = 5,
    seed: Seed = 0,
    jobs: Jobs = None,
    tagger: TaggerFolder = None,
) -> None:
    """Simulate the default and ASReview's default from the same random starts."""
    from ._peer import print_orders_compared

    with _study(files, label, runs, seed, jobs, tagger) as study:
        print_orders_compared(*study, asreview)


@app.command()
def mesh_reviews(
    medline: Annotated[Path, typer.Argument(help="Records with MeSH headings: a file, or a folder of them.")],
    folder: Annotated[Path, typer.Argument(help="Where to write the reviews.", exists=True, file_okay=False)],
    source: Annotated[list[str], typer.Option(help="A source or file name whose records to use. Repeat it.")],
    seed: Seed = 0,
) -> None:
    """Write stand-in reviews, whose includes are the records that share two MeSH headings."""
    from ._mesh_reviews import write_mesh_reviews

    write_mesh_reviews(medline, source, folder, seed)


@app.command()
def speed(
    files: Files,
    label: Labels,
    asreview: Annotated[Path | None, _ASREVIEW] = None,
    size: Annotated[int, typer.Option(min=100, max=1_000_000, help="References to rank.")] = 50_000,
    decisions: Annotated[int, typer.Option(min=2)] = 1_000,
    tagger: TaggerFolder = None,
) -> None:
    """Time the building of features, and a refit and rescore. Tags are made once, and are not timed."""
    from ._collections import read_collections
    from ._peer import print_speeds

    print_speeds(read_collections(files, label), size, decisions, asreview, tagger)
