"""The GM's last word: hit points, conditions, saves and morale."""

import re

from bot.dice.notation import parse
from bot.grouping import grouped
from bot.rules import limits, rounds, workload
from bot.rules.events import Morale, Notice, Save, terms, total_of
from bot.rules.fight import Play
from bot.rules.figure import Condition, Figure
from bot.rules.names import fold, round_in_words, valid_name
from bot.rules.roster import roll_call, split_hidden
from bot.rules.sheet import checked, within
from bot.text import Refusal, listed, plain_dashes, quote, signed

DISABLING = ("asleep", "held", "fled", "paralysed", "petrified", "stunned", "unconscious", "surrendered")
_ALSO_DISABLING = ("sleep", "sleeping", "slept", "hold", "hold person", "fleeing", "paralyzed", "paralysis", "stun")


def disables(name: str) -> bool:
    return fold(name) in (*DISABLING, *_ALSO_DISABLING)


def _health(figure: Figure) -> str:
    if figure.hp is None:
        return f"{figure.name} has {figure.tally} damage"
    if figure.max_guessed and figure.down:
        return f"{figure.name} is down"
    return f"{figure.name} {figure.hp}/{figure.max_hp} HP{', down' if figure.down else ''}".replace(" -", " −")


def _public_health(figure: Figure) -> str:
    return f"{figure.name} is {figure.wounds}" if figure.owner is None else _health(figure)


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


def change_hp(play: Play, figures: list[Figure], change: str) -> list[str]:
    """Apply `-3`, `+1d6` or `=5`. Dice are rolled for each figure. Returns what to tell the GM."""
    found = re.fullmatch(r"\s*([-+=])\s*(.+)", plain_dashes(change), re.DOTALL)
    if not found:
        raise Refusal(f"{quote(change)} does not say which way. Write -3 to wound, +1d6 to heal, or =5 to set.")
    sign, notation = found[1], str(parse(found[2]))
    if sign != "=" and notation.startswith("-"):
        raise Refusal(f"{quote(change)} has two signs. Write -3 to wound, +1d6 to heal, or =5 to set.")
    workload.require_few_dice(len(figures) * workload.dice_in(notation), "Name fewer figures.")
    results, capped, stood = {}, False, [figure for figure in figures if not figure.down]
    for figure in figures:
        rolled, dice = play.roll(play.numbered(f"change/{figure.key}"), notation)
        amount = within("HP", rolled.total if sign == "=" else max(0, rolled.total), -limits.HP, limits.HP)
        most = limits.HP if figure.max_guessed else figure.max_hp or limits.HP
        capped |= sign == "+" and (figure.hp or 0) + amount > most
        _adjust(figure, sign, amount)
        results[figure.id] = f"{_health(figure)} ({sign.replace('-', '−')}{amount})"
        if dice:
            text = f"{notation} for {figure.name}: {amount}."
            play.tell(Notice(type="hp", text=text, dice=dice, quiet=True, secret=figure.owner is None))
    for lot, hidden in split_hidden(figures):
        public, detail = listed(map(_public_health, lot)), listed((results[each.id] for each in lot), len(lot))
        pings = [figure.owner for figure in stood if figure.down and figure.owner and not hidden]
        told, detail = f"By the GM's word: {public}.", f"By the GM's word: {detail}."
        play.notice("hp", told, detail=detail, secret=hidden, pings=pings)
    if play.fight.phase != "setup":
        rounds.suggest_morale(play)
    ceiling = ["Healing stops at the maximum. To go past it, set the number, as in =20."] if capped else []
    return [f"{listed(results.values())}.", *ceiling]


def jostle(play: Play, figures: list[Figure]) -> None:
    for figure in figures:
        play.fight.jostle(figure)
    for lot, hidden in split_hidden(figures):
        play.notice("jostle", f"Jostled: {roll_call(lot)}.", secret=hidden)


def _effects(condition: Condition, *, with_ac: bool) -> str:
    numbers = (("to hit", condition.to_hit), ("AC", condition.ac * with_ac), ("initiative", condition.initiative))
    parts = ["cannot act"] * condition.stops + [f"{signed(value)} {label}" for label, value in numbers if value]
    last = condition.last_round
    ends = "until lifted" if last is None else f"until the end of {round_in_words(last)}"
    return ", ".join([*parts, ends])


