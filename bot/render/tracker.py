"""Where a fight stands: the tracker, the call for orders, a stop, and `/init status`."""

from dataclasses import replace
from itertools import groupby
from typing import Any

import discord

from bot.grouping import grouped
from bot.render import words
from bot.render.buttons import Press, button, offer_buttons, row_of
from bot.render.ink import Ink, escape
from bot.render.pages import GAP, Colour, Message, Section, one_message
from bot.rules.table import spell_deadline
from bot.text import clip, listed, person, signed
from bot.views.fight import FightView, FigureView
from bot.views.replies import Draft, Offer

_BRIEF_ROSTER = 16


def health(figure: FigureView) -> str:
    stats = figure.stats
    if stats is None:
        return figure.wounds
    if stats.hp is None:
        return f"{stats.tally} damage taken" if stats.tally else "unhurt"
    if stats.max_hp is None:
        return "down"
    return f"{words.number(stats.hp)}/{stats.max_hp} HP{', down' if figure.wounds == 'down' else ''}"


def _state(figure: FigureView) -> str:
    conditions = [] if figure.wounds == "down" else figure.conditions
    marks = [health(figure), *conditions, *["surprised"] * figure.surprised, *["hidden"] * figure.hidden]
    marks += [f"covering {figure.covering}"] if figure.covering else []
    return escape(", ".join(marks + ["away"] * (figure.away and figure.owner is not None)))


def _mark(figures: list[FigureView]) -> str:
    if all(figure.wounds == "down" for figure in figures):
        return "💀 "
    if any(figure.owes and not figure.away for figure in figures):
        return "⏳ "
    return "✅ " if any(figure.ordered for figure in figures) else ""


def _group_lines(figures: list[FigureView], *, marks: bool) -> list[str]:
    """A line for each state that some of a group are in."""
    states = grouped(figures, _state)
    return [
        f"{_mark(lot) * marks}{words.members(lot[0].group, [each.name for each in lot], whole=True)} · {state}"
        for state, lot in sorted(states.items(), key=lambda each: each[1][0].wounds == "down")
    ]


def _by_side(view: FightView) -> dict[str, dict[str, list[FigureView]]]:
    sides: dict[str, dict[str, list[FigureView]]] = {}
    for figure in sorted(view.figures, key=lambda each: each.owner is None):
        sides.setdefault(figure.side, {}).setdefault(figure.group, []).append(figure)
    return sides


def _health_lines(view: FightView) -> list[str]:
    """Everyone if that is short, and always the players' figures."""
    roster = roster_lines(view, marks=False)
    if len(roster) <= _BRIEF_ROSTER:
        return roster
    return roster_lines(replace(view, figures=[each for each in view.figures if each.owner is not None]), marks=False)


def roster_lines(view: FightView, *, marks: bool = True) -> list[str]:
    lines = []
    for side, groups in _by_side(view).items():
        texts = [line for figures in groups.values() for line in _group_lines(figures, marks=marks)]
        lines += [f"{GAP}**{escape(side)}**\n{texts[0]}", *texts[1:]]
    return lines


def _waiting_for(view: FightView) -> str:
    return f"Waiting for {escape(listed(view.awaited_names()))}."


def _clock_lines(ink: Ink, view: FightView) -> list[str]:
    if view.paused:
        return ["⏸️ **Paused** by the GM."]
    if view.held and not view.due:
        return [ink("This round was undone. It waits for the GM's ⟦init roll⟧.")]
    return [ink(f"⏰ Due ⟦t:{view.due}⟧")] if view.due else []


def _stop_lines(ink: Ink, view: FightView) -> list[str]:
    if view.stop is None:
        return []
    if view.stop.round_over:
        sides = listed(view.stop.able_sides)
        left = f"In sight and able to fight: **{escape(sides)}**." if sides else "Nobody in sight is able to fight."
        return [left, ink("GM: ⟦init end⟧, or Continue for another round.")]
    lines = [f"⚖️ {escape(ruling)}" for ruling in view.stop.rulings]
    if view.awaited:
        return [*lines, _waiting_for(view), ink("Make your rolls (⟦roll⟧), then press Done."), *_clock_lines(ink, view)]
    return [*lines, ink("Waiting for the GM, who goes on with Continue or ⟦init next⟧.")]


