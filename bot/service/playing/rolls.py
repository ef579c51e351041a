"""People can roll dice for themselves."""

from bot.dice.keyed import keyed_dice, new_seed
from bot.dice.notation import parse
from bot.engine import limits
from bot.engine.commands.rulings import RollDice
from bot.engine.events.deeds import Roll
from bot.service.core.change import Change, transaction
from bot.service.core.context import Caller, Context
from bot.storage import encounters
from bot.text import Refusal, limited, quote


async def roll(context: Context, caller: Caller, text: str, reason: str | None, *, private: bool) -> tuple[Roll, bool]:
    """Give the roll, and say whether a fight has taken it into its log and its posts."""
    dice = parse(text)
    if not dice.pools:
        raise Refusal(f"{quote(text)} has no dice. Write it like 1d20+2, 4d6kh3 or d%.")
    reason = limited(reason or "", limits.NOTE, "A reason") or None
    async with transaction(context) as (connection, made):
        if encounter := await encounters.open_in(connection, caller.channel, lock=True):
            made.append(change := Change(context, connection, encounter, caller))
            events = change.apply(
                RollDice(change.table.next_roll(private=private), caller.user, str(dice), reason, private)
            )
            change.may_advance = False
            change.record()
            return next(event for event in events if isinstance(event, Roll)), True
    face = context.dice or keyed_dice(new_seed())
    rolled = dice.roll(lambda number, sides: face(f"roll/{number}", sides))
    return Roll(caller.user, str(dice), rolled.faces, rolled.dropped, rolled.total, reason, private), False
