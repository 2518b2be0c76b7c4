import gc
import hashlib
import shutil
import weakref

from picodesk import review as verbs
from picodesk.domain import RESOURCES
from picodesk.review._tagging.tagging import TAGGER


def test_line_ends_do_not_make_another_model(review_of, study, tmp_path):
    review = review_of([study(1)])
    verbs.tag_review(review, device="cpu")
    folder = shutil.copytree(
        RESOURCES / "tagger", tmp_path / "checked-out-on-windows", copy_function=shutil.copy
    )
    digest = hashlib.sha256()
    for name in ("network.safetensors", "settings.json", "vectors.safetensors", "words.json"):
        content = (folder / name).read_bytes()
        if name.endswith(".json"):
            content = b"\n".join(content.splitlines()) + b"\n"
            (folder / name).write_bytes(content.replace(b"\n", b"\r\n"))
        digest.update(content)
    assert verbs.tag_review(review, device="cpu", folder=folder).just_tagged == []
    # Version 1.0 named a model by the digest of these bytes.
    (logged,) = review.ledger.events.of_kind(TAGGER)
    assert logged.data["name"] == f"built-in model {digest.hexdigest()[:12]}"


def test_the_calling_programs_garbage_is_still_collected_after_tagging(review_of, study):
    class Cycle:
        pass

    cycle = Cycle()
    cycle.itself, alive = cycle, weakref.ref(cycle)
    assert verbs.tag_review(review_of([study(1)]), device="cpu").just_tagged == [1]
    del cycle
    gc.collect()
    assert alive() is None
