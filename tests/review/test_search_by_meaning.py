import pytest

from picodesk.domain import Reference, UserError
from picodesk.query import printed, search_hits
from picodesk.review import Facets, Review, build_index, listing, parse_search
from picodesk.review._searching import expanding
from picodesk.review._searching.searching import highlights_with_synonyms, run_search
from picodesk.review._searching.synonyms import drop_synonyms, set_own_synonyms
from picodesk.store import INDEX_VERSION
from picodesk.store._mentions import Mentions
from tests.query.libraries import add, tag

LIBRARY = {
    "sumatriptan": "A randomized trial of {I|oral sumatriptan} was safe: {O|pain-free}, {O|adverse events}.",
    "imigran": "Randomised {P|paediatric patients} took {I|Imigran} and were {O|painfree}.",
    "imitrex": "{P|Pediatric leukemia} and {I|Imitrex} gave {O|side effects}.",
    "rizatriptan": "{I|Rizatriptan} after a heart attack in inpatients.",
    "class": "{I|Triptans} and melatonin in patients with leukaemia.",
    "melatonin": "{I|Melatonin} after myocardial infarction.",
    "dhe": "We gave dihydroergotamine (DHE). Then {I|DHE} improved {O|quality of life (QoL)}.",
    "dhe used": "{I|DHE} improved {O|QoL scores}.",
    "dhe spelt": "{I|Dihydroergotamine} and {I|ibuprofen} improved {O|quality of life scores}.",
    "nsaid": "{I|NSAIDs} for running ducks.",
    "sclerosis": "In multiple sclerosis (MS), {P|MS patients} walked.",
    "spectrometry": "By mass spectrometry (MS), in {P|MS samples}.",
    "ms used": "{P|MS patients} waited 20 ms.",
    "leukaemia": "Acute lymphoblastic leukaemia (ALL) in {P|children with ALL}, all of them.",
    "all": "{P|All adults} ran, were ducking, and many had a widget spasm (WS).",
    "os": "We compared oral Imitrex (OIM).",
    "widget": "In chronic widget pain (CWP), {P|CWP patients} did well.",
    "fox": Reference(title="Escape medication", abstract="Trial NCT 01234567.", authors=("Fox, A.",)),
    "register": Reference(title="A trial", identifiers=(("registration", "NCT01234567"),)),
}


@pytest.fixture(scope="module")
def _review(tmp_path_factory):
    folder = tmp_path_factory.mktemp("meaning")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PICODESK_HOME", str(folder))
        with Review.create(folder / "a.picodesk") as review:
            add(review, LIBRARY.values())
            yield review


@pytest.fixture
def review(_review):
    yield _review
    _review.configure(synonyms=(), dropped_synonyms={}, include_terms=())


def names(ids):
    return {list(LIBRARY)[id_ - 1] for id_ in ids}


def found(review, query, synonyms=True):
    return names(run_search(review, query, synonyms=synonyms).ids)


def added(review, query):
    terms = run_search(review, query, synonyms=True).terms
    return {each.label: each.references for term in terms for each in term.added if not each.is_dropped}


SUMATRIPTAN = {"sumatriptan", "imigran", "imitrex"}
DHE = {"dhe", "dhe used", "dhe spelt"}


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("randomised", {"sumatriptan", "imigran"}),
        ("randomiz*", {"sumatriptan", "imigran"}),
        ("P:pediatric", {"imigran", "imitrex"}),
        ("O:painfree", {"sumatriptan", "imigran"}),
        ('O:"pain free"', {"sumatriptan", "imigran"}),
        ("I:imigran", SUMATRIPTAN),
        ("I:triptans", SUMATRIPTAN | {"rizatriptan", "class"}),
        ("I:nsaid", {"nsaid", "dhe spelt"}),
        ('O:"side effects"', {"sumatriptan", "imitrex"}),
        ('"myocardial infarction"', {"rizatriptan", "melatonin"}),
        ("heart attack", {"rizatriptan", "melatonin"}),
        ('I:"oral imitrex"', {"sumatriptan"}),
        ('"oral imitrex"', {"sumatriptan", "os"}),
        ("imigran NEAR/2 safe", {"sumatriptan"}),
        ("randomised NEXT trial", {"sumatriptan"}),
        ("I:triptans NOT I:imitrex", {"rizatriptan", "class"}),
        ("I:DHE", DHE),
        ("I:dihydroergotamine", DHE),
        ("O:qol", DHE),
        ('O:"quality of life scores"', {"dhe used", "dhe spelt"}),
        ('P:"chronic widget pain patients"', {"widget"}),
        ("P:leukemia", {"imitrex", "leukaemia"}),
        ("I:=imigran", {"imigran"}),
        ("=I:(imigran OR triptan)", {"imigran"}),
        ('="side effects"', {"imitrex"}),
    ],
)
def test_a_term_finds_its_other_names(review, query, wanted):
    assert found(review, query) == wanted


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ('P:"multiple sclerosis"', {"sclerosis"}),
        ('"mass spectrometry"', {"spectrometry"}),
        ("P:all", {"leukaemia", "all"}),
        ("inpatient", {"rizatriptan"}),
        ("exercise", {"nsaid"}),
        ("birds", {"nsaid"}),
        ("mammals", set()),
    ],
)
def test_short_and_ambiguous_terms_do_not_flood(review, query, wanted):
    assert found(review, query) == wanted


