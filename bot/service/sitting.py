"""One caller's look at one encounter."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.rules import rounds
from bot.rules.armoury import Armoury
from bot.rules.fight import Fight
from bot.rules.table import Table, Trouble
from bot.service import armouries
from bot.service.context import Caller, Context, Stale
from bot.storage import encounters
from bot.storage.database import Connection
from bot.storage.encounters import Encounter
from bot.text import Refusal, listed, person
from bot.views.fight import FightView, view_fight
from bot.views.lookup import Lookup
from bot.views.replies import Draft, Offer, Receipt
from bot.views.viewer import Viewer

TROUBLES: dict[Trouble, str] = {
    "permissions": "I have lost the permissions to post here, so the fight and its deadline wait. Ask a moderator for "
    "View Channel, Send Messages (in Threads), Embed Links and Attach Files; the owed posts then go out.",
    "locked": "This thread is locked, so I cannot post, and the fight and its deadline wait. Ask a moderator to "
    "unlock it; the owed posts then go out.",
    "gone": "Discord said that this channel was gone, so the fight waits. Any change to it starts it again.",
}


class Sitting:
    def __init__(self, connection: Connection, encounter: Encounter, caller: Caller) -> None:
        self.connection = connection
        self.encounter = encounter
        self.caller = caller

    @property
    def fight(self) -> Fight:
        return self.encounter.fight

    @property
    def table(self) -> Table:
        return self.encounter.table

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.caller.user, gm=self.caller.user in self.table.gms)

    def lookup(self) -> Lookup:
        return Lookup(self.fight, self.viewer)

    def view(self, viewer: Viewer | None = None) -> FightView:
        return view_fight(self.encounter.id, self.fight, self.table, viewer or self.viewer)

    async def armoury(self) -> Armoury:
        """The campaign's weapons and spells, under those that the fight has used."""
        armoury = await armouries.of_guild(self.connection, self.encounter.guild)
        return Armoury(armoury.weapons | self.fight.weapons, armoury.spells | self.fight.spells)

    def draft(self) -> Draft:
        return Draft(self.encounter.id, self.fight.round)

    def require_gm(self) -> None:
        if not self.viewer.gm:
            gms = listed(map(person, self.table.gms), last="or")
            raise Refusal(f"Only the GM can do that. Ask {gms}, or see ⟦init status⟧ for what you can do.")

    def require_posting(self) -> None:
        if self.table.trouble:
            raise Refusal(TROUBLES[self.table.trouble])

    def _next_step(self) -> tuple[str, list[Offer]]:
        fight, viewer, draft = self.fight, self.viewer, self.draft()
        if fight.phase == "ended":
            return "⟦init log⟧ gives the record, and ⟦init start⟧ opens a new fight.", []
        if fight.phase == "setup":
            if viewer.gm:
                return "Add foes with ⟦gm add⟧ or ⟦gm paste⟧, and let players ⟦init join⟧. Then ⟦init begin⟧.", []
            joined = any(viewer.runs(figure) for figure in fight.present())
            return (
                "You will be pinged when the GM begins. ⟦init edit⟧ corrects a stat." if joined else "⟦init join⟧",
                [],
            )
        if fight.stop is not None:
            offers = [Offer("done", draft, fight.stops)] * any(map(viewer.runs, rounds.still_up(fight)))
            if viewer.gm:
                step = "⟦init end⟧, or ⟦init next⟧ for another round." if fight.stop.round_over else "⟦init next⟧"
                return step, [*offers, Offer("continue", draft, fight.stops)]
            return "Make your rolls, then ⟦init done⟧." if offers else "The round is stopped. ⟦init status⟧", offers
        owing = rounds.owing(fight)
        if mine := [figure.group for figure in owing if viewer.runs(figure)]:
            return f"An order for {listed(dict.fromkeys(mine), 5)}: ⟦init declare⟧", [Offer("declare", draft)]
        if viewer.gm:
            players = listed((figure.name for figure in owing), 5)
            return f"Waiting for {players}. ⟦init roll⟧ runs the round now." if owing else "⟦init roll⟧", []
        if any(viewer.runs(figure) for figure in fight.present()):
            return "Wait for the round. Until then ⟦init declare⟧ changes an order.", []
        return "⟦init join⟧ brings in a figure.", []

    def receipt(self, *lines: str, done: bool = True) -> Receipt:
        """An answer that ends with the caller's next step."""
        next_step, offers = self._next_step()
        trouble = [f"⚠️ {TROUBLES[self.table.trouble]}"] if self.table.trouble else []
        return Receipt([*lines, *trouble], next_step, done, offers=offers)


async def find(connection: Connection, caller: Caller, *, lock: bool = False) -> Encounter:
    """The channel's fight, provided that it is the one, and at the point, that the caller means."""
    encounter = await encounters.open_in(connection, caller.channel, lock=lock)
    if caller.encounter is not None and (encounter is None or encounter.id != caller.encounter):
        raise Refusal("That belongs to a fight that has ended. ⟦init log⟧ gives its record.")
    if encounter is None:
        raise Refusal("There is no fight in this channel. A GM opens one with ⟦init start⟧.")
    fight = encounter.fight
    if caller.round not in (None, fight.round):
        was = f"round {caller.round}" if caller.round else "the free action"
        raise Stale(f"That was for {was}. Now: {fight.round_name().lower()}. Use the newest post, or ⟦init status⟧.")
    if caller.stop is not None and (fight.stop is None or caller.stop != fight.stops):
        raise Stale("That stop is over. Use the newest post, or ⟦init status⟧.")
    return encounter


@asynccontextmanager
async def looking(context: Context, caller: Caller) -> AsyncIterator[Sitting]:
    async with context.db.reading() as connection:
        yield Sitting(connection, await find(connection, caller), caller)


def for_draft(caller: Caller, draft: Draft, stop: int | None = None) -> Caller:
    return replace(caller, encounter=draft.encounter, round=draft.round, stop=stop)
