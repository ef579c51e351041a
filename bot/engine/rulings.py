"""The GM's last word: hit points, conditions, saves and morale. And dice that people roll for themselves."""

import re
from dataclasses import dataclass

from msgspec.structs import asdict, replace

from bot.dice.notation import parse
from bot.engine import limits, round_end, waiting, workload
from bot.engine.events import Morale, Remark, Roll, Save, terms, total_of
from bot.engine.fight import Fight
from bot.engine.figure import Condition, Figure, one_in_sight, whos
from bot.engine.names import fold, roll_call, valid_name
from bot.engine.notices import ConditionEnded, ConditionSet, HpChange, HpChanged, HpRolled
from bot.engine.play import Command, ForFigures, Play
from bot.engine.sheet import checked
from bot.engine.stats import within
from bot.engine.strikes import dice_in
from bot.grouping import grouped
from bot.text import Refusal, listed, plain_dashes, quote

DISABLING = ("asleep", "held", "fled", "paralysed", "petrified", "stunned", "unconscious", "surrendered")
_ALSO_DISABLING = ("sleep", "sleeping", "slept", "hold", "hold person", "fleeing", "paralyzed", "paralysis", "stun")


def disables(name: str) -> bool:
    return fold(name) in (*DISABLING, *_ALSO_DISABLING)


def _adjust(figure: Figure, sign: str, amount: int) -> None:
    if sign == "=":
        figure.max_guessed = amount <= 0 and (figure.hp is None or figure.max_guessed)
        figure.hp, figure.max_hp = amount, max(amount, figure.max_hp or figure.tally, 1)
    elif sign == "-":
        figure.wound(amount)
    elif figure.hp is None or figure.max_hp is None:
        figure.tally = max(0, figure.tally - amount)
    elif figure.max_guessed:
        figure.hp = min(limits.HP, figure.hp + amount)
        figure.max_hp = max(figure.max_hp, figure.hp)
    else:
        figure.hp = min(figure.max_hp, figure.hp + amount)


@dataclass
class ChangeHp(ForFigures):
    """`-3`, `+1d6` or `=5`. Dice are rolled for each figure."""

    change: str

    def run(self, play: Play[Fight]) -> None:
        examples = "Write -3 to wound, +1d6 to heal, or =5 to set."
        found = re.fullmatch(r"\s*([-+=])\s*(.+)", plain_dashes(self.change), re.DOTALL)
        if not found:
            raise Refusal(f"{quote(self.change)} does not say which way. {examples}")
        sign, notation = found[1], str(parse(found[2]))
        if sign != "=" and notation.startswith("-"):
            raise Refusal(f"{quote(self.change)} has two signs. {examples}")
        workload.require_few_dice(len(self.figures) * dice_in(notation), "Name fewer figures.")
        changes, capped = [], False
        for figure in self.named(play):
            rolled, dice = play.roll(play.numbered(f"change/{figure.key}"), notation)
            amount = within("HP", rolled.total if sign == "=" else max(0, rolled.total), -limits.HP, limits.HP)
            was_down, most = figure.down, limits.HP if figure.max_guessed else figure.max_hp or limits.HP
            capped |= sign == "+" and (figure.hp or 0) + amount > most
            _adjust(figure, sign, amount)
            if sign == "-" and amount:
                play.fight.harmed(figure, "ruling")
            fell = figure.down and not was_down
            changes.append(HpChange(figure.who, figure.wounds, fell, figure.health, f"{sign}{amount}"))
            if dice:
                play.tell(HpRolled(figure.who, notation, amount, dice=dice))
        play.tell(HpChanged(changes))
        if capped:
            play.tell(Remark("Healing stops at the maximum. To go past it, set the number, as in =20."))
        if play.fight.phase != "setup":
            round_end.suggest_morale(play)


def first_round_of_condition(fight: Fight, figure: Figure) -> int:
    """The round under way, unless the figure has nothing left to do in it."""
    if fight.phase == "setup":
        return 1
    if fight.phase == "orders":
        return fight.round + (figure.id in fight.surprised)
    to_come = any(part.figure == figure.id for step in fight.plan for part in step.parts)
    acts = to_come and figure.able and figure.id not in fight.thwarted and fight.orders[figure.id].action != "hold"
    return fight.round if acts or any(each is figure for each in waiting.still_up(fight)) else fight.round + 1