def test_an_abbreviation_with_several_meanings_offers_them(review):
    [term] = run_search(review, "MS", synonyms=True).terms
    assert not term.added
    assert dict(term.senses) == {"multiple sclerosis": 1, "mass spectrometry": 1}


def test_a_plain_search_adds_nothing(review):
    assert found(review, "I:imigran", synonyms=False) == {"imigran"}
    assert names(listing(review, query="randomised").ids) == {"imigran"}


def test_added_terms_are_those_that_occur_with_their_counts(review):
    assert added(review, "I:triptans") == {"sumatriptan": 1, "rizatriptan": 1, "Imigran": 1, "Imitrex": 1}
    assert added(review, "I:dihydroergotamine") == {"DHE": 2}


def test_a_dropped_term_stays_dropped_until_it_is_restored(review):
    drop_synonyms(review, "Triptan", ["rizatriptan"])
    assert "rizatriptan" not in found(review, "I:triptans") | found(review, "triptans NEAR/9 attack")
    drop_synonyms(review, "triptans", [], ["rizatriptan"])
    assert "rizatriptan" in found(review, "I:triptans")
    assert review.settings.dropped_synonyms == {}


def test_own_synonyms_work_both_ways_and_reach_the_vocabulary(review):
    set_own_synonyms(review, ["rescue medication; escape medication", "", "GR-X = sumatriptan"])
    assert found(review, '"rescue medications"') == {"fox"}
    assert found(review, "I:gr-x") == SUMATRIPTAN
    with pytest.raises(UserError, match="no synonym on its line"):
        set_own_synonyms(review, ["lonely"])


def marked(review, tree, name):
    record = review.record(list(LIBRARY).index(name) + 1)
    hits = search_hits(tree, record.reference, record.spans, "abstract", record.id)
    return [record.reference.abstract[start:end] for start, end in hits]


def test_hits_are_marked_only_where_they_mean_the_term(review):
    tree = run_search(review, '"multiple sclerosis" OR leukemia OR imitrex', synonyms=True).tree
    assert marked(review, tree, "imigran") == ["Imigran"]
    assert marked(review, tree, "sclerosis") == ["multiple sclerosis", "MS", "MS"]
    assert marked(review, tree, "leukaemia") == ["leukaemia", "ALL", "ALL"]
    assert marked(review, tree, "spectrometry") == []


def test_highlight_terms_have_synonyms_and_leading_wildcards(review):
    review.configure(include_terms=("*triptan", "heart attack", "=imigran"))
    wanted, _ = highlights_with_synonyms(review)
    assert marked(review, wanted, "melatonin") == ["myocardial infarction"]
    assert marked(review, wanted, "sumatriptan") == ["sumatriptan"]
    assert marked(review, wanted, "imitrex") == []
    assert found(review, "has:include-term") - found(review, "has:include-term", False) == {"melatonin"}


def test_a_leading_wildcard_needs_no_synonyms(review):
    assert found(review, "I:*triptan", synonyms=False) == {"sumatriptan", "rizatriptan", "class"}
    assert found(review, '"oral *tript*"', synonyms=False) == {"sumatriptan"}


