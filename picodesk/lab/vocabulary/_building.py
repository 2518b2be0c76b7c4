"""Puts MeSH's headings and drugs, US brands, spellings and our corrections together."""

import csv
import json
import lzma
import tomllib
from collections.abc import Iterator
from itertools import permutations
from pathlib import Path
from typing import Any

from picodesk.domain import UserError
from picodesk.text import singular

from ._correcting import correct
from ._drafts import Draft, write
from ._headings import Heading, concepts_of, has_kinds, is_one_drug

_CORRECTIONS = Path(__file__).with_name("corrections.toml")
# A drug class goes by any of these.
_SAME_ENDINGS = (("agent", "drug", "medication"), ("antagonist", "blocker"))


def json_lines(path: Path) -> Iterator[dict[str, Any]]:
    try:
        with lzma.open(path, "rt", encoding="utf-8") as lines:
            yield from map(json.loads, lines)
    except (OSError, EOFError, ValueError, lzma.LZMAError) as error:
        raise UserError(f"Could not read {path} as xz-compressed JSON lines: {error}") from error


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines))


def build_vocabulary(folder: Path, out: Path) -> tuple[int, int]:
    corrections = tomllib.loads(_CORRECTIONS.read_text(encoding="utf-8"))
    headings = list(json_lines(folder / "descriptors.jsonl.xz"))
    families = {heading["id"]: concepts_of(heading) for heading in headings}
    drugs = list(json_lines(folder / "supplementary_drugs.jsonl.xz"))
    for drug in drugs:
        families[drug["id"]] = [draft := Draft([drug["name"]])]
        for synonym in drug["synonyms"]:
            draft.add(synonym)
    _link(headings, drugs, {id_: family[0] for id_, family in families.items()})
    drafts = [draft for family in families.values() for draft in family]
    drafts += _products(_rows(folder / "us_brands.csv"), families)
    correct(drafts, corrections)
    pairs = [
        (row["british"], row["us"])
        for row in _rows(folder / "spelling_pairs.csv")
        if row["sense_dependent"] != "1" or row["british"] in corrections["safe_spellings"]
    ]
    return write(drafts, pairs, out)


def _link(headings: list[Heading], drugs: list[dict[str, Any]], own: dict[str, Draft]) -> None:
    classes = {h["id"] for h in headings if not is_one_drug(h)}
    at_number = {number: h["id"] for h in headings for number in h["tree_numbers"] if has_kinds(number)}
    for number, id_ in at_number.items():
        if (parent := at_number.get(number.rpartition(".")[0], "")) in classes:
            own[parent].narrower.append(own[id_])
        if number.startswith("D27"):
            own[id_].names += [other for name in own[id_].names for other in _with_other_endings(name)]
    for record in headings + drugs:
        for id_ in classes.intersection(record["pharm_actions"] + record.get("mapped_headings", [])):
            own[id_].narrower.append(own[record["id"]])


def _with_other_endings(name: str) -> list[str]:
    start, _, last = name.rpartition(" ")
    endings = next((each for each in _SAME_ENDINGS if start and singular(last.lower()) in each), ())
    return [f"{start} {ending.title()}s" for ending in endings]


def _products(rows: list[dict[str, str]], families: dict[str, list[Draft]]) -> list[Draft]:
    """Gives each drug its brands. Returns the combinations, which are narrower than their ingredients."""
    combinations: dict[frozenset[Draft], Draft] = {}
    for row in rows:
        brand, ids = row["brand"].title().replace("'S", "'s"), row["mesh_ids"].split("|")
        named = zip(row["ingredients"].split("|"), ids, strict=True)
        parts = list(
            dict.fromkeys(_ingredient(name, families[id_]) for name, id_ in named if id_ in families)
        )
        if len(ids) == len(parts) == 1:
            # MeSH files Nulojix under abatacept.
            for other in families[ids[0]]:
                other.brands = [each for each in other.brands if each.lower() != brand.lower()]
            parts[0].add(brand, is_brand=True)
        elif parts:
            known = frozenset(parts) if len(parts) == len(ids) else frozenset([Draft()])
            if known not in combinations:
                combinations[known] = Draft(_combined_names(parts) if len(parts) == len(ids) else [brand])
                for part in parts:
                    part.narrower.append(combinations[known])
            combinations[known].add(brand, is_brand=True)
    return list(combinations.values())


def _ingredient(name: str, family: list[Draft]) -> Draft:
    return next((d for d in family if name.lower() in map(str.lower, d.names)), family[0])


def _combined_names(parts: list[Draft]) -> list[str]:
    names = [part.names[0] for part in parts]
    if len(names) > 2:
        return ["/".join(names)]
    return [link.join(order) for link in ("/", " and ", " plus ") for order in permutations(names)]
