"""Turning the layouts that stat blocks come in into labelled text."""

import re
from collections.abc import Callable
from itertools import pairwise

from bot.text import clean, plain_dashes

_QUOTE = '"'
_BOLD = re.compile(r"(?<![\w*½])\*\*([^*]{1,80})\*\*")
_STARRED = re.compile(r"\b(?:hd|hit[ _]di[ce]+)\W{0,8}[0-9½][0-9+/ to-]{0,12}\*", re.IGNORECASE)
_MARKUP = re.compile(r"[*`†‡☐□❑❏▢]|(?<![^\W_])_|_(?![^\W_])")
_RULE = re.compile(r"\|(?: ?:?-{2,80}:? ?\|)+")
_QUOTED = re.compile(r"""(?<=: )(?:"([^"]{0,1000})"|'([^']{0,1000})')(?= |$)""")
_BULLET = re.compile(r"\.? ?[▶►▸] ?")
_SENTENCE = re.compile(r"[A-Z][a-z]{0,20} [a-z]{2,20}(?:\.| \S)")
_KEY = re.compile(r"[a-z_]{2,20}:")
_INLINE_LIST = re.compile(r"\b(attacks?|damage|special): \[([^][]{1,300})\]")
_FENCE = re.compile(r"^(?:---|statblock|yaml) | ---(?= (?!\|)|$)")


def is_starred(text: str) -> bool:
    """Whether the hit dice have the stars that mark special abilities."""
    return bool(_STARRED.search(_BOLD.sub(r"\1", clean(plain_dashes(text)))))


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip().strip("|").split("|")]


def _are_labels(cells: list[str], is_label: Callable[[str], object]) -> bool:
    return sum(1 for cell in cells if is_label(cell)) > max(1, len(cells) // 2)


def rows_as_lines(text: str, is_label: Callable[[str], object]) -> str:
    """Where a Markdown table has a monster on each row, named in its first column, each as a stat line."""
    lines: list[str] = []
    labels: list[str] = []
    for line in text.splitlines():
        cells = _cells(line) if line.lstrip().startswith("|") else []
        plain = [_MARKUP.sub("", cell) for cell in cells]
        if _are_labels(plain, is_label) and not is_label(plain[0]):
            labels = plain[1:]
        elif not (labels and cells):
            labels = []
            lines.append(line)
        elif not _RULE.fullmatch(line.strip()):
            stats = (f"{label}: {cell}" for label, cell in zip(labels, cells[1:], strict=False) if cell)
            lines.append("; ".join([cells[0], *stats]))
    return "\n".join(lines)


def _joined(text: str, is_label: Callable[[str], object]) -> str:
    """The lines as one, marking what only their breaks told: a YAML list's items, and where a description begins."""
    pieces, key, last = [], "", ""
    for line in filter(None, map(str.strip, text.splitlines())):
        if key and line.startswith("- "):
            item = line[2:].removeprefix("name: ")
            pieces.append(item if last == key else f"{';' if key.startswith(('special', 'traits')) else ','} {item}")
        elif key and last.startswith("- name: ") and line.startswith(("damage: ", "desc: ")):
            pieces.append(f"({line.partition(': ')[2].strip(_QUOTE)})")
        else:
            key = line if _KEY.fullmatch(line) else ""
            ended = last[-1:].isalnum() or last.endswith(")")
            pieces.append(f". {line}" if ended and _SENTENCE.match(line) and not is_label(last) else line)
        last = line
    return re.sub(r" ([.,;] )", r"\1", " ".join(pieces))


def _table(text: str, is_label: Callable[[str], object]) -> str:
    """A Markdown table has its labels down the side, or along the top."""
    head, *body = ([cell.strip() for cell in part.split("|")] for part in _RULE.split(text, maxsplit=1))
    title, labels, rest = head[0], [cell for cell in head[1:] if cell], body[0] if body else []
    if _are_labels(labels, is_label) and rest:
        labels[0] = labels[0] if is_label(labels[0]) else "Name"
        rows = [rest[at + 1 : at + len(labels) + 1] for at in range(0, len(rest) - len(labels), len(labels) + 1)]
        cells = [f"{label}: {value}" for row in rows or [rest[1:]] for label, value in zip(labels, row, strict=False)]
        return "; ".join([title, *cells, *filter(None, rest[(len(rows) or 1) * (len(labels) + 1) :])]).lstrip("; ")
    if title and not any(map(is_label, labels)):
        labels = []  # They only head the columns, as Stat and Value do.
    # The cell after a label is its value, even a treasure type of D.
    cells = [*labels, "", *rest]
    labelled = (
        f"; {cell}:" if is_label(cell) and not (before and is_label(before)) else f" {cell}"
        for before, cell in pairwise(["", *cells])
        if cell
    )
    return (title + "".join(labelled)).lstrip("; ")


def flattened(text: str, is_label: Callable[[str], object]) -> str:
    starless = re.sub(r"(?<=[0-9])\*(?=[0-9])", "×", plain_dashes(text))
    text = _FENCE.sub("", clean(_joined(_MARKUP.sub("", starless), is_label)))
    text = _INLINE_LIST.sub(lambda found: f"{found[1]}: {found[2].replace(_QUOTE, '')}", _BULLET.sub(". ", text))
    text = _QUOTED.sub(lambda found: found[1] or found[2] or "", text)
    return clean(_table(text, is_label) if _RULE.search(text) else text)
