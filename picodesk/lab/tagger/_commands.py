"""The command line. Torch and gensim are imported only when a command runs."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import rich.console
import rich.progress
import typer

from picodesk.domain import RESOURCES, Progress, UserError, replacing

from ._recipe import Recipe

if TYPE_CHECKING:
    from picodesk.tagger import Lexicon

    from ._training import Training

app = typer.Typer(help="Train and measure the PICO tagger.", no_args_is_help=True)
_DEFAULTS = Recipe()
_TEXTS_HELP = "CSV or JSON-lines files with title and abstract, or their folders."
MINILM = "sentence-transformers/all-MiniLM-L6-v2"


class Network(StrEnum):
    PARALLEL = "parallel"
    LAYERED = "layered"


class Split(StrEnum):
    DEVELOPMENT = "development"
    TEST = "test"


CorpusPath = Annotated[
    Path, typer.Argument(metavar="CORPUS", help="EBM-NLP as JSON lines, or the official folder.")
]
VectorsPath = Annotated[
    Path, typer.Argument(metavar="VECTORS", help="A word2vec file: binary if named .bin, otherwise text.")
]
NetworkOption = Annotated[Network, typer.Option(help="The shipped network, or the paper's layered one.")]
ModelOption = Annotated[Path | None, typer.Option(help="A model's folder, in place of the shipped one.")]
ExpertOption = Annotated[
    list[Path] | None,
    typer.Option(help="A corpus with its own guideline, as JSON lines. Repeat for several."),
]
Device = Annotated[str, typer.Option(help="auto, cpu, cuda or mps.")]
Encoder = Annotated[str, typer.Option(help="A Hugging Face model's name or folder.")]
Count = Annotated[int, typer.Option(min=1)]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1)]
Amount = Annotated[float, typer.Option(min=0)]


@contextmanager
def _progress(description: str) -> Iterator[Progress]:
    with rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@app.command()
def vectors(
    corpus: CorpusPath,
    out: Annotated[Path, typer.Argument(help="The word2vec file to write: binary if named .bin.")],
    texts: Annotated[
        list[Path] | None,
        typer.Argument(exists=True, help=_TEXTS_HELP),
    ] = None,
    epochs: Count = 7,
    seed: Seed = 0,
) -> None:
    """Train 200-d word vectors. The corpus's development and test abstracts are kept out."""
    from ._corpus import read_corpus
    from ._vectors import train_vectors, unlabelled_texts

    with replacing(out) as draft, _progress("Word vectors") as progress:
        draft.touch()  # a wrong folder should fail now, not after the training
        labelled = read_corpus(corpus)
        others = unlabelled_texts(labelled, texts or ())
        trained = train_vectors(labelled, others, epochs, seed, progress)
        trained.save_word2vec_format(draft, binary=".bin" in out.suffixes)
    typer.echo(f"{len(trained)} words from {len(labelled.train) + len(others)} abstracts")


@app.command()
def widen(
    vectors: VectorsPath,
    out: Annotated[Path, typer.Argument(help="The word2vec file to write: binary if named .bin.")],
    encoder: Encoder = MINILM,
) -> None:
    """Add 100 dimensions to word vectors, distilled from a sentence encoder."""
    from ._vectors import read_vectors, with_encoder

    with replacing(out) as draft, _progress("Encoding words") as progress:
        draft.touch()
        widened = with_encoder(read_vectors(vectors), encoder, progress)
        widened.save_word2vec_format(draft, binary=".bin" in out.suffixes)
    typer.echo(f"{len(widened)} words of {widened.vector_size} dimensions")


