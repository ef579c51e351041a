"""Small pieces of wording that several posts share. Each returns Markdown."""

from bot.render.ink import escape
from bot.rules.events import Initiative, Term
from bot.rules.names import group_call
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
GLUE = "\u00a0"  # Keeps a number on the line of its label.
UNDER = "\n\u2003"  # Arithmetic goes on its own indented line: a phone would wrap it anyway, at a worse place.


def number(value: int) -> str:
    return str(value).replace("-", "−")


def faces(values: list[int], most: int = MOST_FACES) -> str:
    return GLUE.join(f"`{face}`" for face in values[:most]) + f"{GLUE}…" * (len(values) > most)


def modifiers(terms: list[Term]) -> str:
    """` +2 −2 aimed`. A figure's own bonus to hit needs no label."""
    return "".join(
        f" {signed(term.value)}{'' if term.label == 'to hit' else GLUE + escape(term.label)}" for term in terms
    )


def summed(die: str, terms: list[Term], total: int) -> str:
    return f"{die}{modifiers(terms)} ={GLUE}{number(total)}" if terms else die


def members(group: str, names: list[str], *, whole: bool = False) -> str:
    return escape(group_call(group, names, len(names)) if whole else group_call(group, names))


def note(text: str | None) -> str:
    return f" · *“{escape(text)}”*" if text else ""


def side_score(roll: Initiative) -> str:
    roller = escape(roll.roller or UNSEEN)
    die = f"d12{GLUE}`{roll.die}`{modifiers(roll.terms)}"
    return f"**{number(roll.score)}** · {escape(roll.name)} · {roller} rolls {die}"
