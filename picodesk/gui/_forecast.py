"""The forecast, in a reviewer's words."""

from picodesk.review import Advice

from ._kit.widgets import counted

_FINER_THAN_HOURS_UP_TO = 5


def duration(minutes: float) -> str:
    hours, rest = divmod(round(minutes), 60)
    return f"{hours:,} h {rest} min" if hours and rest else f"{hours:,} h" if hours else f"{rest} min"


def _roughly(count: float, most: int) -> int:
    return min(most, int(float(f"{count:.2g}")))


def includes_left(advice: Advice) -> str:
    """Such as "3 (0 to 9)". Empty without a forecast."""
    if not (left := advice.outlook.left):
        return ""
    return f"{left.likely:,}" if left.low == left.high else f"{left.likely:,} ({left.low:,} to {left.high:,})"


def reading_left(advice: Advice) -> int:
    return 0 if advice.met or not advice.to_read else _roughly(advice.to_read, advice.unscreened)


def time_left(advice: Advice) -> str:
    if not (reading_left(advice) and advice.seconds_each):
        return ""
    minutes = reading_left(advice) * advice.seconds_each / 60
    step = 60 if minutes > 60 * _FINER_THAN_HOURS_UP_TO else 10 if minutes > 30 else 1
    return duration(max(1, step * round(minutes / step)))


def in_full(advice: Advice) -> str:
    if not (left := advice.outlook.left):
        return ""
    count = counted(left.likely, "include") if left.likely else "no includes"
    text = f"Probably {count} {'is' if left.likely == 1 else 'are'} still unread"
    if left.high > left.low:
        text += f", but it could be {f'{left.low:,} to' if left.low else 'up to'} {left.high:,}"
    text += "."
    if more := reading_left(advice):
        text += f" Expect to read {'about' if advice.is_calibrated else 'at least'} {more:,} more"
        text += f": {time} at your pace." if (time := time_left(advice)) else "."
    return text


def in_brief(advice: Advice) -> str:
    if not (left := advice.outlook.left):
        return ""
    parts = [f"probably {counted(left.likely, 'include')} left"]
    parts[0] += f" ({left.low:,} to {left.high:,})" * (left.high > left.low)
    if more := reading_left(advice):
        parts.append(f"about {more:,} to read" + f", {time_left(advice)}" * bool(time_left(advice)))
    return " · ".join(parts)
