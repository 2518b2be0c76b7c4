"""Decisions that PicoDesk, Rayyan and ASReview leave in notes and keywords."""

import json
import re
from contextlib import suppress

from picodesk.domain import Decision, FullTextVerdict, Stage, Verdict

from .._common.lists import split_on
from .._common.markup import without_markup
from .._common.votes import CONFLICT
from .screening import Marks, adopt_screening, parse_verdict, texts

_SIGNS = ("PicoDesk", "RAYYAN-", "USER-NOTES:", "ASReview_", "asreview_", "Exclusion reason:")
# A word processor can turn any of their spaces into a no-break one.
_OUR_WORDS = re.compile(r"PicoDesk[a-z\s]{0,12}:\s")
_OUR_NOTE = re.compile(r"PicoDesk screening: (?=\{)")
_OUR_KEYWORD = re.compile(r"PicoDesk: (include|maybe|exclude|conflict)\b[;,]? ?")
_OUR_OTHER_KEYWORD = re.compile(
    rf"PicoDesk (?:excluded: unread|full text: ({'|'.join([*FullTextVerdict, CONFLICT])}))\b[;,]? ?"
)
_ASREVIEW = re.compile(r"ASReview_(relevant|irrelevant|not_seen)\b[;,]? ?")
_ASREVIEW_DETAIL = re.compile(r"^asreview_(\w{1,200}): (.*)", re.M)
_RAYYAN = re.compile(r"(RAYYAN-[A-Z-]{1,30}|USER-NOTES):")
_COVIDENCE = re.compile(r"^Exclusion reason:.*", re.M)
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"?(\s{0,3}(?:=>|:))?')


def take_markers(fields: list[tuple[str, str]], whole: str, marks: Marks) -> list[tuple[str, str]]:
    """The fields without their markers, whose meaning goes to `marks`. `whole` is their values, joined."""
    if not any(sign in whole for sign in _SIGNS):
        return fields
    kept = []
    bare: list[str] = []
    others: list[str] = []
    for tag, value in fields:
        if any(sign in value for sign in _SIGNS):
            # Zotero keeps notes as HTML.
            text = without_markup(value) if value.startswith("<") else value
            text = _OUR_WORDS.sub(lambda words: words[0].replace("\xa0", " "), text)
            rest = _take_asreview_details(_take_rayyan(_take_our_note(text, marks), marks), marks)
            for pattern in (_OUR_KEYWORD, _ASREVIEW):
                bare += pattern.findall(rest)
                rest = pattern.sub("", rest)
            others += _OUR_OTHER_KEYWORD.findall(rest)
            rest = _OUR_OTHER_KEYWORD.sub("", rest)
            marks.notes += _COVIDENCE.findall(rest)
            rest = _COVIDENCE.sub("", rest)
            if rest != text and not (value := rest.strip(" \n|;,")):
                continue
        kept.append((tag, value))
    if not marks.votes:
        verdicts = (Verdict.MAYBE if word == CONFLICT else parse_verdict(word) for word in bare)
        query = "" if "" in others else None
        marks.votes += [
            Decision(verdict, query=query if verdict is Verdict.EXCLUDE else None)
            for verdict in dict.fromkeys(verdicts)
            if verdict
        ]
        marks.votes += [
            Decision(FullTextVerdict(word), stage=Stage.FULL_TEXT)
            for word in dict.fromkeys(others)
            if word not in ("", CONFLICT)
        ]
    return kept


def _take_our_note(text: str, marks: Marks) -> str:
    lines = []
    for line in text.split("\n"):
        if found := _OUR_NOTE.search(line):
            try:
                screening, length = json.JSONDecoder().raw_decode(line[found.end() :])
            except (ValueError, RecursionError):
                # Edited in another program. The keyword still gives the verdict, and the words are not lost.
                screening, length = {"note": line[found.start() :]}, len(line)
            adopt_screening(screening, marks)
            line = line[: found.start()] + line[found.end() + length :]
        lines.append(line)
    return "\n".join(lines)


def _take_asreview_details(text: str, marks: Marks) -> str:
    for name, written in _ASREVIEW_DETAIL.findall(text):
        marks.labels[f"asreview_{name}"] = written
        if name in ("note", "notes"):
            with suppress(ValueError, RecursionError):
                marks.notes += texts([json.loads(written)])
        elif name.startswith("tag_") and parse_verdict(written) is Verdict.INCLUDE:
            marks.tags.append(name.removeprefix("tag_"))
    return _ASREVIEW_DETAIL.sub("", text)


def _take_rayyan(text: str, marks: Marks) -> str:
    before, *pieces = _RAYYAN.split(text)
    parts = {}
    for name, piece in zip(pieces[::2], pieces[1::2], strict=True):
        # A part ends with its line, or, if it is a table of reviewers, with that.
        piece = piece.strip()
        end = piece.rfind("}") + 1 if piece.startswith("{") else len(piece.partition("\n")[0])
        parts[name] = piece[: end or None].strip(" |")
        before += piece[end:].strip(" |") if end else ""
    reasons = tuple(split_on(",", parts.get("RAYYAN-EXCLUSION-REASONS", "")))
    votes = [(who, parse_verdict(word)) for who, word in _by_reviewer(parts.get("RAYYAN-INCLUSION", ""))]
    marks.votes += [
        Decision(verdict, who, reasons if verdict is Verdict.EXCLUDE else ())
        for who, verdict in votes
        if verdict
    ]
    if reasons and all(verdict is not Verdict.EXCLUDE for _, verdict in votes):
        marks.notes.append(f"Exclusion reasons in Rayyan: {', '.join(reasons)}")
    marks.tags += split_on(",", parts.get("RAYYAN-LABELS", ""))
    marks.notes += [f"{who}: {note}" for who, note in _by_reviewer(parts.get("USER-NOTES", ""))]
    return before


def _by_reviewer(table: str) -> list[tuple[str, str]]:
    """The pairs in {"A"=>"x", "B"=>["y", "z"]}."""
    pairs = []
    reviewer = ""
    for quoted, is_key in _QUOTED.findall(table):
        text = re.sub(r"\\(.)", lambda escape: "\n" if escape[1] == "n" else escape[1], quoted)
        if is_key:
            reviewer = text
        else:
            pairs.append((reviewer, text))
    return pairs