@dataclass
class Impose(ForFigures):
    condition: Condition
    rounds: int | None = None

    def run(self, play: Play[Fight]) -> None:
        condition = replace(self.condition, name=valid_name(self.condition.name, "A condition"))
        for field in ("to_hit", "ac", "initiative"):
            within(field, getattr(condition, field), -limits.BONUS, limits.BONUS)
        more = None if self.rounds is None else within("rounds", self.rounds, 1, 10_000) - 1
        ends = grouped(
            self.named(play), lambda it: None if more is None else first_round_of_condition(play.fight, it) + more
        )
        for last_round, bearers in ends.items():
            own = replace(condition, last_round=last_round)
            for figure in bearers:
                others = [each for each in figure.conditions if fold(each.name) != fold(own.name)]
                if len(others) >= limits.CONDITIONS:
                    raise Refusal(f"{figure.name} has {limits.CONDITIONS} conditions, the most it can. Lift one first.")
                figure.conditions = [*others, own]
            play.tell(ConditionSet(whos(bearers), **asdict(own)))


@dataclass
class Lift(ForFigures):
    name: str

    def run(self, play: Play[Fight]) -> None:
        figures, wanted = self.named(play), fold(self.name)
        held = [(figure, each.name) for figure in figures for each in figure.conditions if fold(each.name) == wanted]
        if not held:
            have = listed(dict.fromkeys(each.name for figure in figures for each in figure.conditions)) or "none"
            raise Refusal(f"Nobody there has the condition {quote(self.name)}. Name one that they have: {have}.")
        for figure, _ in held:
            figure.conditions = [each for each in figure.conditions if fold(each.name) != wanted]
        play.tell(ConditionEnded([figure.who for figure, _ in held], held[0][1]))


def _standing(figures: list[Figure]) -> list[Figure]:
    if standing := [figure for figure in figures if figure.standing]:
        return standing
    raise Refusal(f"Nobody there is standing: {roll_call(figures)}. Name someone who is.")


@dataclass
class RollSaves(ForFigures):
    against: int
    modifier: int = 0
    dodge: bool = False

    def run(self, play: Play[Fight]) -> None:
        within("against", self.against, 1, 40)
        within("modifier", self.modifier, -limits.BONUS, limits.BONUS)
        for figure in _standing(self.named(play)):
            die = play.die(play.numbered(f"save/{figure.key}"), 20)
            parts = terms(("modifier", self.modifier)) + (play.fight.dodge_terms(figure) if self.dodge else [])
            total = die.face + total_of(parts)
            if total < self.against:
                play.fight.harmed(figure, "failed save")
            play.tell(Save(figure.who, die.face, parts, total, self.against, total >= self.against, dice=[die]))


@dataclass
class RollMorale(ForFigures):
    """One 2d6 for each group. It holds on its score or less; what follows is the GM's to say."""

    score: int | None = None
    modifier: int = 0

    def run(self, play: Play[Fight]) -> None:
        parts = terms(("modifier", within("modifier", self.modifier, -limits.BONUS, limits.BONUS)))
        for group, members in grouped(_standing(self.named(play)), lambda figure: figure.group).items():
            rolled, dice = play.roll(play.numbered(f"morale/{group}"), "2d6")
            total = rolled.total + self.modifier
            score = members[0].morale if self.score is None else checked("morale", self.score)
            holds = None if score is None else total <= score
            play.tell(Morale(one_in_sight(members), rolled.faces, parts, total, score, holds, dice=dice))


@dataclass
class RollDice(Command):
    key: str
    user: int
    notation: str
    reason: str | None = None
    private: bool = False

    def run(self, play: Play[Fight]) -> None:
        rolled, dice = play.roll(f"roll/{self.key}", self.notation)
        faces = (rolled.faces, rolled.dropped, rolled.total)
        play.tell(Roll(self.user, self.notation, *faces, self.reason, self.private, dice=dice))
