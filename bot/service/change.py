"""The unit of work. One transaction holds the new state, its events, its timer and the post that it owes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Literal

from bot.dice.keyed import keyed_dice
from bot.rules import rounds
from bot.rules.events import Deed, Event, Initiative, Morale, Notice, Save, Surprise, Wait
from bot.rules.fight import Play
from bot.rules.figure import Figure
from bot.rules.names import round_in_words
from bot.rules.roster import roll_call
from bot.rules.rulesets import dump_fight
from bot.service.context import Caller, Context, News, Repeat, exact_time
from bot.service.sitting import Sitting, find
from bot.storage import encounters, outbox, timers
from bot.storage.database import Connection, Duplicate
from bot.storage.encounters import Encounter, Label, Step
from bot.text import NOBODY, Refusal
from bot.views.replies import Receipt


def _posted(event: Event) -> bool:
    return not event.secret and not (isinstance(event, Notice) and event.quiet)


def _kept_from_channel(event: Event) -> bool:
    if isinstance(event, Deed):
        return event.secret or event.unseen
    private = isinstance(event, Surprise | Save | Morale) or (isinstance(event, Initiative) and bool(event.roller))
    return event.secret and (private or (isinstance(event, Notice) and event.type == "edit" and not event.detail))


# A wait that seems to have opened later than this has seen the clock set back.
_LONGEST_QUEUE = 60


class Change(Sitting):
    def __init__(self, context: Context, connection: Connection, encounter: Encounter, caller: Caller) -> None:
        super().__init__(connection, encounter, caller)
        self.play = Play(encounter.fight, context.dice or keyed_dice(encounter.seed))
        self.steps: list[Step] = []
        self.runs_on = True  # Whether the fight may go on by itself after this change.
        self._crossing_seconds = context.crossing_seconds
        self._wait = self.wait
        self._went_on: str | None = None
        self._timer = encounter.table.next_timer
        self._people = len(encounter.table.people)
        self.involve(caller.user)
        if caller.interaction and self.table.trouble == "gone":
            self.table.trouble = None  # A command has come from the channel, so it is there after all.

    @property
    def wait(self) -> tuple[str, int, int]:
        return self.fight.phase, self.fight.round, self.fight.stops

    def require_seen(self) -> None:
        """Refuse a command that was meant for the wait before this one. A button says which it was for."""
        table, caller = self.table, self.caller
        if table.opened_at is None or caller.round is not None:
            return
        seen_after = 0 if caller.user == table.opened_by else self._crossing_seconds
        if -_LONGEST_QUEUE < caller.sent - table.opened_at < seen_after:
            name = round_in_words(self.fight.round)
            now = f"has come to a stop in {name}" if self.fight.stop else f"is now taking orders for {name}"
            raise Refusal(
                f"The fight moved on just as you sent that, and {now}. Nothing was done. "
                "Read the newest post, and send it again if you still mean it."
            )

    def involve(self, user: int) -> None:
        if user != NOBODY and user not in self.table.people:
            self.table.people.append(user)

    def record(self, label: Label | None = None) -> None:
        """Close a step. One with a label can be undone."""
        rounds.tidy(self.play)
        encounter, before = self.encounter, self.encounter.stored
        encounter.version, encounter.stored = encounter.version + 1, dump_fight(self.fight)
        undoable = label is not None and label.order is None
        self.steps.append(
            Step(encounter.version, label or Label(text=""), self.play.events, before if undoable else None)
        )
        if label:
            self.table.set_off = False
        self.play.events = []

    def record_about(self, what: str, figures: list[Figure]) -> None:
        """Close a step that concerns some figures. An undo names them only if none is hidden."""
        self.record(Label(text=f"{what} {roll_call(figures)}", public=not any(each.hidden for each in figures)))

    def record_order(self, what: str, kind: Literal["round", "standing", "cover"], figures: list[Figure]) -> None:
        """A GM's order is undone like any other change. A player's is passed over."""
        owners = list(dict.fromkeys(figure.owner for figure in figures if figure.owner))
        public = kind != "standing" and all(figure.owner is not None for figure in figures)
        label = Label(text=f"{what} {roll_call(figures)}", public=public, pings=owners)
        if not self.viewer.gm:
            label.order, label.figures = kind, [figure.id for figure in figures]
        self.record(label)

    def set_off(self) -> None:
        """Let the round roll if nobody is left to wait for. Only an order or a player's going does this."""
        self.table.set_off = True

    @property
    def would_roll(self) -> bool:
        return self.fight.settings.auto_roll and rounds.ready(self.fight, self.table.gms)

    def roll(self) -> None:
        name = round_in_words(self.fight.round)
        self.table.held_round = None
        rounds.roll(self.play)
        self.record(Label(text=f"the roll of {name}", rolled=True))

    def go_on(self) -> None:
        self.table.held_round = None
        rounds.go_on(self.play)
        self.record(Label(text="the last Continue"))

    def _run_on(self) -> None:
        fight, table = self.fight, self.table
        if table.halted or table.holds(fight) or not self.runs_on:
            return
        set_off, table.set_off = table.set_off, False
        if set_off and self.would_roll:
            self._went_on = f"That was the last order: {round_in_words(fight.round)} is rolled."
            self.roll()
        elif rounds.turns_taken(fight):
            self._went_on = "Everyone is done, so the round goes on."
            self.go_on()

    def _call_gm(self) -> None:
        """Ping the GM when the wait has passed to them with no post to say so."""
        table, events = self.table, self.steps[-1].events if self.steps else None
        awaited, table.awaits_gm = table.awaits_gm, rounds.awaits_gm(self.fight, table.gms)
        if awaited or not table.awaits_gm or events is None or self.viewer.gm or table.paused:
            return
        if not any(isinstance(event, Wait) for event in events):
            text = f"{self.fight.round_name()} is now waiting for the GM."
            events.append(Notice(type="reminder", round=self.fight.round, text=text, pings=table.gms))

    async def save(self) -> News:
        encounter, caller, connection = self.encounter, self.caller, self.connection
        self._run_on()
        self._call_gm()
        self.table.follow(self.fight, caller.now)
        if self.wait != self._wait:
            self.table.opened_at, self.table.opened_by = None if self._wait[0] == "setup" else exact_time(), caller.user
        encounter.version += not self.steps
        await encounters.save(connection, encounter, self.steps, caller.interaction, caller.user, caller.now)
        if newcomers := self.table.people[self._people :]:
            await encounters.add_people(connection, encounter.id, newcomers)
        if posted := [event for step in self.steps for event in step.events if _posted(event)]:
            await outbox.owe(connection, encounter, posted, caller.user, caller.now)
        if timer_moved := self.table.next_timer != self._timer:
            await timers.put(connection, "encounter", encounter.id, encounter.guild, self.table.next_timer)
        return News(encounter.guild, encounter.channel, posts=bool(posted), timers=timer_moved)

    def receipt(self, *lines: str, done: bool = True) -> Receipt:
        """For once the change is committed. A GM is also shown what the channel is not."""
        receipt = super().receipt(*lines, *filter(None, [self._went_on]), done=done)
        if not self.viewer.gm:
            return receipt
        return replace(
            receipt, secrets=[each for step in self.steps for each in step.events if _kept_from_channel(each)]
        )


@asynccontextmanager
async def transaction(context: Context) -> AsyncIterator[tuple[Connection, list[Change]]]:
    """Saves each change that is put in the list. Delivery hears of them only once they are committed."""
    made: list[Change] = []
    try:
        async with context.db.writing() as connection:
            yield connection, made
            news = [await change.save() for change in made]
    except Duplicate:
        raise Repeat from None
    context.news += news


@asynccontextmanager
async def changing(context: Context, caller: Caller, *, gm: bool = False) -> AsyncIterator[Change]:
    async with transaction(context) as (connection, made):
        made.append(Change(context, connection, await find(connection, caller, lock=True), caller))
        if gm:
            made[0].require_gm()
        yield made[0]