def _round_lines(ink: Ink, view: FightView) -> list[str]:
    scores = [words.side_score(score) for score in view.scores]
    if view.phase == "stopped":
        return scores + _stop_lines(ink, view)
    blocks = [scores, [ink(line) for line in view.briefing], [_waiting_for(view), *_clock_lines(ink, view)]]
    return [GAP * (place == 0) + line for block in blocks for place, line in enumerate(block)]


def offers(view: FightView, *, this_round: bool) -> list[Offer]:
    """The tracker's Declare button names no round, since its edit may lag behind the fight."""
    if view.stop:
        draft, number = Draft(view.encounter, view.round), view.stop.number
        return [*[Offer("done", draft, number)] * bool(view.awaited), Offer("continue", draft, number)]
    return (
        [] if view.phase == "ended" else [Offer("declare", Draft(view.encounter, view.round if this_round else None))]
    )


def wait_section(ink: Ink, view: FightView) -> Section:
    """The call for orders, or the notice of a stop."""
    if view.stop:
        moment = f" · {escape(view.stop.moment)}" if view.stop.moment else ""
        what = "Your rolls" if view.awaited else "Stopped"
        return Section(f"{view.round_name}{moment} · {what}", _stop_lines(ink, view) + _health_lines(view), Colour.STOP)
    lines = _round_lines(ink, view) + _health_lines(view)
    return Section(f"{view.round_name} · Orders", lines, Colour.CALL)


def table_line(ink: Ink, view: FightView) -> str:
    """For a message's content, since a phone may show a mention inside an embed as a bare number."""
    gms = ink(listed(map(person, view.gms))) or "nobody"
    every = f" · {spell_deadline(view.deadline)} a round" if view.deadline and view.phase != "ended" else ""
    return f"{view.rules_title.capitalize()} rules · GM {gms}{every}"


def _head_lines(ink: Ink, view: FightView) -> list[str]:
    if view.phase == "setup":
        return [ink("Players: ⟦init join⟧. GM: ⟦gm add⟧, then ⟦init begin⟧."), *_clock_lines(ink, view)]
    return ["The fight is over."] if view.phase == "ended" else _round_lines(ink, view)


def _title(view: FightView) -> str:
    stage = {"setup": "Gathering", "ended": "Ended"}.get(view.phase, view.round_name)
    return f"{escape(clip(view.name, 100))} · {stage}"


def _status(encounter: int) -> Press:
    return Press("status", Draft(encounter))


def status_id(encounter: int) -> str:
    """Only a tracker has this button, so it is how one is known again."""
    return str(_status(encounter))


def tracker(ink: Ink, view: FightView) -> Message:
    section = Section(_title(view), _head_lines(ink, view) + roster_lines(view))
    message = one_message(section, ink("…and more: ⟦init status⟧"))
    message.content = table_line(ink, view)
    status: list[discord.ui.Item[Any]] = [button("Status", _status(view.encounter))]
    message.buttons = row_of(offer_buttons(offers(view, this_round=False)) + status * (view.phase != "ended"))
    return message


def stat_line(figure: FigureView) -> str:
    if (stats := figure.stats) is None:
        return ""
    return escape(f"AC {stats.both_acs} · to hit {signed(stats.to_hit)} · {figure.weapon} {stats.damage}")


def _own_lines(view: FightView) -> list[str]:
    """Stats and orders of the figures that the viewer may order. Like figures share their lines."""
    lines = []
    known = [figure for figure in view.figures if (figure.mine or view.viewer.gm) and figure.wounds != "down"]
    for (group, stats), run in groupby(known, key=lambda each: (each.group, stat_line(each))):
        figures = list(run)
        lines.append(f"**{words.members(group, [figure.name for figure in figures])}** · {stats}")
        orders: dict[str, list[str]] = {}
        for figure in figures:
            for text in (figure.order, figure.standing_order and f"standing order: {figure.standing_order}"):
                if text:
                    orders.setdefault(text, []).append(figure.name)
        for text, names in orders.items():
            lines.append(f"↳ {f'{words.members(group, names)}: ' * bool(figures[1:])}{escape(text)}")
    return lines


def status_sections(ink: Ink, view: FightView) -> list[Section]:
    found = [Section(_title(view), _head_lines(ink, view) + roster_lines(view))]
    if own := _own_lines(view):
        found.append(Section("Stats and orders" if view.viewer.gm else "Your figures", own, Colour.ORDER))
    return found
