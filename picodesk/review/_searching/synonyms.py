"""What a review keeps of the reviewer's say over synonyms, and which saved searches use them."""

import re
from collections.abc import Iterable

from picodesk.domain import UserError
from picodesk.query import query_words
from picodesk.text import singular, spellings

from .._state.review import Review
from .._state.settings import Settings
from .._state.typed import storable, storable_list

SYNONYM_SETTINGS = ("synonyms", "dropped_synonyms")
MOST_OWN_SYNONYMS = 2000
_LONGEST_SYNONYM = 200


def members_of(group: str) -> list[str]:
    """The terms of one line of the reviewer's own synonyms."""
    return [term.strip() for term in re.split(r"[,;=]|\sOR\s", group) if query_words(term)]


def _key(term: str) -> str:
    return " ".join(map(singular, spellings(term))) + "*" * term.endswith("*")


def dropped_for(settings: Settings, term: str) -> set[str]:
    return set(settings.dropped_synonyms.get(_key(term), "").splitlines())


def drop_synonyms(review: Review, term: str, dropped: Iterable[str], restored: Iterable[str] = ()) -> None:
    """For this term in every search of the review."""
    labels = dropped_for(review.settings, term).union(dropped).difference(restored)
    saved = review.settings.dropped_synonyms | {_key(term): "\n".join(sorted(labels))}
    review.configure(dropped_synonyms={key: lines for key, lines in saved.items() if lines})


def set_own_synonyms(review: Review, groups: Iterable[str]) -> None:
    """Each group is a line of terms that mean the same, with commas between them."""
    members = [members_of(group) for group in storable_list(groups, "A line of synonyms")]
    if sum(map(len, members)) > MOST_OWN_SYNONYMS:
        raise UserError(f"A review can have at most {MOST_OWN_SYNONYMS:,} synonyms of your own.")
    for terms in members:
        if len(terms) == 1:
            raise UserError(f"“{terms[0][:60]}” has no synonym on its line. Put a comma between the terms.")
        if any(len(term) > _LONGEST_SYNONYM for term in terms):
            raise UserError(f"A synonym can have at most {_LONGEST_SYNONYM} characters.")
    review.configure(synonyms=tuple(", ".join(terms) for terms in members if terms))


def save_search(review: Review, name: str, query: str, *, synonyms: bool) -> None:
    saved, name = review.settings.saved_searches, storable(name, "A name")
    if not name or saved.get(name, query) != query:
        raise UserError("Give it a name that no other saved search has.")
    others = tuple(each for each in review.settings.searches_with_synonyms if each != name)
    review.configure(saved_searches=saved | {name: query}, searches_with_synonyms=others + (name,) * synonyms)


def forget_search(review: Review, name: str) -> None:
    settings = review.settings
    review.configure(
        saved_searches={key: query for key, query in settings.saved_searches.items() if key != name},
        searches_with_synonyms=tuple(each for each in settings.searches_with_synonyms if each != name),
    )
