"""One MeSH heading as concepts. Its entry terms are not all synonyms, so it may become several."""

from collections.abc import Iterable
from typing import Any

from picodesk.text import singular, spellings

from ._drafts import Draft

Heading = dict[str, Any]

# Where a narrower heading is a kind of the broader one: organisms, diseases, drugs, techniques, mental
# disorders, therapies, exercise, food, people and places. Elsewhere it may be a part or just a topic.
_KINDS = ("B", "C", "D", "E", "F03", "F04.754", "G11.427.410.698", "I03", "J02", "M", "Z")


def has_kinds(tree_number: str) -> bool:
    return tree_number.startswith(_KINDS)


def is_one_drug(heading: Heading) -> bool:
    """MeSH files azithromycin under erythromycin, which is no class."""
    name = heading["name"].split(",")[0].lower()
    return bool(heading["pharm_actions"]) and singular(name) == name


def concepts_of(heading: Heading) -> list[Draft]:
    """The heading's own concept comes first."""
    groups: dict[int, list[dict[str, Any]]] = {0: [{"term": heading["name"]}]}
    for entry in heading["entry_terms"] + heading["permuted_terms"]:
        groups.setdefault(entry["concept"], []).append(entry)
    terms = {
        number: _in_natural_order([entry["term"] for entry in group]) for number, group in groups.items()
    }
    own = _draft(terms[0])
    if not own.names:
        own.names.append(heading["name"])
    elif heading["name"] not in own.terms():
        # Imported keywords have it as MeSH writes it.
        own.add(heading["name"])
    drafts, is_chemical = [own], any(number.startswith("D") for number in heading["tree_numbers"])
    is_class = any(map(has_kinds, heading["tree_numbers"])) and not is_one_drug(heading)
    for number in sorted(groups.keys() - {0}):
        if is_chemical and any(entry.get("tag") in ("TRD", "LAB") for entry in groups[number]):
            for term in terms[number]:
                own.add(term, is_brand=True)
        elif _is_same(heading, terms[0], terms[number]):
            for term in terms[number]:
                own.add(term)
        else:
            drafts.append(_draft(terms[number]))
            own.narrower += drafts[-1:] if is_class else []
    if is_one_drug(heading):
        # "Quetiapine" is the name to show, and not "Quetiapine Fumarate".
        own.names.sort(key=lambda name: name != heading["name"].split()[0])
    return drafts


def _is_same(heading: Heading, own: list[str], other: list[str]) -> bool:
    """MeSH sets a drug's salts apart from it, and an organ's cancer from its neoplasms. Authors do not."""
    if is_one_drug(heading):
        mine, theirs = set(spellings(own[0])), set(spellings(other[0]))
        return mine <= theirs or theirs <= mine
    cancers = {_organ(term) for term in other if "Cancer" in term}
    return "Neoplasms" in heading["name"] and not cancers.isdisjoint(map(_organ, own))


def _organ(term: str) -> frozenset[str]:
    """Cut short, so that "Prostatic" is "Prostate"."""
    return frozenset(word[:5] for word in _bag(term) - {"cancer", "neoplasm", "tumor", "of", "the"})


def _draft(terms: Iterable[str]) -> Draft:
    draft = Draft()
    for term in terms:
        draft.add(term)
    return draft


def _in_natural_order(terms: list[str]) -> list[str]:
    """Without "Pain, Head" where there is "Head Pain", which takes its place."""
    natural = {_bag(term): term for term in reversed(terms) if ", " not in term}
    return list(dict.fromkeys(natural.get(_bag(term), term) if ", " in term else term for term in terms))


def _bag(term: str) -> frozenset[str]:
    return frozenset(map(singular, spellings(term)))
