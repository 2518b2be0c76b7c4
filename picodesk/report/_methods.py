"""The methods paragraph. It claims only what the summary records."""

from ._values import Agreement, Flow, FlowSource, Methods, RandomSample, Summary
from ._wording import counted, day, has, listed, matching, one_line, p_value, percent, was


def methods_paragraph(summary: Summary) -> str:
    flow, methods = summary.flow, summary.methods
    sentences = [_identification(flow), _removals(flow)]
    if flow.screened:
        sentences += [
            _screening(flow, methods),
            _models(flow, methods),
            _stopping(flow, methods),
            _outcome(flow, methods),
        ]
    elif flow.unscreened:
        sentences.append(
            f"The records are held in PicoDesk {methods.version}, and none has been screened yet."
        )
    sentences += _samples(methods.samples or ((methods.sample,) if methods.sample else ()))
    if methods.agreement and methods.agreement.compared:
        sentences.append(_agreement(methods.agreement))
    return one_line(" ".join(sentences if flow.identified else ["No records have been imported yet."]))


def _identification(flow: Flow) -> str:
    sources = listed([_source(source) for source in flow.sources])
    return f"We identified {counted(flow.identified, 'record')} from {sources}."


def _source(source: FlowSource) -> str:
    searched = f"; searched {source.searched}" if source.searched else ""
    return f"{source.name} (n = {source.count:,}{searched})"


def _removals(flow: Flow) -> str:
    removed = [counted(flow.duplicates, "duplicate")] if flow.duplicates else []
    removed += [f"{counted(n, 'unread record')} {matching(query)}" for query, n in flow.bulk_exclusions]
    if not removed:
        return ""
    return f"Before screening we removed {listed(removed)}, leaving {flow.screened + flow.unscreened:,}."


def _by(reviewers: tuple[str, ...]) -> str:
    return f" by {listed(reviewers)}" if reviewers else ""


def _screening(flow: Flow, methods: Methods) -> str:
    here, program = flow.screened - methods.imported, f"PicoDesk {methods.version}"
    if not methods.imported:
        return f"Titles and abstracts were screened{_by(methods.reviewers)} in {program}."
    made = f", made{_by(methods.imported_reviewers)}," if methods.imported_reviewers else ""
    if here <= 0:
        return f"The decisions on titles and abstracts{made} were imported into {program}, not made there."
    return (
        f"Titles and abstracts of {counted(here, 'record')} were screened{_by(methods.reviewers)} "
        f"in {program}. Decisions on {counted(methods.imported, 'other record')}{made} were imported, "
        "not made there."
    )


def _models(flow: Flow, methods: Methods) -> str:
    """A model that no reviewer worked with is no part of the method."""
    here = flow.screened - methods.imported
    prioritised = here if methods.prioritised is None else methods.prioritised
    sentences = []
    if methods.tagger and here > 0:
        sentences.append(
            f"Populations, interventions and outcomes were marked in the text by {methods.tagger}."
        )
    if methods.ranker and prioritised > 0:
        sizes = [str(size) for size in sorted(set(methods.batch_sizes))]
        refits = f", refitted to the decisions after each batch of {' or '.join(sizes)}" if sizes else ""
        which = "Records were"
        if prioritised < flow.screened:
            which = f"Of the screened records, {prioritised:,} {was(prioritised)}"
        sentences.append(f"{which} prioritised by {methods.ranker}{refits}.")
    return " ".join(sentences)


def all_screened(flow: Flow) -> str:
    return f"Every {'remaining ' if flow.bulk_excluded else ''}record was screened"


def rule_was_applied(flow: Flow, methods: Methods) -> bool:
    return bool(flow.screened and flow.unscreened) and (methods.p is not None or methods.rule_met)


