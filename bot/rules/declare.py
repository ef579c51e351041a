"""Giving orders."""

from bot.rules import workload
from bot.rules.armoury import FEND_LENGTH, Weapon
from bot.rules.fight import Fight
from bot.rules.figure import Figure
from bot.rules.orders import ARMED, MISSILE, STRIKING, Action, Order, Ref
from bot.text import Refusal, counted, listed

VERBS: dict[Action, str] = {
    "attack": "attacks",
    "fend": "fends",
    "shoot": "shoots at",
    "aim": "aims at",
    "grapple": "grapples",
    "cast": "casts",
    "move": "moves",
    "withdraw": "withdraws",
    "hold": "holds",
    "other": "acts",
}
_TOWARD: dict[Action, str] = {"cast": "on", "move": "toward", "withdraw": "from", "hold": "watching", "other": "on"}


def require_orders_open(fight: Fight) -> None:
    if fight.phase == "setup":
        raise Refusal("The fight has not begun. The GM opens it with ⟦init begin⟧.")
    if fight.phase != "orders":
        raise Refusal("This round is already rolled, and is stopped. It goes on with the GM's ⟦init next⟧.")


def why_not(fight: Fight, figure: Figure) -> str | None:
    """Why a figure takes no order this round."""
    return figure.absence or ("is surprised" if fight.surprised(figure) else None)


def _check_weapon(figure: Figure, action: Action, weapon: Weapon) -> None:
    other = "Name another in the weapon option."
    if action in MISSILE and not weapon.rate_of_fire:
        raise Refusal(f"{figure.name}'s {weapon.name} cannot be shot or thrown. {other}")
    if action == "attack" and weapon.length is None:
        raise Refusal(f"{figure.name}'s {weapon.name} is no melee weapon. Shoot with it, or name another weapon.")
    if action == "fend" and not weapon.fends:
        length = "has no reach" if not weapon.length else f"is {weapon.length:g} ft"
        raise Refusal(
            f"{figure.name}'s {weapon.name} {length}, and fending needs a weapon more than {FEND_LENGTH} feet long. "
            f"{other}"
        )


def check(fight: Fight, figure: Figure, order: Order) -> None:
    _check_weapon(figure, order.action, fight.weapon_of(figure, order))
    fight.check(figure, order)


def allowed(fight: Fight, figure: Figure, order: Order) -> bool:
    try:
        check(fight, figure, order)
    except Refusal:
        return False
    return True


def _fended(fight: Fight, figure: Figure, order: Order, pools: list[list[Figure]]) -> list[Figure]:
    limit = fight.fend_limit(figure)
    singles = {ref.key for ref in order.named if ref.kind == "figure"}
    if limit is not None and len(singles) > limit:
        raise Refusal(
            f"{figure.name} can fend {counted(limit, 'foe')}, one for every two levels or hit dice, "
            f"and that names {len(singles)}. Name fewer."
        )
    room = len(fight.figures) if limit is None else limit - len(singles)
    foes: dict[str, Figure] = {}
    for foe in (each for pool in pools for each in pool):
        if foe.id in singles or (room > 0 and foe.id not in foes):
            room -= foe.id not in singles
            foes[foe.id] = foe
    # The hidden come last, so that the numbers in the others' dice keys do not count them.
    return sorted(foes.values(), key=lambda foe: foe.hidden)


