"""Opening a round, rolling it, playing its steps, stopping and going on."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from bot.engine import blows, closing, legal, limits, policies, round_end
from bot.engine.effects.applying import apply_effect
from bot.engine.events import Lapse, Slot, Wait
from bot.engine.field import filled_line
from bot.engine.fight import Fight, Opening, Step, Stop
from bot.engine.figure import Figure
from bot.engine.names import roll_call
from bot.engine.orders import Order
from bot.engine.play import Command, ForFigures, Play
from bot.text import Refusal, listed


@dataclass
class Begin(Command):
    opening: Opening = field(default_factory=Opening)

    def run(self, play: Play[Fight]) -> None:
        fight = play.fight
        if fight.phase != "setup":
            raise Refusal("The fight has already begun. ⟦init status⟧ shows where it stands.")
        if not fight.standing():
            raise Refusal("Nobody is in the fight yet. Add foes with ⟦gm add⟧; players use ⟦init join⟧.")
        _open(play, fight.begin(play, self.opening))


@dataclass
class RollRound(Command):
    missing: Sequence[policies.Policy] = policies.MISSING

    def run(self, play: Play[Fight]) -> None:
        fight = play.fight
        legal.require_orders_open(fight)
        policies.fill_in(fight, self.missing)
        fight.plan, fight.phase = fight.schedule(play), "stopped"
        if fight.settings.bleeding:
            fight.down_at_roll = [figure.id for figure in fight.present() if figure.down]
        for key, order in fight.orders.items():
            figure = fight.figures[key]
            order.weapon = order.weapon or figure.weapon
            if (order.effect or order.ruling) and fight.engaged_at_roll is None:
                fight.engaged_at_roll = {each: list(foes) for each, foes in fight.engaged.items()}
            if order.action == "charge":
                fight.charges[key] = False
            if order.weapon == figure.weapon:
                continue
            same_weapon = fight.weapons[order.weapon].family == fight.weapons[figure.weapon].family
            if not (same_weapon and fight.action(order).thrusts):
                figure.weapon = order.weapon
            if not same_weapon and len(figure.kit) < limits.KIT:
                figure.kit.setdefault(order.weapon, None)
        _play_on(play)


@dataclass
class GoOn(Command):
    """`fails` are the figures whose waiting effects do not work. `to_end` passes the round's `other` orders."""

    fails: list[str] = field(default_factory=list)
    to_end: bool = False

    def run(self, play: Play[Fight]) -> None:
        fight, stop = play.fight, play.fight.stop
        if stop is None:
            step = "⟦init begin⟧ opens the fight" if fight.phase == "setup" else "⟦init roll⟧ runs the round"
            raise Refusal(f"The fight is not stopped. {step}.")
        waiting = [working.source or "" for working in stop.waiting]
        if self.fails and not set(self.fails) & set(waiting):
            some = f"Name {roll_call(fight.by_ids(waiting))}" if waiting else "Leave out fails"
            raise Refusal(f"No effect of {roll_call(fight.by_ids(self.fails))} is waiting. {some}.")
        fight.stop, fight.passing = None, fight.passing or self.to_end
        if stop.round_over:
            _open(play, fight.round + 1)
            return
        play.stop.moment, play.stop.segment = stop.moment, stop.segment
        for source, working in zip(fight.by_ids(waiting), stop.waiting, strict=True):
            effect = source.traits.effects.get(working.trait) if working.trait else working.effect
            if source.id in self.fails or effect is None:
                play.tell_deed(Lapse(figure=source.who, reason="fails, by the GM's word"))
            else:
                source.allow(filter(None, [working.trait]))
                apply_effect(play, replace(working, effect=effect))
        _play_on(play)