def impose(play: Play, figures: list[Figure], condition: Condition, rounds_long: int | None) -> str:
    fight = play.fight
    condition.name = valid_name(condition.name, "A condition")
    for field in ("to_hit", "ac", "initiative"):
        within(field, getattr(condition, field), -limits.BONUS, limits.BONUS)
    more = None if rounds_long is None else within("rounds", rounds_long, 1, 10_000) - 1
    ends = grouped(figures, lambda each: None if more is None else rounds.first_round_of_condition(fight, each) + more)
    replies = []
    for last_round, bearers in ends.items():
        own = condition.model_copy(update={"last_round": last_round})
        for figure in bearers:
            others = [each for each in figure.conditions if fold(each.name) != fold(own.name)]
            if len(others) >= limits.CONDITIONS:
                raise Refusal(f"{figure.name} has {limits.CONDITIONS} conditions, the most it can. Lift one first.")
            figure.conditions = [*others, own]
        for lot, hidden in split_hidden(bearers):
            text, detail = (
                f"{roll_call(lot)}: {own.name} ({_effects(own, with_ac=with_ac)})."
                for with_ac in (all(figure.owner is not None for figure in lot), True)
            )
            play.notice("condition", text, detail=detail, secret=hidden)
        replies.append(f"{roll_call(bearers)}: {own.name} ({_effects(own, with_ac=True)}).")
    if fold(condition.name) == "fled":
        replies.append("They count as fallen until you lift it.")
    elif fold(condition.name) == "surrendered":
        replies.append("They can still be struck, by an order that names them, until you ⟦gm remove⟧ them.")
    elif not (condition.stops or condition.to_hit or condition.ac or condition.initiative):
        replies.append("This is only a label, and they still act: can_act:False stops them.")
    return " ".join(replies)


def lift(play: Play, figures: list[Figure], name: str) -> str:
    bearers = [figure for figure in figures if any(fold(each.name) == fold(name) for each in figure.conditions)]
    if not bearers:
        have = listed(dict.fromkeys(each.name for figure in figures for each in figure.conditions)) or "none"
        raise Refusal(f"Nobody there has the condition {quote(name)}. Name one that they have: {have}.")
    name = next(each.name for each in bearers[0].conditions if fold(each.name) == fold(name))
    for figure in bearers:
        figure.conditions = [each for each in figure.conditions if fold(each.name) != fold(name)]
    for lot, hidden in split_hidden(bearers):
        play.notice("condition", f"No longer {name}: {roll_call(lot)}.", secret=hidden)
    return f"No longer {name}: {roll_call(bearers)}."


def _standing(figures: list[Figure]) -> list[Figure]:
    if standing := [figure for figure in figures if figure.standing]:
        return standing
    raise Refusal(f"Nobody there is standing: {roll_call(figures)}. Name someone who is.")


def save(play: Play, figures: list[Figure], against: int, modifier: int, *, dodge: bool) -> list[Save]:
    within("against", against, 1, 40)
    within("modifier", modifier, -limits.BONUS, limits.BONUS)
    saves = []
    for figure in _standing(figures):
        die = play.die(play.numbered(f"save/{figure.key}"), 20)
        parts = terms(("modifier", modifier)) + (play.fight.dodge_terms(figure) if dodge else [])
        total = die.face + total_of(parts)
        saves.append(
            Save(
                name=figure.name,
                group=figure.group,
                dice=[die],
                die=die.face,
                terms=parts,
                total=total,
                against=against,
                saved=total >= against,
                secret=figure.hidden,
            )
        )
        play.tell(saves[-1])
    return saves


def morale(play: Play, figures: list[Figure], score: int | None, modifier: int) -> list[Morale]:
    """One 2d6 for each group. It holds on its score or less; what follows is the GM's to say."""
    within("modifier", modifier, -limits.BONUS, limits.BONUS)
    groups = grouped(_standing(figures), lambda figure: figure.group)
    checks = []
    for group, members in groups.items():
        rolled, dice = play.roll(play.numbered(f"morale/{group}"), "2d6")
        total = rolled.total + modifier
        needed = members[0].morale if score is None else checked("morale", score)
        checks.append(
            Morale(
                name=group,
                dice=dice,
                faces=rolled.faces,
                terms=terms(("modifier", modifier)),
                total=total,
                score=needed,
                holds=None if needed is None else total <= needed,
                secret=all(figure.hidden for figure in members),
            )
        )
        play.tell(checks[-1])
    return checks