@app.command()
def train(
    corpus: CorpusPath,
    vectors: Annotated[
        Path,
        typer.Argument(help="A word2vec file (binary if named .bin), or a model's folder to start from."),
    ],
    folder: Annotated[Path, typer.Argument(help="Where the model goes. An interrupted run there resumes.")],
    architecture: NetworkOption = Network.PARALLEL,
    device: Device = "auto",
    epochs: Count = _DEFAULTS.epochs,
    patience: Annotated[int, typer.Option(min=1, help="Epochs to wait for a gain.")] = _DEFAULTS.patience,
    batch_words: Count = _DEFAULTS.batch_words,
    learning_rate: Amount = _DEFAULTS.learning_rate,
    weight_decay: Amount = _DEFAULTS.weight_decay,
    clip: Amount = _DEFAULTS.clip,
    dropout: Annotated[float, typer.Option(min=0, max=0.9)] = _DEFAULTS.dropout,
    seed: Seed = _DEFAULTS.seed,
    teacher: Annotated[
        list[Path] | None, typer.Option(help="A model to learn from on --unlabelled. Repeat for an ensemble.")
    ] = None,
    unlabelled: Annotated[list[Path] | None, typer.Option(exists=True, help=_TEXTS_HELP)] = None,
    expert: ExpertOption = None,
) -> None:
    """Train a tagger, keeping the epoch that scores best on the development split."""
    from picodesk.tagger import Model, choose_device

    from ._corpus import read_corpus
    from ._distillation import taught
    from ._training import Training
    from ._vectors import unlabelled_texts

    if bool(teacher) != bool(unlabelled) or (teacher and architecture is Network.LAYERED):
        raise UserError("Give --teacher and --unlabelled together, and only for the parallel network.")
    recipe = Recipe(
        architecture.value, epochs, patience, batch_words, learning_rate, weight_decay, clip, dropout, seed
    )
    chosen, labelled = choose_device(device), read_corpus(corpus)
    start = Model.load(vectors) if vectors.is_dir() else None
    lexicon = start.lexicon if start else _lexicon(vectors)
    if start and start.network.settings.architecture != architecture:
        raise UserError(f"{vectors} holds the other network. Give the same --architecture, or word vectors.")
    if expert and architecture is Network.LAYERED:
        raise UserError("Only the parallel network learns from --expert corpora.")
    experts = [read_corpus(path) for path in expert or ()]
    lessons = []
    if teacher and unlabelled:
        with _progress("Teachers labelling") as progress:
            lessons = taught(teacher, unlabelled_texts(labelled, unlabelled), chosen, progress)
        typer.echo(f"The teachers labelled {len(lessons)} passages", err=True)
    training = Training(labelled, lexicon, recipe, folder, chosen, lessons, experts, start)
    _run(training)
    typer.echo(f"Development mean token F1 {max(training.scores):.3f}; the model is in {folder}")


@app.command()
def finetune(
    spans: Annotated[Path, typer.Argument(help="A folder written by `picodesk export --brat`.")],
    folder: Annotated[Path, typer.Argument(help="Where the model goes. An interrupted run there resumes.")],
    model: ModelOption = None,
    device: Device = "auto",
    epochs: Count = 8,
    learning_rate: Amount = 0.001,
    seed: Seed = _DEFAULTS.seed,
) -> None:
    """Teach a model the spans that you corrected."""
    from picodesk.tagger import Model, choose_device

    from ._brat import read_brat
    from ._fine_tuning import FineTuning

    source = model or RESOURCES / "tagger"
    if folder.resolve() == source.resolve():
        raise UserError(f"{folder} holds the model to start from. Choose another folder for the new one.")
    documents, start = read_brat(spans), Model.load(source)
    recipe = Recipe(start.network.settings.architecture, epochs, epochs, 400, learning_rate, seed=seed)
    training = FineTuning(documents, start, recipe, folder, choose_device(device))
    _run(training, "corrected abstracts'")
    typer.echo(
        f"{len(training.corrected)} of {len(documents)} abstracts differ from the model's spans. "
        f"On them, mean token F1 went from {training.score_before:.3f} to {max(training.scores):.3f}, "
        f"which says nothing of other abstracts. The model is in {folder}"
    )


