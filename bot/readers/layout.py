"""Turning the layouts that stat blocks come in into labelled text."""

import re
from collections.abc import Callable

from bot.text import clean, plain_dashes

_BOLD = re.compile(r"(?<![\w*½])\*\*([^*]{1,80})\*\*")
_STARRED = re.compile(r"\b(?:hd|hit[ _]di[ce]+)\W{0,8}[0-9½][0-9+/ to-]{0,12}\*", re.IGNORECASE)
_MARKUP = re.compile(r"[*`†‡☐□❑❏▢]|(?<![^\W_])_|_(?![^\W_])")
_RULE = re.compile(r"\|(?: ?:?-{2,80}:? ?\|)+")
_QUOTED = re.compile(r"""(?<=: )(?:"([^"]{0,1000})"|'([^']{0,1000})')(?= |$)""")
_FENCE = re.compile(r"^(?:---|statblock|yaml) | ---(?= |$)")


def is_starred(text: str) -> bool:
    """Whether the hit dice have the stars that mark special abilities."""
    return bool(_STARRED.search(_BOLD.sub(r"\1", clean(plain_dashes(text)))))


def _table(text: str, is_label: Callable[[str], object]) -> str:
    """A Markdown table has its labels down the side, or along the top."""
    head, *body = ([cell.strip() for cell in part.split("|")] for part in _RULE.split(text, maxsplit=1))
    title, labels, rest = head[0], [cell for cell in head[1:] if cell], body[0] if body else []
    if sum(1 for cell in labels if is_label(cell)) > max(1, len(labels) // 2) and rest:
        cells = [f"{label}: {value}" for label, value in zip(labels, rest[1:], strict=False)]
        return "; ".join([title, *cells, *filter(None, rest[len(labels) + 1 :])]).lstrip("; ")
    labelled = (f"; {cell}:" if is_label(cell) else f" {cell}" for cell in [*labels, *rest] if cell)
    return (title + "".join(labelled)).lstrip("; ")


def flattened(text: str, is_label: Callable[[str], object]) -> str:
    starless = re.sub(r"(?<=[0-9])\*(?=[0-9])", "×", plain_dashes(text))
    text = _FENCE.sub("", clean(_MARKUP.sub("", starless)))
    text = _QUOTED.sub(lambda found: found[1] or found[2] or "", text)
    return clean(_table(text, is_label) if _RULE.search(text) else text)
