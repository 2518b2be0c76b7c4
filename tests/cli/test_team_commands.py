import json

from picodesk import cli


def test_full_texts_are_handed_out_merged_listed_and_settled(small_review, tmp_path, capsys):
    def run(*arguments):
        assert cli.run(list(map(str, arguments))) == 0
        return capsys.readouterr()

    review, copy = small_review.path, tmp_path / "copy.picodesk"
    run("decide", review, "include", 4)
    run("decide", review, "include", 4, "--stage", "full-text")
    assert "no PDF in the copy: 1" in run("blind-copy", review, copy, "--stage", "full-text").err
    assert "copy.picodesk (full-text, 1 references): still out" in run("conflicts", review).err
    run("decide", copy, "exclude", 1, "--stage", "full-text", "--reason", "Too young")
    assert "repeat it with --reviewer NAME" in run("merge", review, copy).err
    run("undo", review)
    assert "and B agreed on 0% of the 1 full text" in run("merge", review, copy, "--reviewer", "B").err
    conflict = json.loads(run("conflicts", review, "--json").out)
    assert (conflict["id"], conflict["stage"]) == (4, "full-text")
    assert conflict["votes"][1] == {"reviewer": "B", "decision": "exclude", "reasons": ["Too young"]}
    assert "B: exclude (Too young)" in run("conflicts", review).out
    run("decide", review, "include", 4, "--stage", "full-text")
    assert run("conflicts", review).out == ""
