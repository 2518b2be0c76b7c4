"""The course of screening, in four plots."""

from itertools import accumulate

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from ._figures import INK, MUTED, drawing, image
from ._values import Course
from ._wording import counted, percent

_BLUE = "#1d6fcf"
_ORANGE = "#c46f00"


def draw_plots(course: Course, image_format: str) -> bytes:
    with drawing():
        figure = Figure(figsize=(7.2, 5.2), layout="constrained")
        figure.get_layout_engine().set(hspace=0.08, wspace=0.06)  # type: ignore[union-attr, call-arg]
        for axes, plot in zip(figure.subplots(2, 2).flat, (_recall, _batches, _stopping, _pace), strict=True):
            plot(axes, course)
        return image(figure, image_format)


def _recall(axes: Axes, course: Course) -> None:
    if not _frame(axes, "Recall curve", "Records kept", bool(course.found)):
        return
    totals = [0, *accumulate(course.found)]
    population = max(course.population, len(course.found))
    axes.step(range(len(totals)), totals, where="post", color=_BLUE, lw=1.6, label="This review")
    # The true total is unknown until everything is screened: chance would find at least this many.
    chance = "Random order" if population == len(course.found) else "Random order, if no more exist"
    axes.plot([0, population], [0, totals[-1]], color=MUTED, lw=1, ls="--", label=chance)
    axes.set(xlim=(0, population), ylim=(0, max(totals[-1], 1) * 1.32))
    axes.legend(loc="upper left", frameon=False, fontsize=7)


def _batches(axes: Axes, course: Course) -> None:
    size = course.batch_size
    if not _frame(axes, f"Kept in each batch of {size}", "Records kept", bool(course.found)):
        return
    starts = range(0, len(course.found), size)
    kept = [sum(course.found[start : start + size]) for start in starts]
    axes.stairs(kept, [*starts, len(course.found)], fill=True, color=_BLUE, alpha=0.85, zorder=2)
    axes.set(xlim=(0, len(course.found)), ylim=(0, max(*kept, 1) * 1.1))


def _stopping(axes: Axes, course: Course) -> None:
    if not _frame(axes, "Stopping test", "p-value", bool(course.stopping)):
        return
    screened, p = zip(*course.stopping, strict=True)
    axes.plot(screened, p, color=_BLUE, lw=1.6, marker="o", ms=3.5, markevery=[-1], clip_on=False)
    line = f"Can stop below this line ({percent(course.confidence)} confidence)"
    axes.axhline(1 - course.confidence, color=_ORANGE, lw=1, ls="--", label=line)
    axes.set(xlim=(0, max(*screened, 1) * 1.03), ylim=(0, 1.2), yticks=[0, 0.25, 0.5, 0.75, 1])
    axes.yaxis.set_major_formatter("{x:.2f}")
    axes.legend(loc="upper left", frameon=False, fontsize=7)


def _pace(axes: Axes, course: Course) -> None:
    minutes = course.minutes
    if not _frame(axes, "Pace", "Minutes spent", minutes > 0):
        return
    hours, rest = divmod(round(minutes), 60)
    note = f"{hours} h {rest} min" if hours else f"{rest} min" if rest else "Under a minute"
    screened = course.pace[-1][0]
    if course.records_timed < screened:
        note += f" for the {course.records_timed:,} timed"
    if course.per_hour is not None:
        note += f", at {counted(round(course.per_hour), 'record')} an hour"
    axes.plot(*zip((0, 0.0), *course.pace, strict=True), color=_BLUE, lw=1.6, label=note)
    axes.set(xlim=(0, max(screened, 1)), ylim=(0, max(minutes * 1.2, 1)))
    axes.legend(loc="upper left", frameon=False, fontsize=7)


def _frame(axes: Axes, title: str, up: str, has_data: bool) -> bool:
    """Title and axes. Without data it says so, and returns False."""
    axes.set_title(title, loc="left", weight="bold", size=9)
    axes.set_xlabel("Records screened", color=INK)
    axes.set_ylabel(up, color=INK)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(MUTED)
    axes.tick_params(colors=MUTED, labelsize=7.5)
    axes.grid(axis="y", color="#e6e9ee", lw=0.6)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
        axis.set_major_formatter("{x:,.0f}")
    if not has_data:
        axes.set(xticks=[], yticks=[])
        axes.text(0.5, 0.5, "Nothing to show yet", ha="center", color=MUTED, transform=axes.transAxes)
    return has_data
