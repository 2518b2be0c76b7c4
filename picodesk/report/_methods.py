"""The methods paragraph. It claims only what the summary records."""

from picodesk.domain import Stage

from ._flow import Flow, FlowSource
from ._stopping import sampling, stopping
from ._values import Agreement, Assessors, Expansion, Methods, Summary
from ._wording import counted, day, has, listed, matching, one_line, was


def methods_paragraph(summary: Summary) -> str:
    flow, methods = summary.flow, summary.methods
    if not flow.identified:
        return f"{_update(flow)} No {'new ' if flow.previous else ''}records have been imported yet.".strip()
    sentences = [_update(flow), _identification(flow), _removals(flow, methods)]
    if flow.screened:
        sentences += [
            _screening(flow, methods),
            _models(flow, methods),
            stopping(flow, methods),
            _outcome(flow, methods),
        ]
    elif flow.unscreened:
        held = f"The records are held in PicoDesk {methods.version}"
        sentences.append(f"{held}, and none has been screened yet.")
    sentences += sampling(methods.all_samples)
    sentences += _second_opinions(flow, methods, Stage.ABSTRACT)
    sentences.append(_full_texts(flow, methods.assessors))
    sentences += _second_opinions(flow, methods, Stage.FULL_TEXT)
    if methods.differing_reasons:
        sentences.append(
            f"For {counted(methods.differing_reasons, 'excluded report')} the reviewers gave different main "
            "reasons, and the first is counted."
        )
    return one_line(" ".join(sentences))


def _in_reports(studies: int, reports: int) -> str:
    return f"{counted(studies, 'study', 'studies')} in {counted(reports, 'report')}"


def _update(flow: Flow) -> str:
    if not (previous := flow.previous):
        return ""
    if previous.studies is None or previous.reports is None:
        sentence = "This is an update of a review whose included studies were not recorded in PicoDesk."
    else:
        sentence = (
            f"This is an update of a review that included {_in_reports(previous.studies, previous.reports)}."
        )
    if previous.reassessed:
        sentence += f" After later assessment, its searches contribute {_in_reports(*previous.reassessed)}."
    return sentence


def _identification(flow: Flow) -> str:
    searches = [source for source in flow.sources if source.is_search]
    found = sum(source.count for source in searches)
    steps = [f"identified {counted(found, 'record')} from {listed([*map(_source, searches)])}"] * bool(
        searches
    )
    if carried := flow.identified - found:
        steps.append(f"took up {counted(carried, 'record')} that the previous version had left unread")
    return f"{'For the update we' if flow.previous else 'We'} {', and '.join(steps)}."


def _source(source: FlowSource) -> str:
    platform = f" via {source.platform}" if source.platform and source.platform != source.name else ""
    searched = f"; searched {source.searched}" if source.searched else ""
    return f"{source.name}{platform} (n = {source.count:,}{searched})"


def _removals(flow: Flow, methods: Methods) -> str:
    removed = [counted(flow.duplicates, "duplicate")] if flow.duplicates else []
    if flow.seen_before:
        removed.append(f"{counted(flow.seen_before, 'record')} already decided for the previous version")
    for query, count in flow.bulk_exclusions:
        how = _how_run([each for each in methods.expansions if each.query == query], count)
        removed.append(f"{counted(count, 'unread record')} {matching(query)}{how}")
    if not removed:
        return ""
    return f"Before screening we removed {listed(removed)}, leaving {flow.screened + flow.unscreened:,}."


def _how_run(runs: list[Expansion], count: int) -> str:
    remarks = []
    if expanded := sum(run.count for run in runs if run.expanded):
        remarks.append("run with synonyms" + f" for {expanded:,} of them" * (expanded < count))
    # What one run left in, a later one may have removed.
    if len(runs) == 1 and runs[0].count == count and (spared := runs[0].spared):
        remarks.append(f"{counted(spared, 'other match', 'other matches')} {was(spared)} left in")
    return f" ({'; '.join(remarks)})" if remarks else ""


def _by(reviewers: tuple[str, ...]) -> str:
    return f" by {listed(reviewers)}" if reviewers else ""


def _made_by(reviewers: tuple[str, ...]) -> str:
    return f", made{_by(reviewers)}," if reviewers else ""


def _screening(flow: Flow, methods: Methods) -> str:
    here, program = flow.screened - methods.imported, f"PicoDesk {methods.version}"
    if not methods.imported:
        return f"Titles and abstracts were screened{_by(methods.reviewers)} in {program}."
    made = _made_by(methods.imported_reviewers)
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


