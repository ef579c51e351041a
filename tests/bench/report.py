"""Results, and the table that docs/performance.md holds."""

from dataclasses import dataclass

SLOWEST = 0.25  # Seconds that one table may keep another's order waiting.


@dataclass(frozen=True)
class Row:
    measure: str
    figures: str
    result: str
    target: str
    met: bool | None  # None if it was not measured.


def ratio(measure, figures, value, *, most):
    return Row(measure, figures, f"{value:.2f} ×", f"at most {most} ×", value <= most)


def ms(seconds):
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"


def times(measure, ours, theirs, *, most):
    return ratio(measure, f"{ms(ours)} against {ms(theirs)}", ours / theirs, most=most)


def slowest_order(during, figures, seconds):
    return Row(
        f"The slowest order while another table {during}",
        figures,
        ms(seconds),
        f"under {ms(SLOWEST)}",
        seconds < SLOWEST,
    )


HEAD = "| Measure | Figures | Result | Target | Met |\n|---|---|---|---|---|"


def line(row):
    met = {True: "yes", False: "**no**", None: "skipped"}[row.met]
    return f"| {row.measure} | {row.figures} | {row.result} | {row.target} | {met} |"
