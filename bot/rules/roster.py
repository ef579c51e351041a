"""Figures coming and going."""

from collections.abc import Iterable
from itertools import islice

from bot.rules import limits, workload
from bot.rules.armoury import Armoury
from bot.rules.events import Die, Notice
from bot.rules.fight import Fight, Play
from bot.rules.figure import Figure
from bot.rules.names import fold, group_call, number_in, token
from bot.rules.sheet import Sheet
from bot.rules.stats import parse_ac, parse_hit_dice
from bot.text import Refusal, listed, quote

PARTY, FOES = "party", "foes"


def roll_call(figures: Iterable[Figure], *, whole: bool = False) -> str:
    """`Able and Goblin 1–4`. The `whole` call leaves nobody out, so that it can be pasted into a command."""
    groups: dict[str, list[str]] = {}
    for figure in figures:
        groups.setdefault(figure.group, []).append(figure.name)
    if whole:
        return ", ".join(group_call(group, names, limits.FIGURES) for group, names in groups.items())
    return listed(group_call(group, names) for group, names in groups.items())


def split_hidden(figures: list[Figure]) -> list[tuple[list[Figure], bool]]:
    """The visible figures and the hidden ones, so that each lot gets its own notice."""
    lots = [([each for each in figures if each.hidden == hidden], hidden) for hidden in (False, True)]
    return [(lot, hidden) for lot, hidden in lots if lot]


def take_up(fight: Fight, armoury: Armoury, text: str) -> str:
    """The name of the weapon that `text` means, which the fight now knows in each of its grips."""
    weapon = armoury.weapon(text)
    for name in (weapon.name, weapon.thrust, weapon.grip_of):
        if name in armoury.weapons:
            fight.weapons.setdefault(name, armoury.weapons[name])
    return weapon.name


def to_hit_of(sheet: Sheet, base: int) -> int | None:
    if sheet.thac0 is None:
        return sheet.to_hit
    if sheet.to_hit not in (None, base - sheet.thac0):
        raise Refusal(
            f"THAC0 {sheet.thac0} means to hit {base - sheet.thac0:+}, not {sheet.to_hit:+}. Give only one.", "thac0"
        )
    return base - sheet.thac0


def side_named(fight: Fight, text: str, *, hidden: bool) -> str:
    """The side that `text` means, new or old."""
    known = [each for each in fight.present() if hidden or not each.hidden]
    sides = {fold(side): side for side in (PARTY, FOES, *(each.side for each in known))}
    if fold(text) not in sides and len(sides) >= limits.SIDES:
        raise Refusal(f"A fight can have at most {limits.SIDES} sides. Use one that is there.", "side")
    if fold(text) not in sides and any(fold(text) in (fold(each.name), fold(each.group)) for each in known):
        raise Refusal(f"{quote(text)} is the name of a figure or group. Give the side another name.", "side")
    side = sides.get(fold(text), text)
    # Taking a hidden side's spelling would show that it is there.
    for figure in fight.figures.values():
        if figure.hidden and fold(figure.side) == fold(side):
            figure.side = side
    return side


def _numbered(group: str, count: int, taken: set[str]) -> list[str]:
    prefix = f"{fold(group)} "
    tails = (name.removeprefix(prefix) for name in taken if name.startswith(prefix))
    last = max((int(tail) for tail in tails if tail.isdecimal() and len(tail) < 5), default=0)
    names = (f"{group} {last + number}" for number in range(1, count + len(taken) + 1))
    return list(islice((name for name in names if fold(name) not in taken), count))


def check_name(name: str, side: str | None, rivals: list[Figure]) -> None:
    """Refuse a name that another figure has, or a side other than `side`."""
    sides = {fold(each) for each in (PARTY, FOES, *(figure.side for figure in rivals)) if each != side}
    if fold(name) in sides:
        raise Refusal(f"{quote(name)} is the name of a side. Pick another name.")
    if any(fold(name) == fold(figure.name) for figure in rivals):
        raise Refusal(f"There is already a figure called {quote(name)} here. Pick another name.")