def _stopping(flow: Flow, methods: Methods) -> str:
    if not flow.unscreened:
        return f"{all_screened(flow)}, so no stopping rule was needed."
    if not rule_was_applied(flow, methods):
        return "No stopping rule could be applied to these decisions, so recall is unknown."
    rule = (
        "The stopping rule was the hypergeometric test of Callaghan and Müller-Hansen (2020), with a recall "
        f"target of {percent(methods.recall_target)} at {percent(methods.confidence)} confidence."
    )
    result = "" if methods.p is None else f" ({p_value(methods.p)})"
    if methods.rule_met:
        return f"{rule} The rule was met{result}."
    if methods.skipped and methods.p is not None and methods.p < 1 - methods.confidence:
        skipped = f"{counted(methods.skipped, 'skipped record')} had no decision"
        return f"{rule} The rule was not met: the test was passed{result}, but {skipped}."
    return f"{rule} The rule was not met{result}, so recall may be below the target."


def _outcome(flow: Flow, methods: Methods) -> str:
    if methods.finished:
        when = f"When screening ended on {day(methods.finished)},"
    elif methods.lapsed:
        when = (
            f"Screening was declared finished on {day(methods.lapsed)}, but the records or decisions have "
            "changed since, and the figures here are the present ones. So far"
        )
    else:
        when = "Screening is not yet finished. So far" if flow.unscreened else "In all,"
    open_ended = [f"{flow.maybe:,} marked as uncertain"] if flow.maybe else []
    open_ended += [f"{flow.conflicts:,} with an unsettled disagreement"] if flow.conflicts else []
    including = f" (including {listed(open_ended)})" if open_ended else ""
    outcome = (
        f"{when} {flow.screened:,} of {counted(flow.screened + flow.unscreened, 'record')} "
        f"{'had' if methods.finished else has(flow.screened)} been screened: "
        f"{flow.excluded:,} {was(flow.excluded)} excluded and "
        f"{flow.sought:,} {was(flow.sought)} kept for full-text assessment{including}."
    )
    if flow.unscreened:
        outcome += f" The other {flow.unscreened:,} {was(flow.unscreened)} not screened."
    return outcome


def _samples(samples: tuple[RandomSample, ...]) -> list[str]:
    if len(samples) < 2:
        return [_sample(sample, "A random sample") for sample in samples]
    sentences = [f"{len(samples):,} random samples were drawn, one after another."]
    sentences += [_sample(sample, f"Sample {number},") for number, sample in enumerate(samples, 1)]
    if any(not sample.unread and not sample.withdrawn for sample in samples):
        sentences.append("Each bound rests on its own sample, with no allowance for repeated sampling.")
    return sentences


def _sample(sample: RandomSample, name: str) -> str:
    records = counted(sample.size, "unscreened record")
    if sample.drawn_from:
        records = f"{sample.size:,} of {counted(sample.drawn_from, 'unscreened record')}"
    subject = f"{name} of {records}{',' if name.endswith(',') else ''}"
    found = f"{sample.found:,}" if sample.found else "none"
    if sample.unread:
        return (
            f"{subject} was not read to the end ({sample.unread:,} unread, {found} kept), and gives no bound "
            "on the relevant records missed."
        )
    if sample.withdrawn:
        return (
            f"{subject} held {found} to keep. It gives no bound on the relevant records missed, because "
            "records that it could not have drawn are now unscreened."
        )
    return (
        f"{subject} held {found} to keep, so with {percent(sample.confidence)} confidence at most "
        f"{counted(sample.most_missed, 'relevant record')} remained unread among those it was drawn from."
    )


def _agreement(agreement: Agreement) -> str:
    agreed = agreement.both_included + agreement.both_excluded
    kappa = "undefined" if agreement.kappa is None else f"{agreement.kappa:.2f}"
    who = f"{agreement.first} and {agreement.second}" if agreement.first and agreement.second else ""
    if agreement.imported:
        who = f"According to imported decisions, {who or 'two reviewers'}"
    sentence = (
        f"{who or 'Two reviewers'} each screened {counted(agreement.compared, 'record')} and agreed on "
        f"{agreed:,} (Cohen's kappa {kappa})"
    )
    if overturned := agreement.excludes_overturned:
        sentence += f"; {counted(overturned, 'exclusion')} {was(overturned)} overturned"
    return f"{sentence}."
