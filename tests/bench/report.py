"""Results, and the table that docs/performance.md holds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    measure: str
    figures: str
    result: str
    target: str
    met: bool


def ratio(measure, figures, value, *, most):
    return Row(measure, figures, f"{value:.2f} ×", f"at most {most} ×", value <= most)


def ms(seconds):
    return f"{seconds * 1000:.{2 if seconds < 0.01 else 0}f} ms"


def times(measure, ours, theirs, *, most):
    return ratio(measure, f"{ms(ours)} against {ms(theirs)}", ours / theirs, most=most)


HEAD = "| Measure | Figures | Result | Target | Met |\n|---|---|---|---|---|"


def line(row):
    return f"| {row.measure} | {row.figures} | {row.result} | {row.target} | {'yes' if row.met else '**no**'} |"