def make_way(play: Play, names: list[str]) -> None:
    """Rename hidden figures that hold these names, since a refusal or a skipped number would give them away."""
    wanted = {fold(name) for name in names}
    for figure in play.fight.present():
        if figure.hidden and fold(figure.name) in wanted:
            taken = wanted | {fold(each.name) for each in play.fight.figures.values()}
            old, (figure.name,) = figure.name, _numbered(figure.group, 1, taken)
            figure.group = figure.name if figure.group == old else figure.group
            play.notice("edit", f"The hidden {old} is now called {figure.name}.", secret=True)


def make_way_for_one(play: Play, name: str) -> None:
    """A lone figure's name would also cover up a hidden group of that name, so the group is renamed."""
    make_way(play, [name])
    present = play.fight.present()
    if group := [figure for figure in present if figure.hidden and fold(figure.group) == fold(name)]:
        taken, new = {fold(text) for each in present for text in (each.name, each.group)}, group[0].group
        while fold(new) in taken:
            new = f"Other {new}"
        for figure, new_name in zip(group, _numbered(new, len(group), taken), strict=True):
            figure.group, figure.name = new, new_name
        play.notice("edit", f"The hidden group {name} is now called {new}.", secret=True)


def _names(fight: Fight, name: str, count: int, side: str, owner: int | None, hidden: bool) -> tuple[str, list[str]]:
    """The group and the names of new figures. More of an existing group carry on its numbers."""
    rivals = [each for each in fight.present() if hidden or not each.hidden]
    if len(fight.present()) + count > limits.FIGURES:
        raise Refusal(
            f"A fight holds at most {limits.FIGURES} figures. Take some out with ⟦gm remove⟧, or add fewer.", "count"
        )
    if len(fight.figures) + count > limits.FIGURES_EVER:
        raise Refusal(f"At most {limits.FIGURES_EVER:,} figures can pass through one fight. Start a new one.", "count")
    kin = next((each for each in rivals if fold(each.group) == fold(name)), None)
    numbers_on = owner is None and kin is not None and (kin.owner is None or kin.name != kin.group)
    check_name(name, side if owner is None else None, [] if numbers_on else rivals)
    if kin and (owner is not None or kin.side != side):
        raise Refusal(f"{quote(name)} is the name of a group on the side {kin.side}. Pick another name.")
    if kin is None and count == 1:
        return name, [name]
    group = kin.group if kin else name
    taken = {fold(each.name) for each in fight.figures.values() if hidden or not each.hidden}
    return group, _numbered(group, count, taken | {fold(f"{group} 1")} if kin else taken)


def first_of_group(fight: Fight, name: str) -> Figure | None:
    """The first of the GM's figures that came under this name, even if it has since left."""
    kin = [each for each in fight.figures.values() if each.owner is None and fold(each.group) == fold(name)]
    return min(kin, key=lambda each: each.removed, default=None)


def sheet_of(figure: Figure) -> Sheet:
    """What would make another like one of the GM's figures, unhurt."""
    same = {"dex", "strength", "hd", "to_hit", "armor", "shield", "weapon", "kit", "init_bonus", "encumbered", "morale"}
    return Sheet(
        hp=None if figure.hp_rolled or figure.max_guessed else figure.max_hp,
        ac=None if figure.own_ac is None else f"[{figure.own_ac}]",
        **figure.model_dump(include=same),
    )


def _number_first(play: Play, group: str) -> None:
    """A lone Troll becomes Troll 1 once there are more, so that `Troll` names them all."""
    present = play.fight.present()
    members, name = [each for each in present if each.group == group], f"{group} 1"
    first = next((each for each in members if each.name == group and each.owner is None), None)
    if first is None or not any(each is not first and (first.hidden or not each.hidden) for each in members):
        return
    if not any(fold(each.name) == fold(name) for each in present):
        first.name = name
        play.notice("edit", f"{group} is now called {name}.", secret=first.hidden)


def _new_id(fight: Fight, name: str) -> str:
    # Ids reach players inside buttons, where a running number would count the hidden.
    found = token(name)
    while found in fight.figures:
        found = token(found)
    return found


