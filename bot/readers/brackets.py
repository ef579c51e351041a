"""Telling what is inside brackets from what is outside, in text whose brackets may not balance."""

import re

_BRACKET = re.compile(r"[()\[\]]")


def pairs(text: str) -> list[tuple[int, int]]:
    """Where each bracket opens and closes, in order of closing. One without a partner is plain text."""
    opened: list[int] = []
    found = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        elif opened:
            found.append((opened.pop(), bracket.start()))
    return found


def outermost(text: str) -> list[tuple[int, int]]:
    found: list[tuple[int, int]] = []
    for start, end in reversed(pairs(text)):
        if not found or end < found[-1][0]:
            found.append((start, end))
    return found[::-1]


def masked(text: str) -> str:
    """`text` at the same length, with the insides of its brackets blanked out."""
    letters = list(text)
    for start, end in outermost(text):
        letters[start + 1 : end] = "_" * (end - start - 1)
    return "".join(letters)


def split(text: str, separator: re.Pattern[str]) -> list[str]:
    """The pieces of `text` between the separators that are outside brackets."""
    pieces = []
    start = 0
    for found in separator.finditer(masked(text)):
        pieces.append(text[start : found.start()])
        start = found.end()
    return [kept for piece in [*pieces, text[start:]] if (kept := piece.strip(" ,;"))]


def unwrapped(text: str) -> str:
    """`text` without a pair of brackets round the whole of it."""
    return text[1:-1].strip() if outermost(text) == [(0, len(text) - 1)] else text