@pytest.mark.parametrize(
    ("query", "suggestion"),
    [
        ("I:sumatriptin OR melatonin", "I:sumatriptan OR melatonin"),
        ('"oral zumatriptan"', '"oral sumatriptan"'),
        ("sumatriptan", ""),
        ("maxalt", ""),
        ("cats OR mass OR moss", ""),
        ("qqqqqq", ""),
    ],
)
def test_did_you_mean_a_word_of_the_library(review, query, suggestion):
    assert run_search(review, query, synonyms=True).suggestion == suggestion


@pytest.mark.parametrize("query", ["NCT01234567", "nct01234567", "registration:NCT012345*"])
def test_a_registration_number_finds_the_entry_and_what_cites_it(review, query):
    assert found(review, query, synonyms=False) == {"fox", "register"}


@pytest.mark.parametrize(
    "query",
    [
        "I:triptans NOT (randomised OR heart attack)",
        'birds OR "oral imigran"[I,title] OR =pediatric',
        "(imigran NEAR/3 safe NEAR/1 pain) OR paediatric",
        'imitrex NOT year<2000 NOT n>=5 NOT design:rct>0.25 NOT note:"a or b" NOT year:1990..1991',
    ],
)
def test_the_expanded_search_finds_the_same_without_synonyms(review, query):
    search = run_search(review, query, synonyms=True)
    assert run_search(review, printed(search.tree)).ids == search.ids != set()
    assert printed(parse_search(printed(search.tree))) == printed(search.tree)


def test_an_expansion_past_a_limit_says_so(review, monkeypatch):
    assert "over 2,000 narrower terms" in run_search(review, '"organic chemicals"', synonyms=True).cuts[0]
    monkeypatch.setattr(expanding, "MOST_TRIED", 2)
    search = run_search(review, "I:triptans OR leukemia", synonyms=True)
    assert len(search.cuts) == 1 and "“triptans”" in search.cuts[0]
    assert search.cuts[0] in search.expanded


def test_facets_and_completion_have_one_row_for_a_concept(review):
    facets = Facets(review)
    rows = {f.text: f for f in facets.of(review.ledger.groups.unique, 20, synonyms=True) if f.element == "I"}
    assert len(rows.keys() & {"imigran", "imitrex"}) == len(rows.keys() & {"dhe", "dihydroergotamine"}) == 1
    assert all(len(found(review, row.query)) == row.references for row in rows.values())
    [offer] = facets.completions("I", "imi", synonyms=True)
    assert (offer.references, set(offer.also)) == (3, {"sumatriptan", "Imitrex"})


def test_an_older_index_learns_its_abbreviations_and_keeps_its_words(review_of):
    review = review_of(
        Reference(title=f"Study {n}", abstract=t) for n, t in enumerate(["widget spasm (WSP)"] * 2)
    )
    with review.file.derived._connection.writing() as database:
        for id_ in (1, 2):
            database.execute(
                "INSERT INTO index_entries (part, ref_id, stamp) VALUES ('text', ?, ?)", (id_, INDEX_VERSION)
            )
    before = review.file.derived.versions("text")
    build_index(review)
    assert review.file.derived.versions("text") == before
    assert [(each.long, each.ref_ids) for each in review.file.index.glossary.of("wsp")] == [
        ("widget spasm", [1, 2])
    ]


def test_an_index_without_noted_mentions_finds_the_same(review, monkeypatch):
    queries = ["I:triptans", "leukemia", '"heart attack"', "O:qol", "I:nsaid", "birds"]
    noted = [(found(review, query), added(review, query)) for query in queries]
    monkeypatch.setattr(Mentions, "covers", lambda *_: False)
    assert [(found(review, query), added(review, query)) for query in queries] == noted


def test_a_new_tagging_takes_the_place_of_the_old(review_of):
    review = review_of()
    add(review, ["We gave {I|Imigran} and aspirin."])
    for _ in range(3):
        assert run_search(review, "I:triptans", synonyms=True).ids == {1}
        tag(review, {1: "We gave Imigran and {I|aspirin}."})
        assert run_search(review, "I:triptans", synonyms=True).ids == set()
        tag(review, {1: "We gave {I|Imigran} and aspirin."})
