"""The party between fights: coming back, and resting."""

from dataclasses import dataclass

from msgspec import json
from msgspec.structs import replace

from bot.engine.actions.magic import learn_spells
from bot.engine.combat import harm
from bot.engine.commands.command import Command, ForFigures
from bot.engine.commands.declare import take_up
from bot.engine.commands.plans import bring_lines, lasting_lines
from bot.engine.commands.roster import arrive
from bot.engine.commands.rulings import ChangeHp
from bot.engine.core import Fight, Play, after_rest, lasting_of
from bot.engine.events.notices import CallerNamed, Joined, Rested
from bot.engine.names import roll_call
from bot.engine.state import Armoury, Figure, Ref, ids, whos
from bot.engine.state.figure import FOES, PARTY
from bot.grouping import grouped
from bot.text import Refusal, person


def party_of(fight: Fight) -> list[Figure]:
    """Everyone in sight on the side `party`, or if no player is on it, on the players' sides."""
    seen = [each for each in fight.present() if not each.hidden]
    sides = {each.side for each in seen if each.owner is not None}
    return [each for each in seen if (each.side == PARTY if PARTY in sides or not sides else each.side in sides)]


@dataclass
class Return(Command):
    """Bring in figures of an earlier fight, with all their stats and whatever lasts."""

    figures: list[Figure]
    armoury: Armoury
    was: Fight

    def run(self, play: Play[Fight]) -> None:
        fight = play.fight
        for old in self.figures:
            figure = json.decode(json.encode(old), type=Figure)  # Far quicker than `deepcopy`.
            figure.joined_as = old.joined_as and old.name
            figure.conditions = tuple(lasting_of(old, self.was.rounds_over, self.was.rules.turn).conditions)
            figure.standing_order = None
            figure.first_side = FOES  # A namesake in this fight is a new one, and no friend of the party's.
            figure.used, figure.failed_turning, figure.dealt, figure.taken = {}, False, 0, 0
            figure.noted, figure.eyes, figure.subdual = {}, None, 0
            figure.kit = {take_up(fight, self.armoury, name): damage for name, damage in old.kit.items()}
            figure.weapon = take_up(fight, self.armoury, old.weapon)
            arrive(fight, figure)
            fight.figures[figure.id] = figure
        for alike in {(each.klass, each.spells): each for each in self.figures}.values():
            learn_spells(fight, alike, self.armoury)
        for old in self.figures:
            bring_lines(fight, fight.figures[old.id], lasting_lines(self.was, old), self.armoury)
        for side, figures in grouped(fight.by_ids(ids(self.figures)), lambda figure: figure.side).items():
            play.tell(Joined(whos(figures), side))


@dataclass
class KeepStanding(Command):
    """Give the returned their standing orders, but for any that names a figure or a group that has not come."""

    was: Fight
    returned: dict[str, str]  # Each one's id now, by its id then.
    armoury: Armoury

    def _now(self, fight: Fight, ref: Ref) -> Ref | None:
        if ref.kind == "figure":
            return Ref("figure", self.returned[ref.key]) if ref.key in self.returned else None
        return ref if ref.kind == "side" or fight.members(ref) else None

    def run(self, play: Play[Fight]) -> None:
        fight = play.fight
        fight.figures = {key: fight.figures[key] for key in self.returned.values()}  # In their old joining order.
        for then, now in self.returned.items():
            order, figure = self.was.figures[then].standing_order, fight.figures[now]
            if order is None or order.action not in fight.rules.actions:
                continue
            named = [ref for each in order.named if (ref := self._now(fight, each))]
            if len(named) < len(order.named):
                continue
            order = replace(order, named=named, weapon=order.weapon and take_up(fight, self.armoury, order.weapon))
            if not fight.action(order).why_not(fight, figure, fight.weapon_of(figure, order)):
                figure.standing_order = order


@dataclass
class Rest(ForFigures):
    """Spells and powers come back, and most conditions end. With no `hp`, all wounds heal. The dead do not rest."""

    hp: str | None = None

    def run(self, play: Play[Fight]) -> None:
        figures = [each for each in self.named(play) if not each.dead]
        if not figures:
            raise Refusal(f"The dead do not rest: {roll_call(self.named(play))}. ⟦gm hp⟧ above 0 raises a figure.")
        if self.hp and self.hp.strip()[:1] in ("-", "−", "="):
            raise Refusal("hp is how much is healed, such as 3 or 1d3. Leave it out to heal everything.")
        for figure in figures:
            figure.spent, figure.used, figure.failed_turning = [], {}, False
            figure.conditions = tuple(after_rest(figure.conditions))
        play.tell(Rested(whos(figures), in_full=not self.hp))
        if self.hp:
            ChangeHp(ids(figures), f"+{self.hp.strip().removeprefix('+')}").run(play)
            return
        for figure in figures:
            if figure.max_guessed:
                figure.hp, figure.max_hp, figure.max_guessed = None, None, False
            harm.heal(figure, figure.lacks)


@dataclass
class NameCaller(Command):
    user: int | None

    def run(self, play: Play[Fight]) -> None:
        if self.user == (play.fight.caller or None):
            already = f"{person(self.user)} is the caller already" if self.user else "This fight has no caller"
            raise Refusal(f"{already}. Name someone in the player option, or leave it out to have none.")
        play.fight.caller = self.user
        play.tell(CallerNamed(self.user))
