"""Dice that people roll for themselves."""

from bot.dice.keyed import keyed_dice, new_seed
from bot.dice.notation import parse
from bot.rules import limits
from bot.rules.events import Die, Roll
from bot.service.change import Change, transaction
from bot.service.context import Caller, Context
from bot.storage import encounters
from bot.text import Refusal, limited, quote


async def roll(context: Context, caller: Caller, text: str, reason: str | None, *, private: bool) -> tuple[Roll, bool]:
    """The roll, and whether a fight has taken it into its log and its posts."""
    dice = parse(text)
    if not dice.pools:
        raise Refusal(f"{quote(text)} has no dice. Write it like 1d20+2, 4d6kh3 or d%.")
    reason = limited(reason or "", limits.NOTE, "A reason") or None
    faces: list[Die] = []
    async with transaction(context) as (connection, made):
        encounter = await encounters.open_in(connection, caller.channel, lock=True)
        if encounter is None:
            face = context.dice or keyed_dice(new_seed())
            rolled = dice.roll(lambda number, sides: face(f"roll/{number}", sides))
        else:
            made.append(Change(context, connection, encounter, caller))
            rolled, faces = made[0].play.roll(f"roll/{encounter.table.next_roll(private=private)}", str(dice))
        event = Roll(
            expression=str(dice),
            dice=faces,
            faces=rolled.faces,
            dropped=rolled.dropped,
            total=rolled.total,
            reason=reason,
            user=caller.user,
            secret=private,
        )
        for change in made:
            change.play.tell(event)
            change.runs_on = False
            change.record()
    return event, bool(made)
