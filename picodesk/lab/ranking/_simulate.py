"""`picodesk simulate`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from picodesk.domain import UserError

from ._options import Jobs, Labels, Plot, Runs, Seed, TaggerFolder, check_outputs


class PresetName(StrEnum):
    DEFAULT = "default"
    PAPER_PICO = "paper-pico"
    PAPER_BASELINE = "paper-baseline"


class Protocol(StrEnum):
    FEEDBACK = "feedback"
    TWO_FOLD = "two-fold"


def simulate(
    files: Annotated[list[str], typer.Argument(help="Labelled files, in any format that can be imported.")],
    label: Labels,
    preset: Annotated[PresetName, typer.Option(help="The ranker's settings.")] = PresetName.DEFAULT,
    protocol: Annotated[
        Protocol, typer.Option(help="Refit after every 25 decisions, or once on half of the records.")
    ] = Protocol.FEEDBACK,
    runs: Runs = 10,
    seed: Seed = 0,
    criteria: Annotated[
        str, typer.Option(help="The review's question, and on the lines below it any eligibility criteria.")
    ] = "",
    orders: Annotated[Path | None, typer.Option(help="Write each run's order to this .jsonl file.")] = None,
    plot: Plot = None,
    to_json: Annotated[
        bool, typer.Option("--json", help="Print one JSON object in place of tables.")
    ] = False,
    recall: Annotated[float, typer.Option(min=0.5, max=1, help="The stopping rules' target.")] = 0.95,
    confidence: Annotated[float, typer.Option(min=0.5, max=1, help="The stopping rules' confidence.")] = 0.95,
    jobs: Jobs = None,
    tagger: TaggerFolder = None,
) -> None:
    """Replay the screening of labelled files, and measure the reading saved."""
    if criteria and len(files) > 1:
        raise UserError("--criteria describes one review. Give a single file with it.")
    check_outputs(plot, orders)
    if orders and orders.resolve() in [Path(file).resolve() for file in files]:
        raise UserError(f"--orders would overwrite {orders}, which is being read. Choose another name.")

    from picodesk.criteria import split_protocol

    from ._collections import read_collections
    from ._simulation import simulator
    from ._summaries import as_json, plot_recall, print_results, write_orders
    from ._terminal import tracked

    given = split_protocol(criteria)
    stopping = (recall, confidence) if protocol == Protocol.FEEDBACK else None
    collections = read_collections(map(Path, files), label)
    with simulator(runs, seed, jobs, tagger) as simulation:
        prepared = zip(collections, simulation.features(collections, preset), strict=True)
        results = [
            simulation.run(collection, features, protocol, criteria=given, stopping=stopping)
            for collection, features in tracked(prepared, "Simulating", len(collections))
        ]
    if to_json:
        print(json.dumps({"preset": preset, "protocol": protocol, "seed": seed, **as_json(results)}))
    else:
        print_results(results)
    if orders:
        write_orders(results, files, orders)
    if plot:
        plot_recall(results, plot)