class Aim:
    """Turns the names in an order into figures. One serves a whole group, so that each name is looked up once."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self._standing: dict[Ref, list[Figure]] = {}

    def standing(self, ref: Ref) -> list[Figure]:
        if ref not in self._standing:
            self._standing[ref] = [each for each in self.fight.members(ref) if each.standing]
        return self._standing[ref]

    def targets(self, figure: Figure, order: Order) -> list[str]:
        if order.action not in STRIKING or self.fight.is_volley(order.action):
            return []
        # A figure named in a standing order may have fallen since; it is redirected from at its moment.
        named = (self.fight.members(ref) if ref.kind == "figure" else self.standing(ref) for ref in order.named)
        pools = [[each for each in pool if each is not figure] for pool in named]
        if order.action == "fend":
            return [foe.id for foe in _fended(self.fight, figure, order, pools)]
        foes = list({each.id: None for pool in pools for each in pool})
        return [foes[order.place % len(foes)]] if foes else []


def _check_named(aim: Aim, figures: list[Figure], order: Order) -> None:
    fight, action = aim.fight, order.action
    if action in STRIKING and not order.named:
        raise Refusal(f"An order to {action} needs a target. Name one, or press Declare and pick one.")
    if action == "other" and not order.note:
        raise Refusal("Say what the figure does in the note option, so that the GM can rule on it.")
    for ref in order.named:
        members = [] if aim.standing(ref) else fight.members(ref)
        may_be_down = action in ("cast", "other") and not all(each.fled or each.removed for each in members)
        if not aim.standing(ref) and not may_be_down:
            gone = f"{members[0].name} {members[0].absence}" if ref.kind == "figure" else f"None of {ref.key} stands"
            raise Refusal(f"{gone}. Name someone who is standing: ⟦init status⟧ shows who is.")
    if fight.is_volley(action):
        if len(order.named) > 1:
            raise Refusal("A volley goes into one group or side. Name just one.")
        if aim.standing(order.named[0])[0].hidden:
            raise Refusal("No volley picks a hidden figure. Aim at it, or bring it out with ⟦gm reveal⟧.")
    elif action in STRIKING and action != "fend" and len(order.named) > 1 and len(figures) == 1:
        raise Refusal(f"{figures[0].name} can {action} only one figure in a round. Name just one.")


def _prepared(fight: Fight, figures: list[Figure], order: Order, first_place: int = 0) -> list[tuple[Figure, Order]]:
    for figure in figures:
        _check_weapon(figure, order.action, fight.weapon_of(figure, order))
    aim = Aim(fight)
    _check_named(aim, figures, order)
    prepared = []
    for place, figure in enumerate(figures, first_place):
        own = order.model_copy(update={"place": place})
        own.targets = aim.targets(figure, own)
        if order.action in STRIKING and not own.targets and not fight.is_volley(order.action):
            raise Refusal(f"{figure.name} cannot be its own target. Name someone else.")
        prepared.append((figure, own))
    return prepared


def ready_to_act(fight: Fight, figures: list[Figure]) -> list[Figure]:
    """Those of `figures` that take an order now, so that a group can be ordered whatever befell some of it."""
    require_orders_open(fight)
    ready = [figure for figure in figures if why_not(fight, figure) is None]
    if not ready:
        raise Refusal(
            f"{figures[0].name} {why_not(fight, figures[0])}, and takes no order now. "
            "⟦init status⟧ shows who is being waited for."
        )
    return ready


def give(fight: Fight, figures: list[Figure], order: Order) -> list[Figure]:
    ready = ready_to_act(fight, figures)
    with workload.limited(fight, ready):
        for figure, own in _prepared(fight, ready, order):
            fight.check(figure, own)
            fight.orders[figure.id] = own
    return ready


def carried_over(fight: Fight, figure: Figure, order: Order) -> Order | None:
    """An order from before an undo, if its player could give it in the fight as it now is."""
    named = [fight.figures.get(ref.key) for ref in order.named if ref.kind == "figure"]
    if not all(each and not each.hidden for each in named):
        return None
    try:
        ((_, own),) = _prepared(fight, [figure], order, order.place)
    except Refusal:
        return None
    return own


def set_standing(fight: Fight, figures: list[Figure], order: Order) -> None:
    if order.action == "cast":
        raise Refusal("A standing order never spends a spell. Choose another action, such as aim or hold.")
    with workload.limited(fight, figures):
        for figure, own in _prepared(fight, figures, order):
            figure.standing_order = own.model_copy(update={"targets": []})


def volley_group(fight: Fight, order: Order) -> list[Figure]:
    """The group or side that a volley names, the fallen too. One figure means its group."""
    (ref,) = order.named
    if ref.kind != "figure":
        return fight.members(ref)
    named = fight.figures[ref.key]
    return [each for each in fight.members(Ref(kind="group", key=named.group)) if each.side == named.side]


def arc_core(fight: Fight, order: Order) -> list[Figure]:
    """The standing figures that a volley goes into. A volley never chooses, so a group of one is its whole side."""
    group = volley_group(fight, order)
    standing = [each for each in group if each.standing]
    if len(standing) > 1 or not group:
        return standing
    return [each for each in fight.members(Ref(kind="side", key=(standing or group)[0].side)) if each.standing]


def still_allowed(fight: Fight, figure: Figure, order: Order) -> bool:
    limit = fight.fend_limit(figure) if order.action == "fend" else None
    return allowed(fight, figure, order) and (limit is None or len(order.targets) <= limit)


def drop_forbidden(fight: Fight, figures: list[Figure]) -> list[str]:
    """Take back orders that changed stats no longer allow, and say so."""
    if fight.phase != "orders":
        return []
    ordered = [figure for figure in figures if figure.id in fight.orders]
    dropped = [figure for figure in ordered if not still_allowed(fight, figure, fight.orders[figure.id])]
    for figure in dropped:
        del fight.orders[figure.id]
    names = listed(figure.name for figure in dropped)
    return [f"The order for {names} is no longer allowed. Give a new one with ⟦init declare⟧."] if dropped else []


def target_names(fight: Fight, order: Order, *, hidden_too: bool = False) -> list[str]:
    """The names of an order's targets; a volley's is its group or side."""
    if fight.is_volley(order.action) and order.named[0].kind != "side":
        core = arc_core(fight, order)
        if len({each.group for each in core}) > 1:
            return [core[0].side]
    names = []
    for ref in [Ref(kind="figure", key=each) for each in order.targets] or order.named:
        figure = fight.figures[ref.key] if ref.kind == "figure" else None
        if figure is None:
            names.append(ref.key)
        elif hidden_too or not figure.hidden:
            names.append(figure.group if fight.is_volley(order.action) else figure.name)
    return names


def phrase(action: Action, targets: list[str], spell: str | None = None) -> str:
    """`attacks Orc`, or `casts Web on Orc`."""
    verb = VERBS[action] if targets else VERBS[action].removesuffix(" at")
    what = (spell or "a spell") if action == "cast" else None
    return " ".join(filter(None, (verb, what, _TOWARD.get(action) if targets else None, listed(targets, 6))))


def describe(fight: Fight, figure: Figure, order: Order) -> str:
    """An order in words, for the GM and for its figure's player."""
    text = phrase(order.action, target_names(fight, order, hidden_too=figure.owner is None), order.spell)
    if order.action in ARMED or order.weapon:
        text += f" ({fight.weapon_of(figure, order).name})"
    return f"{text}: “{order.note}”" if order.note else text


def _allies(fight: Fight, figure: Figure, order: Order) -> list[str]:
    targets = fight.by_ids(order.targets) or [each for ref in order.named for each in fight.members(ref)]
    seen = (each for each in targets if not each.removed and (figure.owner is None or not each.hidden))
    return [each.name for each in seen if each.side == figure.side and each is not figure]


def strikes_ally(fight: Fight, figure: Figure, order: Order) -> bool:
    return order.action in STRIKING and bool(_allies(fight, figure, order))


def allies_named(fight: Fight, figure: Figure, order: Order) -> list[str]:
    """Say which targets are allies: as a warning, when the order is a blow."""
    allies = _allies(fight, figure, order)
    if not allies:
        return []
    sign = "⚠️ " * (order.action in STRIKING)
    return [f"{sign}{listed(allies)} {'is an ally' if len(allies) == 1 else 'are allies'}."]


def warnings(fight: Fight, figure: Figure, order: Order) -> list[str]:
    # The advice on a volley names the friends in its arc.
    return ([] if fight.is_volley(order.action) else allies_named(fight, figure, order)) + fight.advise(figure, order)
