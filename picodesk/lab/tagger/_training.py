"""Seeded, resumable training, with weight averaging and early stopping."""

import copy
import json
import random
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import cycle, islice
from pathlib import Path

import safetensors.torch
import torch

from picodesk.domain import Progress, UserError, replacing
from picodesk.tagger import Lexicon, Model, Settings, by_length

from ._corpus import Corpus
from ._examples import Example, examples
from ._guidelines import GuidelineNetwork, blended
from ._recipe import Recipe
from ._thresholds import fit_thresholds, type_weights

CHECKPOINT = "training.checkpoint"
_SINGLETON_DROPOUT, _WORD_DROPOUT = 0.5, 0.04
_WARM_UP_STEPS = 60


class Training:
    """Keeps the best model so far in `folder`, beside a checkpoint from which it carries on."""

    def __init__(
        self,
        corpus: Corpus,
        lexicon: Lexicon,
        recipe: Recipe,
        folder: Path,
        device: str,
        lessons: Sequence[Example] = (),
        experts: Sequence[Corpus] = (),
        start: Model | None = None,
    ) -> None:
        if not corpus.train or not corpus.development:
            raise UserError(
                "The corpus has too few training abstracts with P, I and O labels to set a twelfth aside "
                "for development. Give a larger one."
            )
        torch.manual_seed(recipe.seed)
        self._corpora, self._recipe, self._folder = [corpus, *experts], recipe, folder
        settings = start.network.settings if start else Settings(recipe.architecture)
        self._model = Model(replace(settings, dropout=recipe.dropout), lexicon)
        if experts:
            self._model.network = GuidelineNetwork(self._model.network.settings, lexicon.width, len(experts))
        if start:
            self._model.network.load_state_dict(start.network.state_dict(), strict=False)
        self._model.network.to(device).eval()
        self._averaged = copy.copy(self._model)
        self._averaged.network = copy.deepcopy(self._model.network)
        self._optimiser = torch.optim.AdamW(
            self._model.network.parameters(), betas=(0.9, 0.98), weight_decay=recipe.weight_decay, fused=True
        )
        self._examples = examples(self._model, corpus.train)
        self._expert_examples = [
            example
            for guideline, expert in enumerate(experts, 1)
            for example in examples(self._model, expert.train, guideline)
        ]
        self._lessons = random.Random(recipe.seed).sample(lessons, len(lessons))
        labelled = self._examples + self._expert_examples
        counts = Counter(lexicon.entry(word).key for passage, _ in labelled for word in passage.words)
        self._singletons = {key for key, count in counts.items() if count == 1}
        self._identity = json.dumps(
            [asdict(recipe), zlib.crc32(lexicon.table.tobytes()), counts.total(), len(lessons)]
        )
        self._steps = 0
        # The development score after each epoch.
        self.scores: list[float] = []
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(f"Could not create {folder}: {error.strerror}. Choose another folder.") from error
        if (folder / CHECKPOINT).exists():
            self._resume()

    @property
    def finished(self) -> bool:
        since_best = len(self.scores) - 1 - self.scores.index(max(self.scores)) if self.scores else 0
        return len(self.scores) >= self._recipe.epochs or since_best >= self._recipe.patience

    def run_epoch(self, progress: Progress) -> float:
        recipe, epoch = self._recipe, len(self.scores)
        # Seeded afresh, so that a resumed run equals an unbroken one.
        chance = random.Random(f"{recipe.seed} {epoch}")
        torch.manual_seed(chance.getrandbits(32))
        # The crowd's passages would drown the experts', so an epoch takes no more of them, nor of lessons.
        share = len(self._expert_examples) or len(self._examples)
        chosen: list[Example] = [*self._expert_examples]
        for pool in (self._examples, self._lessons):
            count = min(share, len(pool))
            chosen += islice(cycle(pool), epoch * count, (epoch + 1) * count)
        lengths = [len(passage.words) * chance.uniform(0.96, 1.04) for passage, _ in chosen]
        groups = by_length(lengths, recipe.batch_words)
        chance.shuffle(groups)
        # A few corrected abstracts give too few steps for the whole warm-up.
        warm_up = min(_WARM_UP_STEPS, len(groups))
        self._model.network.train()
        for done, group in enumerate(groups):
            remaining = 1 - (epoch + done / len(groups)) / recipe.epochs
            self._steps += 1
            rate = recipe.learning_rate * min(1, self._steps / warm_up, 0.1 + 1.5 * remaining)
            self._step([chosen[index] for index in group], rate, chance)
            progress(done + 1, len(groups))

        model, score = self._finished_model()
        if score >= max(self.scores, default=0):
            model.save(self._folder)
        self.scores.append(score)
        self._save_checkpoint()
        return score

    def _finished_model(self) -> tuple[Model, float]:
        """The weights so far as a model to ship, and its development score."""
        model = blended(self._averaged, self._corpora[1:])
        network = model.network
        network.settings = replace(network.settings, type_weights=type_weights(self._corpora[0].train))
        return model, fit_thresholds(model, [corpus.development for corpus in self._corpora])

    def _step(self, group: Sequence[Example], rate: float, chance: random.Random) -> None:
        network = self._model.network
        batch = self._model.batch([passage for passage, _ in group])
        odds = (_SINGLETON_DROPOUT if k in self._singletons else _WORD_DROPOUT for k in batch.keys)
        batch.forget(torch.tensor([chance.random() < limit for limit in odds]))
        self._optimiser.zero_grad()
        network.loss(batch, [labels for _, labels in group]).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), self._recipe.clip)
        self._optimiser.param_groups[0]["lr"] = rate
        self._optimiser.step()
        # The average reaches back over about the last tenth of the steps so far.
        share = 10 / (self._steps + 9)
        for mean, weight in zip(self._averaged.network.parameters(), network.parameters(), strict=True):
            mean.detach().lerp_(weight.detach(), share)

    def _save_checkpoint(self) -> None:
        tensors = {f"network/{name}": w for name, w in self._model.network.state_dict().items()}
        tensors |= {f"averaged/{name}": w for name, w in self._averaged.network.state_dict().items()}
        for number, state in self._optimiser.state_dict()["state"].items():
            tensors |= {f"{number}/{name}": tensor for name, tensor in state.items()}
        notes = {"identity": self._identity, "scores": json.dumps(self.scores), "steps": str(self._steps)}
        with replacing(self._folder / CHECKPOINT) as draft:
            draft.write_bytes(safetensors.torch.save({k: t.cpu().clone() for k, t in tensors.items()}, notes))

    def _resume(self) -> None:
        path = self._folder / CHECKPOINT
        parts: dict[str, dict[str, torch.Tensor]] = {}
        try:
            with safetensors.safe_open(path, "pt") as stored:
                notes = stored.metadata() or {}
                for key in stored.offset_keys():
                    part, _, name = key.partition("/")
                    parts.setdefault(part, {})[name] = stored.get_tensor(key).clone()
        except (OSError, safetensors.SafetensorError) as error:
            raise UserError(f"Could not read {path}: {error}. Delete it to start again.") from error
        if notes.get("identity") != self._identity:
            raise UserError(
                f"{path} comes from a run with other data or options. "
                "Repeat those to resume it, or choose another folder."
            )
        self._model.network.load_state_dict(parts.pop("network"))
        self._averaged.network.load_state_dict(parts.pop("averaged"))
        moments = {int(number): state for number, state in parts.items()}
        self._optimiser.load_state_dict(self._optimiser.state_dict() | {"state": moments})
        self.scores, self._steps = json.loads(notes["scores"]), int(notes["steps"])
