"""Events as titled sections, for posts and for the transcript."""

from collections.abc import Iterator
from itertools import groupby

from bot.dice.notation import parse
from bot.render import words
from bot.render.deeds import deed_lines
from bot.render.ink import Ink, escape
from bot.render.pages import Colour, Section
from bot.render.schedule import schedule_lines
from bot.rules.events import Deed, Event, Initiative, Morale, Notice, Roll, Save, Schedule, Surprise
from bot.rules.names import group_call, round_title
from bot.text import listed, person, signed

MOST_SAVES = 12
_NOTICE_ICONS = {"undo": "⏪ ", "deadline": "⏰ ", "reminder": "⏰ ", "morale_due": "🏳️ ", "reveal": "👁️ "}


def _surprise(event: Surprise) -> str:
    outcome = "**surprised**" if event.surprised else "not surprised"
    if event.figures:
        outcome = f"{escape(listed(event.figures))} {outcome}"
    if event.die is None:
        return f"**{escape(event.side)}** · {outcome}, by the GM's word"
    chance = {0: "never", 1: "on a 1"}.get(event.on or 0, f"on 1–{event.on}")
    return f"**{escape(event.side)}** · d6 `{event.die}` ({chance}): {outcome}"


def roll_line(ink: Ink, roll: Roll) -> str:
    dice = " ".join(f"~~{face}~~" if place in roll.dropped else f"`{face}`" for place, face in enumerate(roll.faces))
    who = f"{ink(person(roll.user))} rolls" if roll.user is not None else "Rolled"
    privately = " in private" * roll.secret
    bonus = parse(roll.expression).bonus
    working = "" if roll.faces == [roll.total] and not bonus else f"{dice}{f' {signed(bonus)}' * bool(bonus)} = "
    return f"🎲 {who} {roll.expression}{privately}: {working}**{words.number(roll.total)}**{words.note(roll.reason)}"


def _line(ink: Ink, event: Event) -> str | None:
    match event:
        case Surprise():
            return _surprise(event)
        case Initiative() if event.roller:
            return words.side_score(event)
        case Save():
            roll = words.summed(f"`{event.die}`", event.terms, event.total)
            outcome = "saves" if event.saved else "**fails**"
            return f"{escape(event.name)}: {roll} against{words.GLUE}{event.against}, {outcome}"
        case Morale():
            outcome = {None: "", True: ", holds", False: ", **breaks**"}[event.holds]
            roll = f"2d6{words.GLUE}{words.faces(event.faces)}{words.modifiers(event.terms)}"
            roll += f" ={words.GLUE}{words.number(event.total)}"
            return f"{escape(event.name)}: {roll}{outcome}"
        case Roll():
            return roll_line(ink, event)
        case Notice():
            return _NOTICE_ICONS.get(event.type, "") + ink(event.text)
    return None


def _save_summary(saves: list[Save]) -> list[str]:
    lines = [f"Against {saves[0].against}. The log has each die."]
    for label, saved in (("Saved", True), ("Failed", False)):
        groups: dict[str, list[str]] = {}
        for save in saves:
            if save.saved == saved:
                groups.setdefault(save.group, []).append(save.name)
        names = ", ".join(group_call(group, members, len(members)) for group, members in groups.items())
        lines.append(f"**{label}:** {escape(names) or 'nobody'}")
    return lines


def _heading(event: Event) -> tuple[str | None, Colour]:
    match event:
        case Deed():
            return f"{round_title(event.round)} · Results", Colour.RESULTS
        case Schedule():
            return f"{round_title(event.round)} · {event.title}", Colour.ORDER
        case Initiative():
            return f"{round_title(event.round)} · Initiative", Colour.ORDER
        case Surprise():
            return "Surprise", Colour.SURPRISE
        case Save():
            return "Saving throws", Colour.SURPRISE
        case Morale():
            return "Morale", Colour.SURPRISE
    return None, Colour.PLAIN


def sections(ink: Ink, events: list[Event], *, summarise: bool = True) -> Iterator[Section]:
    for (title, colour), run in groupby(events, key=_heading):
        lot = list(run)
        if isinstance(lot[0], Schedule):
            lines = [line for each in lot if isinstance(each, Schedule) for line in schedule_lines(each)]
        elif isinstance(lot[0], Deed):
            lines = deed_lines([each for each in lot if isinstance(each, Deed)], summarise=summarise)
        elif isinstance(lot[0], Save) and summarise and len(lot) > MOST_SAVES:
            lines = _save_summary([each for each in lot if isinstance(each, Save)])
        else:
            lines = [line for each in lot if (line := _line(ink, each))]
        if lines:
            yield Section(title, lines, colour, picture=isinstance(lot[0], Schedule))
