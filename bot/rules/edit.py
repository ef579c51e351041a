"""Correcting a figure's stats."""

from bot.rules import declare, roster, workload
from bot.rules.armoury import Armoury
from bot.rules.events import Notice
from bot.rules.fight import Fight, Play
from bot.rules.figure import Figure
from bot.rules.names import fold
from bot.rules.settings import spelled
from bot.rules.sheet import Sheet
from bot.rules.stats import both_acs, parse_ac, parse_hit_dice
from bot.text import Refusal, listed, quote, signed

_LABELS = {
    "dex": "DEX", "strength": "STR", "hd": "HD", "hp": "HP", "max_hp": "maximum HP", "ac": "AC", "to_hit": "to hit",
    "thac0": "to hit", "armor": "armour", "init_bonus": "initiative bonus",
}  # fmt: skip
_AS_GIVEN = {"dex", "strength", "level", "armor", "shield", "init_bonus", "encumbered", "morale"}
_PLAIN_TO_SEE = {"name", "side"}


def _rename(play: Play, figures: list[Figure], name: str) -> None:
    figure, *others = figures
    if others:
        raise Refusal("A name is for one figure. Name just one in who.")
    rivals = [each for each in play.fight.present() if each is not figure and (figure.hidden or not each.hidden)]
    roster.check_name(name, None, rivals)
    if any(fold(each.group) == fold(name) for each in rivals):
        raise Refusal(f"{quote(name)} is the name of a group. Pick another name.")
    group = name if figure.group == figure.name else figure.group
    figure.name = figure.group = ""  # So that a hidden figure does not make way for itself.
    roster.make_way_for_one(play, name)
    figure.name, figure.group = name, group
    if figure.key != name:
        text = f"{name} keeps the dice of {figure.key}."
        play.tell(Notice(type="edit", text=text, quiet=True, keys={name: figure.key}))


def _apply(fight: Fight, figure: Figure, sheet: Sheet, armoury: Armoury) -> None:
    for field, value in sheet.given().items():
        if field in _AS_GIVEN:
            setattr(figure, field, value)
    if sheet.level is not None:
        figure.hd = None
    if sheet.hd:
        # To hit follows the hit dice, unless it was given.
        if figure.owner is None and figure.to_hit == figure.dice_or_levels:
            figure.to_hit = parse_hit_dice(sheet.hd).whole
        figure.hd = sheet.hd
    if (to_hit := roster.to_hit_of(sheet, fight.settings.ac_base)) is not None:
        figure.to_hit = to_hit
    if sheet.side:
        figure.side = roster.side_named(fight, sheet.side, hidden=figure.hidden)
    if sheet.ac:
        figure.own_ac = parse_ac(sheet.ac, fight.settings.ac_base)
    if sheet.hp or sheet.max_hp:
        figure.max_guessed = figure.hp_rolled = False
    if sheet.hp:
        unhurt = figure.hp == figure.max_hp and fight.phase == "setup"
        figure.hp, figure.max_hp = sheet.hp, sheet.hp if unhurt else max(sheet.hp, figure.max_hp or 0)
    if sheet.max_hp:
        figure.max_hp = sheet.max_hp
        figure.hp = sheet.max_hp - figure.tally if figure.hp is None else min(figure.hp, sheet.max_hp)
    if sheet.weapon:
        figure.weapon = roster.take_up(fight, armoury, sheet.weapon)
        figure.kit.setdefault(figure.weapon, None)
    if sheet.damage:
        figure.kit[figure.weapon] = sheet.damage


def _stat(fight: Fight, figure: Figure, field: str) -> str:
    match field:
        case "ac":
            return both_acs(figure.base_ac, fight.settings.ac_base)
        case "to_hit" | "thac0":
            return signed(figure.to_hit)
        case "hp":
            return f"{figure.hp}/{figure.max_hp}"
        case "damage":
            return figure.damage_with(fight.weapons[figure.weapon])
    return spelled(field, getattr(figure, field))


def edit(play: Play, figures: list[Figure], sheet: Sheet, armoury: Armoury) -> list[str]:
    """Change the stats that `sheet` gives, and tell the table. Returns what to tell whoever asked."""
    fight, sheet = play.fight, sheet.checked()
    fields = list(sheet.given())
    if not fields:
        raise Refusal("That changes nothing. Give a stat as well, such as dex:14 or weapon:spear.")
    lots = [(lot, hidden, roster.roll_call(lot)) for lot, hidden in roster.split_hidden(figures)]
    if sheet.name:
        _rename(play, figures, sheet.name)
    with workload.limited(fight, figures):
        for figure in figures:
            _apply(fight, figure, sheet, armoury)

    replies = []
    for lot, hidden, who in lots:
        values = {field: f"{_LABELS.get(field, field)} {_stat(fight, lot[0], field)}" for field in fields}
        open_book = all(figure.owner is not None for figure in lot)
        public = [values[each] if open_book or each in _PLAIN_TO_SEE else _LABELS.get(each, each) for each in fields]
        replies.append(f"Corrected for {who}: {listed(values.values(), 20)}.")
        play.notice("edit", f"Corrected for {who}: {listed(public, 20)}.", detail=replies[-1], secret=hidden)
    return replies + declare.drop_forbidden(fight, figures)
