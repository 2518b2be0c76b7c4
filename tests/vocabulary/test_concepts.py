import json
import lzma

import pytest

from picodesk.lab.vocabulary._building import build_vocabulary
from picodesk.text import spellings, stem
from picodesk.vocabulary import Vocabulary, concept_mentions, concept_name, concepts_in, phrases_in, shipped


def under(term):
    return {c.names[0].lower() for c in shipped().under(shipped().named(spellings(term)))}


@pytest.mark.parametrize(
    ("term", "name"),
    [
        ("heart attacks", "Myocardial Infarction"),
        ("Imitrex", "Sumatriptan"),
        ("imigran", "Sumatriptan"),
        ("paracetamol", "Acetaminophen"),
        ("anaemia", "Anemia"),
        ("betablockers", "Adrenergic beta-Antagonists"),
        ("Diabetes Mellitus, Type 2", "Type 2 Diabetes Mellitus"),
        ("prostate cancer", "Prostatic Neoplasms"),
        ("Seroquel", "Quetiapine"),
        ("morphine", "Morphine"),
        ("Nulojix", "Belatacept"),
        ("status migrainosus", "Status Migrainosus"),
    ],
)
def test_every_form_leads_to_its_concept(term, name):
    assert concept_name(term) == name


@pytest.mark.parametrize("word", ["will", "self", "today", "lead", "who", "sham", "stem", "aid", "age", ""])
def test_ordinary_words_name_nothing(word):
    assert concept_name(word) == ""


@pytest.mark.parametrize(
    ("term", "wanted", "unwanted"),
    [
        ("triptans", {"sumatriptan", "rizatriptan", "eletriptan"}, {"serotonin", "melatonin"}),
        ("ACE inhibitors", {"captopril", "benazepril"}, {"losartan"}),
        ("antidepressants", {"fluoxetine", "escitalopram"}, {"aspirin"}),
        ("antibiotics", {"amoxicillin", "azithromycin"}, set()),
        ("proton pump inhibitors", {"omeprazole"}, {"aripiprazole"}),
        ("migraine", {"migraine with aura", "status migrainosus"}, {"cluster headache"}),
        ("animals", {"rats"}, {"humans"}),
        ("erythromycin", set(), {"azithromycin"}),
        ("abatacept", set(), {"belatacept"}),
        ("treatment", set(), {"radiotherapy"}),
    ],
)
def test_what_is_under_a_term(term, wanted, unwanted):
    assert concept_name(term)
    assert wanted <= under(term) and not unwanted & under(term)


def test_a_text_names_its_longest_concepts_within_clauses():
    text = "Imigran after heart attacks, with vitamin A. The heart. Attacks."
    assert concepts_in(text) == ["Sumatriptan", "Myocardial Infarction", "Vitamin A", "Heart"]
    assert "Triptans" in concepts_in("rizatriptan", broader=True)
    mentions = {text[start:end]: names for start, end, names in concept_mentions(text)}
    assert list(mentions) == ["Imigran", "heart attacks", "vitamin A", "heart"]
    assert mentions["Imigran"][0] == "Sumatriptan" and "Triptans" in mentions["Imigran"]


def test_spellings_come_from_the_list_or_from_rules():
    spelled = shipped().spellings
    assert spelled.others("leukaemia") == ["leukemia"]
    assert "haemofiltered" in spelled.others("hemofiltered")
    assert "pediatrician" in spelled.others_starting("paediatr")
    assert spelled.others("tire") == []


def test_the_lab_builds_from_a_folder(tmp_path):
    def heading(id_, name, number, terms=(), actions=()):
        entries = [{"term": term, "concept": concept, "tag": tag} for term, concept, tag in terms]
        return {"id": id_, "name": name, "tree_numbers": [number], "entry_terms": entries} | {
            "permuted_terms": [],
            "pharm_actions": list(actions),
        }

    headings = [
        heading("D1", "Calming Agents", "D27.1"),
        heading("D2", "Calmazine", "D02.1", [("Serenix", 1, "TRD"), ("Otherzine", 2, None)], ["D1"]),
    ]
    (tmp_path / "descriptors.jsonl.xz").write_bytes(
        lzma.compress("\n".join(map(json.dumps, headings)).encode())
    )
    (tmp_path / "supplementary_drugs.jsonl.xz").write_bytes(lzma.compress(b""))
    (tmp_path / "us_brands.csv").write_text("brand,ingredients,mesh_ids\nPLACIDO,CALMAZINE,D2\n")
    (tmp_path / "spelling_pairs.csv").write_text("british,us,sense_dependent\n")
    build_vocabulary(tmp_path, tmp_path / "built.gz")
    built = Vocabulary(tmp_path / "built.gz")
    [drug] = built.under(built.named(["calming", "drugs"]))
    assert (drug.names, drug.brands) == (["Calmazine"], ["Serenix", "Placido"])
    assert list(drug.searched) == ["calmazine", "Serenix", "Placido"]


def test_the_shipped_phrases_are_the_stems_of_the_names():
    """If this fails, the stemmer has changed: build the vocabulary again."""
    for number in range(0, 60_000, 37):
        for name, phrase in shipped()[number].searched.items():
            assert phrase in phrases_in(list(map(stem, spellings(name))))