def _full_texts(flow: Flow, assessors: Assessors) -> str:
    texts = flow.full_texts
    if not texts.decided:
        return "No full-text decision has been recorded in PicoDesk." if flow.sought else ""
    fates = [f"{texts.not_retrieved:,} {was(texts.not_retrieved)} not retrieved"] * bool(texts.not_retrieved)
    fates += [f"{flow.unassessed:,} {has(flow.unassessed)} not yet been assessed"] * bool(flow.unassessed)
    if texts.assessed:
        fates.append(f"{texts.assessed:,} {was(texts.assessed)} assessed for eligibility")
    sentences = [
        f"Of {counted(flow.sought, 'report')} sought for retrieval, {listed(fates)}.",
        _assessors(texts.decided, assessors),
    ]
    verdicts = {
        "excluded": texts.excluded,
        "left awaiting classification": texts.awaiting,
        "classed as ongoing": texts.ongoing,
        "left with an unsettled disagreement": texts.conflicts,
    }
    if texts.assessed:
        results = [f"{count:,} {was(count)} {verdict}" for verdict, count in verdicts.items() if count]
        results.append(f"{texts.included:,} {was(texts.included)} included")
        sentences.append(f"Of those assessed, {listed(results)}.")
    if texts.included:
        sentences.append(_studies(flow))
    return " ".join(sentences)


def _assessors(decided: int, assessors: Assessors) -> str:
    here = f"Full-text decisions were made{_by(assessors.reviewers)} in PicoDesk"
    if not assessors.imported:
        return f"{here}."
    made = _made_by(assessors.imported_reviewers)
    if assessors.imported >= decided:
        return f"The full-text decisions{made} were imported into PicoDesk, not made there."
    return (
        f"{here} on {counted(decided - assessors.imported, 'report')}; those on the other "
        f"{assessors.imported:,}{made} were imported."
    )


def _studies(flow: Flow) -> str:
    included = flow.full_texts.included
    reports = "included report" if included == 1 else f"{included:,} included reports"
    ending = "s" if included == 1 else ""
    if not flow.previous:
        return f"The {reports} describe{ending} {counted(flow.studies, 'study', 'studies')}."
    sentence = f"The {reports} add{ending} {counted(flow.studies, 'new study', 'new studies')}"
    if flow.all_studies is None or flow.all_reports is None:
        return f"{sentence}."
    return f"{sentence}, so the review now includes {_in_reports(flow.all_studies, flow.all_reports)}."


def _second_opinions(flow: Flow, methods: Methods, stage: Stage) -> list[str]:
    """To name two reviewers and say no more would suggest that both read everything."""
    sentences = [_agreement(pair) for pair in methods.all_agreements if pair.stage is stage]
    who: Methods | Assessors = methods
    once, read, noun = methods.screened_once, flow.screened, "screened record"
    if stage is Stage.FULL_TEXT:
        who = methods.assessors
        once, read, noun = methods.assessed_once, flow.full_texts.assessed, "assessed report"
    if once and (sentences or len({*who.reviewers, *who.imported_reviewers}) > 1):
        which = f"any {noun}" if once == read else f"{once:,} of the {counted(read, noun)}"
        sentences.append(f"No second, independent verdict is recorded for {which}.")
    return sentences


def _agreement(agreement: Agreement) -> str:
    agreed = agreement.both_included + agreement.both_excluded
    kappa = "undefined" if agreement.kappa is None else f"{agreement.kappa:.2f}"
    who = f"{agreement.first} and {agreement.second}" if agreement.first and agreement.second else ""
    if agreement.imported:
        who = f"According to imported decisions, {who or 'two reviewers'}"
    verb, noun = ("assessed", "report") if agreement.stage is Stage.FULL_TEXT else ("screened", "record")
    sentence = f"{who or 'Two reviewers'} each {verb} {counted(agreement.compared, noun)} and"
    if agreement.kept_differently:
        kept = "any verdict but Exclude" if agreement.stage is Stage.FULL_TEXT else "Maybe"
        sentence += f" gave the same verdict on {agreed - agreement.kept_differently:,}."
        sentence += f" Counting {kept} as kept, they"
    sentence += f" agreed on {agreed:,} (Cohen's kappa {kappa})"
    if overturned := agreement.excludes_overturned:
        sentence += f"; {counted(overturned, 'exclusion')} {was(overturned)} overturned"
    if agreement.retrieved_by_one:
        sentence += f". Only one of them retrieved {counted(agreement.retrieved_by_one, 'further report')}"
    return f"{sentence}."
