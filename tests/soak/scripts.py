"""The commands of a fight. None depends on the dice, so a replay can give the very same ones."""

from dataclasses import dataclass, field

GM = 1000
DEADLINE = "gm deadline"
_FOES = ("Goblin", "Orc", "Gnoll", "Kobold", "Bandit", "Ghoul")
_PATTER = "with a long speech about the wrongs of the realm, "


@dataclass
class Command:
    user: int
    name: str
    options: dict
    answer: str | None = None  # None if it took more than one delivery, since the first may have done the work.
    opens_wait: bool = False  # A new round is open after it, or after the deadline that it sets.
    run: range | None = None  # The rounds that it rolls in a row, the first by being the last order.


@dataclass
class Fight:
    name: str
    commands: list = field(default_factory=list)
    log: dict | None = None  # The GM's copy, once the fight is over.

    def add(self, user, command, /, **options):
        self.commands.append(Command(user, command, options))


def write_fight(rng, name, rules, *, large):
    """A large fight's rounds fill several messages."""
    fight = Fight(name)
    players = {GM + number: f"Hero {letter}" for number, letter in enumerate("ABCDEFGH"[: 8 if large else 2], 1)}
    foes, auto_roll = _FOES[: 6 if large else 1], rng.random() < 0.5
    fight.add(GM, "init start", name=name, rules=rules, auto_roll=auto_roll)
    # With a player marked away, a round would roll before all its orders were given.
    fight.add(GM, "gm settings", away_after=0)
    for user, hero in players.items():
        fight.add(user, "init join", name=hero, hp=900, weapon="long sword", dex=rng.randint(6, 18))
    for foe in foes:
        fight.add(GM, "gm add", name=foe, count=6 if large else 2, hp=200, hd="1")
    fight.add(GM, "init begin", surprised="none")
    fight.commands[-1].opens_wait = True
    number = 1
    for _ in range(rng.randint(3, 6)):
        # Two posts in a row that read the same, which a look in the channel must not take for one.
        for _ in range(2 * (rng.random() < 0.3)):
            fight.add(GM, "gm nudge")
        if rng.random() < 0.4:
            fight.add(GM, "gm hp", who=rng.choice(list(players.values())), change="-1d6")
            if rng.random() < 0.4:
                fight.add(GM, "gm undo")
        orders = [(user, hero, f"{rng.choice(foes)} 1") for user, hero in players.items()]
        if absent := rng.random() < 0.4:
            del orders[rng.randrange(len(orders))]
        rounds = rng.randint(3, 5) if auto_roll and not absent and rng.random() < 0.7 else 1
        orders += [(GM, foe, rng.choice(list(players.values()))) for foe in foes]
        for user, who, target in rng.sample(orders, len(orders)):
            note = f"{_PATTER * 9 * large}order {len(fight.commands)}"
            fight.add(user, "init declare", who=who, action="attack", target=target, note=note, rounds=rounds)
        if absent:
            # Set last, so that the same orders are in when it falls, however long the bot is down.
            fight.add(GM, DEADLINE, time=f"{rng.randint(1, 2)}s", every_round=False)
        elif not auto_roll:
            fight.add(GM, "init roll")
        fight.commands[-1].opens_wait = True
        fight.commands[-1].run = range(number, number + rounds) if rounds > 1 else None
        number += rounds
    return fight
