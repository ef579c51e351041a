"""Small pieces of wording that several posts share. Each returns Markdown."""

from collections.abc import Iterable
from itertools import groupby

from bot.render.ink import escape
from bot.rules.events import Initiative, Term
from bot.rules.orders import Action
from bot.text import signed
from bot.views.events import UNSEEN

ICONS: dict[Action, str] = {
    "attack": "⚔️",
    "fend": "🛡️",
    "shoot": "🏹",
    "aim": "🎯",
    "grapple": "🤼",
    "cast": "✨",
    "move": "👣",
    "withdraw": "↩️",
    "hold": "⏸️",
    "other": "💬",
}
MOST_FACES = 12
UNDER = "\n\u2003"  # Arithmetic goes on its own indented line: a phone would wrap it anyway, at a worse place.


def number(value: int) -> str:
    return str(value).replace("-", "−")


def faces(values: list[int], most: int = MOST_FACES) -> str:
    return " ".join(f"`{face}`" for face in values[:most]) + " …" * (len(values) > most)


def modifiers(terms: list[Term]) -> str:
    """` +2 −2 aimed`. A figure's own bonus to hit needs no label."""
    return "".join(
        f" {signed(term.value)}{'' if term.label == 'to hit' else f' {escape(term.label)}'}" for term in terms
    )


def summed(die: str, terms: list[Term], total: int) -> str:
    return f"{die}{modifiers(terms)} = {number(total)}" if terms else die


def numbers(group: str, names: Iterable[str]) -> list[str]:
    """What tells members of a group apart: `1–4` and `7` for five Goblins."""
    tails = [name.removeprefix(f"{group} ") for name in names]
    plain = sorted(int(tail) for tail in tails if tail.isascii() and tail.isdecimal() and tail == str(int(tail)))
    parts = []
    for _, run in groupby(enumerate(plain), key=lambda each: each[1] - each[0]):
        span = [str(value) for _, value in run]
        parts += [f"{span[0]}–{span[-1]}"] if len(span) > 2 else span
    known = set(map(str, plain))
    return parts + [tail for tail in tails if tail not in known]


def members(group: str, names: list[str]) -> str:
    """`Goblin 1–4, 7`, or a count where the numbers would be a blur."""
    if len(names) == 1:
        return escape(names[0])
    parts = numbers(group, names)
    return f"{len(names)} × {escape(group)}" if len(parts) > 8 else escape(f"{group} {', '.join(parts)}")


def note(text: str | None) -> str:
    return f" · *“{escape(text)}”*" if text else ""


def side_score(roll: Initiative) -> str:
    roller = escape(roll.roller or UNSEEN)
    return f"**{number(roll.score)}** · {escape(roll.name)} · {roller} rolls d12 `{roll.die}`{modifiers(roll.terms)}"
