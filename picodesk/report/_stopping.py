"""The methods paragraph's sentences on stopping, and on random samples of what was left."""

from ._flow import Flow
from ._values import CalibratedRule, Methods, RandomSample
from ._wording import counted, p_value, percent

_STRICT = "the hypergeometric test of Callaghan and Müller-Hansen (2020)"


def all_screened(flow: Flow) -> str:
    which = "remaining " if flow.bulk_excluded else ""
    return f"Every {which}{'new ' if flow.previous else ''}record was screened"


def rule_was_applied(flow: Flow, methods: Methods) -> bool:
    return bool(flow.screened and flow.unscreened) and (methods.p is not None or methods.rule_met)


def rule_name(methods: Methods) -> str:
    if not methods.calibrated:
        return "stopping rule"
    return "strict stopping test" if methods.calibrated.fallback else "calibrated stopping rule"


def stopping(flow: Flow, methods: Methods) -> str:
    if not flow.unscreened:
        return f"{all_screened(flow)}, so no stopping rule was needed."
    if not rule_was_applied(flow, methods):
        return "No stopping rule could be applied to these decisions, so recall is unknown."
    target = (
        f"a recall target of {percent(methods.recall_target)} at {percent(methods.confidence)} confidence"
    )
    if flow.previous:
        target += " among the new records"
    rule = methods.calibrated
    if rule and not rule.fallback:
        return _calibrated(rule, methods, target)
    opening = f"The stopping rule was {_STRICT}, a statistical test, with {target}."
    if rule:
        opening += (
            " It stood in for PicoDesk's calibrated rule, which rests on simulated reviews and could not be "
            f"trusted here. {rule.fallback.rstrip('.')}."
        )
    return f"{opening} {_strict_result(methods)}"


def _with_p(methods: Methods) -> str:
    return "" if methods.p is None else f" ({p_value(methods.p)})"


def _held_back(methods: Methods) -> str:
    return f"{counted(methods.skipped, 'skipped record')} had no decision"


def _strict_result(methods: Methods) -> str:
    name, result = "test" if methods.calibrated else "rule", _with_p(methods)
    if methods.rule_met:
        return f"The {name} was met{result}."
    if methods.skipped and methods.p is not None and methods.p < 1 - methods.confidence:
        return f"The {name} was not met: its threshold was passed{result}, but {_held_back(methods)}."
    return f"The {name} was not met{result}, so recall may be below the target."


def _calibrated(rule: CalibratedRule, methods: Methods, target: str) -> str:
    sentences = [
        f"The stopping rule was PicoDesk's calibrated rule, with {target}. It estimates the relevant records "
        "left from the ranking model, and its confidence rests on simulated reviews, not on a statistical "
        "test of this one."
    ]
    if methods.rule_met:
        sentences.append("The rule was met.")
    elif methods.skipped:
        sentences.append(f"The rule was not met, and {_held_back(methods)}.")
    else:
        sentences.append("The rule was not met, so recall may be below the target.")
    if rule.left:
        estimate, low, high = rule.left
        sentences.append(
            f"The number of relevant records left unread was estimated at {estimate:,} "
            f"({percent(rule.level)} range {low:,} to {high:,})."
        )
    if methods.p is not None:
        passed = "passed" if methods.p < 1 - methods.confidence else "not passed"
        sentences.append(f"By comparison, {_STRICT}, a statistical test, was {passed}{_with_p(methods)}.")
    return " ".join(sentences)


def sampling(samples: tuple[RandomSample, ...]) -> list[str]:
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
