"""What the user sets for a review. What happens to it is in the log."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, get_args, get_origin

from picodesk.domain import Criteria, UserError

DEFAULT_REASONS = (
    "Wrong population",
    "Wrong intervention",
    "Wrong comparator",
    "Wrong outcome",
    "Wrong study design",
    "Wrong publication type",
    "Not in humans",
)
OF_A_NEW_REVIEW = {"stopping_rule": "calibrated"}
LIMITS = {"batch_size": (1, 100), "recall_target": (0.5, 0.999), "confidence": (0.5, 0.999)}


@dataclass(frozen=True)
class Settings:
    uuid: str = ""
    # In a blind copy, the UUID of the review that it was made from.
    copy_of: str = ""
    question: str = ""
    population: str = ""
    intervention: str = ""
    outcome: str = ""
    designs: tuple[str, ...] = ()
    comparator: str = ""
    inclusion: tuple[str, ...] = ()
    exclusion: tuple[str, ...] = ()
    # Known includes, as titles, DOIs or PMIDs, that no import has brought yet.
    known_includes: tuple[str, ...] = ()
    reasons: tuple[str, ...] = DEFAULT_REASONS
    include_terms: tuple[str, ...] = ()
    exclude_terms: tuple[str, ...] = ()
    saved_searches: dict[str, str] = field(default_factory=dict)
    batch_size: int = 25
    recall_target: float = 0.95
    confidence: float = 0.95
    # "calibrated" or "strict". A review from before there was a choice has the strict test.
    stopping_rule: str = "strict"
    # Groups of the reviewer's own, the added terms that they dropped, and the saved searches that use them.
    synonyms: tuple[str, ...] = ()
    dropped_synonyms: dict[str, str] = field(default_factory=dict)
    searches_with_synonyms: tuple[str, ...] = ()

    @property
    def criteria(self) -> Criteria:
        return Criteria(**{criterion.name: getattr(self, criterion.name) for criterion in fields(Criteria)})

    @property
    def lineage(self) -> str:
        return self.copy_of or self.uuid


def check_limits(changes: Mapping[str, Any]) -> None:
    for name, (low, high) in LIMITS.items():
        if name in changes and not low <= changes[name] <= high:
            raise UserError(f"The {name.replace('_', ' ')} must be from {low} to {high}.")


def settings_from(saved: Mapping[str, Any]) -> Settings:
    """A value of the wrong kind, which only another program could have saved, gives way to the default."""
    valid = {}
    for setting in fields(Settings):
        value, kind = saved.get(setting.name), setting.type
        if get_origin(kind) is tuple and isinstance(value, list):
            value, fits = tuple(value), all(type(item) is get_args(kind)[0] for item in value)
        elif get_origin(kind) is dict and isinstance(value, dict):
            fits = all(type(item) is get_args(kind)[1] for item in value.values())
        else:
            limits = LIMITS.get(setting.name)
            fits = type(value) is kind and (not limits or limits[0] <= value <= limits[1])  # type: ignore[operator]
        if fits:
            valid[setting.name] = value
    return Settings(**valid)  # type: ignore[arg-type]
