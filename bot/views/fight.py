"""A fight as one viewer may know it."""

from dataclasses import dataclass

from bot.rules import declare, rounds
from bot.rules.events import Initiative
from bot.rules.fight import Fight, Phase
from bot.rules.figure import Figure, Wounds
from bot.rules.settings import Settings
from bot.rules.stats import both_acs
from bot.rules.table import Table
from bot.text import NOBODY
from bot.views.events import view_events
from bot.views.viewer import Viewer


@dataclass(frozen=True)
class Stats:
    hp: int | None
    max_hp: int | None
    tally: int
    ac: int
    both_acs: str
    to_hit: int
    damage: str
    dex: int
    strength: int | None
    rank: str
    armor: str
    shield: bool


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
    covering: str | None
    away: bool
    owes: bool  # An order, or its own rolls.
    ordered: bool
    weapon: str
    stats: Stats | None
    order: str | None
    standing_order: str | None


@dataclass(frozen=True)
class StopView:
    number: int
    moment: str
    rulings: list[str]
    round_over: bool
    able_sides: list[str]


@dataclass(frozen=True)
class FightView:
    encounter: int
    viewer: Viewer
    name: str
    rules: str
    rules_title: str
    settings: Settings
    phase: Phase
    round: int
    round_name: str
    gms: list[int]
    figures: list[FigureView]
    scores: list[Initiative]
    briefing: list[str]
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
        return [figure.name for figure in self.awaited if figure.owner is not None] + ["the GM"] * self.awaits_gm

    def awaited_players(self) -> list[int]:
        return list(dict.fromkeys(figure.owner for figure in self.awaited if figure.owner))


def _stats(fight: Fight, figure: Figure) -> Stats:
    return Stats(
        hp=figure.hp,
        max_hp=None if figure.max_guessed and figure.down else figure.max_hp,
        tally=figure.tally,
        ac=figure.ac,
        both_acs=both_acs(figure.ac, fight.settings.ac_base),
        to_hit=figure.to_hit,
        damage=figure.damage_with(fight.weapons[figure.weapon]),
        dex=figure.dex,
        strength=figure.strength,
        rank=f"HD {figure.hd}" if figure.hd else f"level {figure.level}",
        armor=figure.armor,
        shield=figure.shield,
    )


def view_figure(fight: Fight, table: Table, viewer: Viewer, figure: Figure, *, owes: bool = False) -> FigureView:
    order = fight.orders.get(figure.id) if fight.phase == "orders" else None
    private, ally = viewer.commands(figure), fight.covered_by(figure)
    standing_order = figure.standing_order if private else None
    return FigureView(
        name=figure.name,
        group=figure.group,
        side=figure.side,
        owner=figure.owner,
        mine=viewer.runs(figure),
        hidden=figure.hidden,
        wounds=figure.wounds,
        conditions=[condition.name for condition in figure.conditions],
        surprised=fight.surprised(figure),
        covering=ally.name if ally and viewer.sees(ally) else None,
        away=rounds.is_away(fight, figure, table.gms),
        owes=owes,
        ordered=order is not None,
        weapon=figure.weapon,
        stats=_stats(fight, figure) if viewer.knows_stats(figure) else None,
        order=declare.describe(fight, figure, order) if order and private else None,
        standing_order=declare.describe(fight, figure, standing_order) if standing_order else None,
    )


def _stop(fight: Fight, viewer: Viewer) -> StopView | None:
    if fight.stop is None:
        return None
    rulings = [ruling for ruling in fight.stop.rulings if viewer.gm or not ruling.secret]
    in_sight = rulings or any(map(viewer.sees, rounds.still_up(fight)))
    return StopView(
        number=fight.stops,
        moment=fight.stop.moment if in_sight else "",
        rulings=[f"{fight.figures[ruling.figure].name} {ruling.text}" for ruling in rulings],
        round_over=fight.stop.round_over,
        able_sides=fight.able_sides(),
    )


def view_fight(encounter: int, fight: Fight, table: Table, viewer: Viewer) -> FightView:
    owing = {figure.id for figure in rounds.owing(fight) + rounds.still_up(fight)}
    seen = [figure for figure in fight.figures.values() if viewer.sees(figure)]
    open_for_orders = fight.phase == "orders"
    scores = view_events(fight.side_scores(), viewer) if fight.phase in ("orders", "stopped") else []
    return FightView(
        encounter=encounter,
        viewer=viewer,
        name=fight.name,
        rules=fight.rules,
        rules_title=fight.title,
        settings=fight.settings,
        phase=fight.phase,
        round=fight.round,
        round_name=fight.round_name(),
        gms=[user for user in table.gms if user != NOBODY],
        figures=[view_figure(fight, table, viewer, figure, owes=figure.id in owing) for figure in seen],
        scores=[score for score in scores if isinstance(score, Initiative)],
        briefing=fight.briefing() if open_for_orders else [],
        stop=_stop(fight, viewer),
        deadline=table.deadline,
        due=None if table.halted else table.due,
        paused=table.paused,
        held=open_for_orders and table.holds(fight),
        awaits_gm=rounds.awaits_gm(fight, table.gms),
    )