def add(play: Play, sheet: Sheet, armoury: Armoury, owner: int | None = None) -> list[Figure]:
    """Bring in a player's figure, or one or more of the GM's."""
    fight, sheet, monster = play.fight, sheet.checked(), owner is None
    if sheet.name is None:
        raise Refusal("That has no name. Give one in the name option.")
    count, hidden = sheet.count or len(sheet.hp_each or [0]), bool(sheet.hidden)
    if sheet.hp_each and len(sheet.hp_each) != count:
        raise Refusal(f"There are {len(sheet.hp_each)} HP totals for {count} figures. Make the two agree.")
    kin = first_of_group(fight, sheet.name) if monster else None
    usual_side = kin.side if kin and (hidden or not kin.hidden) else FOES if monster else PARTY
    side = side_named(fight, sheet.side or usual_side, hidden=hidden)
    group, names = _names(fight, sheet.name, count, side, owner, hidden)
    if names == [group]:
        make_way_for_one(play, group)
    else:
        make_way(play, [group, *names])

    kit = {take_up(fight, armoury, name): damage for name, damage in sheet.kit.items()}
    weapon = take_up(fight, armoury, sheet.weapon or next(iter(kit), "natural" if monster else "fist"))
    kit = {weapon: None} | kit | ({weapon: sheet.damage} if sheet.damage else {})
    hit_dice = parse_hit_dice(sheet.hd or "1")
    to_hit = to_hit_of(sheet, fight.settings.ac_base)
    rolls_hp = monster and (sheet.hd is not None or fight.settings.attacks == "bot")
    rolls_hp = rolls_hp and not (sheet.hp or sheet.hp_each)
    workload.require_few_dice(rolls_hp * count * workload.dice_in(hit_dice.hp), "Give hp, or add fewer.")
    same = sheet.model_dump(include={"dex", "level", "armor", "shield", "init_bonus", "encumbered"}, exclude_none=True)

    added: list[Figure] = []
    dice: list[Die] = []
    for place, name in enumerate(names):
        hp = sheet.hp_each[place] if sheet.hp_each else sheet.hp
        if rolls_hp:
            rolled, faces = play.roll(f"hp/{name}", hit_dice.hp)
            hp, dice = max(1, rolled.total), dice + faces
        figure = Figure(
            id=_new_id(fight, name),
            name=name,
            group=group,
            side=side,
            owner=owner,
            joined_as=None if monster else name,
            hp_rolled=rolls_hp,
            hidden=hidden,
            strength=sheet.strength or (None if monster else 10),
            hd=hit_dice.text if monster else None,
            hp=hp,
            max_hp=hp,
            own_ac=parse_ac(sheet.ac, fight.settings.ac_base) if sheet.ac else None,
            to_hit=to_hit if to_hit is not None else hit_dice.whole if monster else 0,
            weapon=weapon,
            kit=kit,
            morale=sheet.morale,
            **same,
        )
        fight.figures[figure.id] = figure
        added.append(figure)
    _number_first(play, group)
    play.notice("join", f"Joining the side {side}: {roll_call(added)}.", secret=hidden)
    if dice:
        totals = ", ".join(f"{figure.name} {figure.hp}" for figure in added)
        play.tell(Notice(type="hp", text=f"Hit points on {hit_dice.hp}: {totals}.", dice=dice, secret=True))
    return added


def remove(play: Play, figures: list[Figure]) -> None:
    for figure in figures:
        figure.removed = True
    for lot, hidden in split_hidden(figures):
        play.notice("leave", f"Leaving the fight: {roll_call(lot)}.", secret=hidden)


def reveal(play: Play, figures: list[Figure]) -> list[Figure]:
    hidden = [figure for figure in figures if figure.hidden]
    if not hidden:
        raise Refusal(f"Nobody there is hidden: {roll_call(figures)}. ⟦init status⟧ marks those who are.")
    known = {figure.group for figure in play.fight.figures.values() if not figure.hidden}
    for figure in hidden:
        figure.hidden = False
        # One that was renamed is in disguise, which its group's name would spoil.
        if figure.group not in known and number_in(figure.group, figure.name) is None:
            figure.group = figure.name
    for group in dict.fromkeys(figure.group for figure in hidden):
        _number_first(play, group)
    play.notice("reveal", f"Revealed: {roll_call(hidden)}.")
    return hidden
