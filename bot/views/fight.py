"""A fight as one viewer may know it."""

from dataclasses import dataclass
from typing import Any

from bot.engine import declare, waiting
from bot.engine.book_numbers import both_acs
from bot.engine.events import Event, Remark, Ruling
from bot.engine.fight import Fight, Phase
from bot.engine.figure import Figure, Wounds
from bot.engine.notices import Health, OrderGiven
from bot.engine.ruleset import RuleSet
from bot.engine.settings import Settings
from bot.engine.stats import STATS
from bot.table_state import TableState
from bot.text import NOBODY
from bot.views.events import view_events
from bot.views.viewer import Viewer


@dataclass(frozen=True)
class KnownStats:
    health: Health
    ac: int
    both_acs: str
    damage: str
    plain: dict[str, Any]  # Each of the engine's `Stats`.


@dataclass(frozen=True)
class FigureView:
    name: str
    group: str
    side: str
    owner: int | None
    mine: bool
    hidden: bool
    wounds: Wounds
    conditions: list[str]
    surprised: bool
    marks: list[Remark]
    away: bool
    owes: bool  # An order, or its own rolls.
    ordered: bool
    weapon: str
    stats: KnownStats | None
    orders: list[OrderGiven]  # This round's, and the standing one.


@dataclass(frozen=True)
class StopView:
    number: int
    moment: str
    rulings: list[Ruling]
    round_over: bool
    able_sides: list[str]


@dataclass(frozen=True)
class FightView:
    encounter: int
    viewer: Viewer
    name: str
    rules: RuleSet
    settings: Settings
    phase: Phase
    round: int
    round_name: str
    gms: list[int]
    figures: list[FigureView]
    briefing: list[Event]
    stop: StopView | None
    deadline: int | None
    due: int | None
    paused: bool
    held: bool
    awaits_gm: bool

    @property
    def awaited(self) -> list[FigureView]:
        return [figure for figure in self.figures if figure.owes and not figure.away]

    def awaited_names(self) -> list[str]:
        names = [figure.name for figure in self.awaited if figure.owner is not None]
        return [*names, "the GM"] if self.awaits_gm else names

    def awaited_players(self) -> list[int]:
        return list(dict.fromkeys(figure.owner for figure in self.awaited if figure.owner))


def _stats(fight: Fight, figure: Figure) -> KnownStats:
    damage, plain = figure.damage_with(fight.weapons[figure.weapon]), {name: getattr(figure, name) for name in STATS}
    return KnownStats(figure.health, figure.ac, both_acs(figure.ac, fight.settings.ac_base), damage, plain)


def view_figure(fight: Fight, table: TableState, viewer: Viewer, figure: Figure, *, owes: bool = False) -> FigureView:
    order = fight.orders.get(figure.id) if fight.phase == "orders" else None
    orders = [(order, False), (figure.standing_order, True)] if viewer.commands(figure) else []
    return FigureView(
        name=figure.name,
        group=figure.group,
        side=figure.side,
        owner=figure.owner,
        mine=viewer.runs(figure),
        hidden=figure.hidden,
        wounds=figure.wounds,
        conditions=[condition.name for condition in figure.conditions],
        surprised=figure.id in fight.surprised,
        marks=view_events(fight.marks(figure), viewer),
        away=waiting.is_away(fight, figure, table.gms),
        owes=owes,
        ordered=order is not None,
        weapon=figure.weapon,
        stats=_stats(fight, figure) if viewer.knows_stats(figure) else None,
        orders=view_events(
            (declare.described(fight, figure, each, standing=kind) for each, kind in orders if each), viewer
        ),
    )


def _stop(fight: Fight, viewer: Viewer) -> StopView | None:
    if fight.stop is None:
        return None
    rulings = view_events(fight.stop.rulings, viewer)
    in_sight = rulings or any(map(viewer.sees, waiting.still_up(fight)))
    return StopView(
        number=fight.stops,
        moment=fight.stop.moment if in_sight else "",
        rulings=rulings,
        round_over=fight.stop.round_over,
        able_sides=fight.able_sides(),
    )


def view_fight(encounter: int, fight: Fight, table: TableState, viewer: Viewer) -> FightView:
    owing = {figure.id for figure in waiting.owing(fight) + waiting.still_up(fight)}
    seen = [figure for figure in fight.figures.values() if viewer.sees(figure)]
    open_for_orders = fight.phase == "orders"

    return FightView(
        encounter=encounter,
        viewer=viewer,
        name=fight.name,
        rules=fight.rules,
        settings=fight.settings,
        phase=fight.phase,
        round=fight.round,
        round_name=fight.round_name(),
        gms=[user for user in table.gms if user != NOBODY],
        figures=[view_figure(fight, table, viewer, figure, owes=figure.id in owing) for figure in seen],
        briefing=view_events(fight.briefing(), viewer) if fight.phase in ("orders", "stopped") else [],
        stop=_stop(fight, viewer),
        deadline=table.deadline,
        due=None if table.halted else table.due,
        paused=table.paused,
        held=open_for_orders and table.holds(fight),
        awaits_gm=waiting.awaits_gm(fight, table.gms),
    )