@dataclass
class Done(ForFigures):
    """These figures have made their own rolls. `hits` are the foes that they hit, or of the `first` so many."""

    hits: list[str] = field(default_factory=list)
    first: int | None = None

    def run(self, play: Play[Fight]) -> None:
        fight, stop, first = play.fight, play.fight.stop, self.first
        finished = [up for up in stop.up if up.figure in self.figures] if stop else []
        if stop is None or not finished:
            raise Refusal("There is no roll of yours to wait for now. ⟦init status⟧ shows who is up.")
        asked = {foe for up in finished for foe in up.reports}
        if stray := fight.by_ids(foe for foe in self.hits if foe not in asked):
            raise Refusal(f"I am not waiting to hear of a hit on {roll_call(stray)}. Leave that out of hits.")
        rest = [replace(up, reports=up.reports[first:]) for up in finished if first and up.reports[first:]]
        stop.up = rest + [up for up in stop.up if up.figure not in self.figures]
        play.stop = Stop(stop.moment, stop.segment)
        for up in finished:
            if foes := fight.by_ids(foe for foe in self.hits if foe in up.reports):
                fight.action(fight.orders[up.figure]).reported(play, fight.figures[up.figure], foes)


class End(Command):
    def run(self, play: Play[Fight]) -> None:
        play.fight.phase, play.fight.stop = "ended", None


def slot(fight: Fight, figure: Figure, step: Step) -> Slot:
    """An order as the round's schedule shows it."""
    order = fight.orders[figure.id]
    action = fight.action(order)
    return Slot(
        figure=figure.who,
        side=figure.side,
        moment=step.moment,
        segment=step.segment,
        action=order.action,
        targets=action.scheduled_targets(fight, figure, order),
        weapon=fight.weapon_of(figure, order).name if action.armed else None,
        spell=order.spell or order.item,
        note=order.note,
        source=order.source if order.called_by is None else "caller",
    )


def side_moment(title: str, figures: list[Figure]) -> str:
    """A moment's name is public, so a side that is wholly hidden is not named in it."""
    sides = listed(dict.fromkeys(figure.side for figure in figures if not figure.hidden))
    return f"{title}: {sides}" if sides else "Unseen"


def _open(play: Play[Fight], number: int) -> None:
    fight = play.fight
    if number != fight.round:
        fight.repeats, fight.surprised = {}, []
    fight.round, fight.phase, fight.stop, fight.stops = number, "orders", None, 0
    fight.last_orders, fight.orders, fight.thwarted, fight.tie, fight.stood = fight.orders, {}, {}, None, []
    fight.engaged_at_roll, fight.down_at_roll, fight.passing = None, [], False
    fight.orders = {key: Order("flee", source="morale") for key in fight.broken if fight.figures[key].able}
    fight.broken, fight.charges = [], {}
    if fight.field:
        fight.field.line, fight.field.advanced = filled_line(fight, fight.field), []
    fight.sides_at_call = len(fight.able_sides())
    fight.open_round(play)
    play.tell(Wait(stopped=False))


def _play_step(play: Play[Fight]) -> None:
    fight = play.fight
    step = fight.plan.pop(0)
    play.stop.moment, play.stop.segment = step.moment, step.segment
    if step.tie != fight.tie:
        fight.tie, fight.stood = step.tie, [] if step.tie is None else [figure.id for figure in fight.able()]
    if fight.field or fight.charges:
        closing.close(play, step)
    for part in step.parts:
        figure, order = fight.figures[part.figure], fight.orders[part.figure]
        if not figure.removed:
            if order.spell or order.item:
                fight.action(order).update(fight, figure, order)
            fight.action(order).play(play, figure, order, part.number)
    if play.swings or play.stop.up:
        blows.land(play)
    while play.later:
        play.later.pop(0)()


def _called_together(stop: Stop, step: Step) -> bool:
    """A table that rolls its own attacks gets as much of a moment at once as it can."""
    return not (stop.rulings or step.waits or step.moment != stop.moment or any(up.first for up in stop.up))


def _play_on(play: Play[Fight]) -> None:
    fight, stop = play.fight, play.stop
    while fight.plan and (not (stop.up or stop.rulings) or _called_together(stop, fight.plan[0])):
        _play_step(play)
    if stop.up or stop.rulings:
        round_end.suggest_morale(play)
        _halt(play, stop)
        return
    round_end.end_round(play)
    if len(fight.able_sides()) < min(2, fight.sides_at_call):
        _halt(play, Stop(round_over=True))
    else:
        _open(play, fight.round + 1)


def _halt(play: Play[Fight], stop: Stop) -> None:
    play.fight.phase, play.fight.stop = "stopped", stop
    play.fight.stops += 1
    play.tell(Wait(stopped=True))