@app.command()
def tune(
    corpus: CorpusPath,
    vectors: VectorsPath,
    architecture: NetworkOption = Network.PARALLEL,
    device: Device = "auto",
    trials: Count = 12,
    epochs: Count = 4,
    abstracts: Annotated[int | None, typer.Option(min=1, help="Train each trial on only this many.")] = None,
    seed: Seed = _DEFAULTS.seed,
) -> None:
    """Search for training options with Optuna, and print them with their scores, best first."""
    from picodesk.tagger import choose_device

    from ._corpus import read_corpus
    from ._tuning import search

    chosen, labelled = choose_device(device), read_corpus(corpus)
    if abstracts and abstracts < len(labelled.train):
        labelled.train = random.Random(seed).sample(labelled.train, abstracts)
    recipe = Recipe(architecture.value, epochs, seed=seed)
    for score, options in search(labelled, _lexicon(vectors), recipe, chosen, trials, _run):
        typer.echo(" ".join([f"{score:.3f}", *(f"--{name} {value:.3g}" for name, value in options.items())]))


@app.command()
def evaluate(
    corpus: CorpusPath, split: Split = Split.TEST, model: ModelOption = None, device: Device = "auto"
) -> None:
    """Print token-wise and bag-of-words scores for each element, and scores for the fine types."""
    from picodesk.tagger import Tagger

    from ._corpus import read_corpus
    from ._evaluation import report

    labelled = read_corpus(corpus)
    documents = labelled.test if split is Split.TEST else labelled.development
    if not documents:
        raise UserError(f"{corpus} has no {split} abstracts. Choose the other --split.")
    tagger = Tagger.load(model, device)
    spans = tagger.tag([(document.title, document.abstract) for document in documents])
    for notice in tagger.take_notices():
        typer.echo(notice, err=True)
    typer.echo("\n".join(report(list(zip(documents, spans, strict=True)), split is Split.TEST)))


@app.command()
def search_recall(
    files: Annotated[list[Path], typer.Argument(help="The Drug Effectiveness Review collections, as CSV.")],
    model: ModelOption = None,
    device: Device = "auto",
) -> None:
    """Count the included studies that a P: or I: search keeps, beside the same words searched anywhere."""
    from picodesk.tagger import Tagger

    from ._search_recall import recall_table

    typer.echo("\n".join(recall_table(files, Tagger.load(model, device))))


@app.command()
def sample_sizes(
    labels: Annotated[Path, typer.Argument(help="A CSV file with pmid and sample_size.")],
    corpus: CorpusPath,
    texts: Annotated[list[Path] | None, typer.Argument(exists=True, help=_TEXTS_HELP)] = None,
    model: ModelOption = None,
    device: Device = "auto",
) -> None:
    """Count the sample sizes that are read rightly and wrongly."""
    from picodesk.tagger import Tagger

    from ._corpus import read_corpus
    from ._sample_sizes import sample_size_report

    typer.echo(sample_size_report(labels, read_corpus(corpus), texts or (), Tagger.load(model, device)))


@app.command()
def benchmark(
    files: Annotated[list[Path], typer.Argument(help="Exports in any format that `import` reads.")],
    model: ModelOption = None,
    device: Device = "cpu",
    threads: Count = 2,
    encoder: Encoder = MINILM,
) -> None:
    """Time tagging from text to stored spans, beside a transformer's forward pass over the same abstracts."""
    from ._benchmark import compare

    for line in compare(files, model, device, threads, encoder):
        typer.echo(line)


def _lexicon(path: Path) -> "Lexicon":
    from picodesk.tagger import Lexicon

    from ._vectors import read_vectors

    read = read_vectors(path)
    return Lexicon.from_vectors(read.index_to_key, read.vectors)


def _run(training: "Training", scored_on: str = "development") -> None:
    while not training.finished:
        epoch = f"Epoch {len(training.scores) + 1}"
        with _progress(epoch) as progress:
            score = training.run_epoch(progress)
        typer.echo(f"{epoch}: {scored_on} mean token F1 {score:.4f}", err=True)
