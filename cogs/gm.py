"""`/gm` handles the GM's figures, rulings and clock."""

from typing import Any

import discord
from discord import Interaction, app_commands

from bot.engine.commands.edit import SetField
from bot.engine.commands.sheet import Sheet
from bot.odds.questions import Question
from bot.rulesets.registry import SETTINGS
from bot.service.core.context import Caller, Context
from bot.service.playing import clock, field, figures, gm, monsters, party, undo
from bot.text import Refusal
from bot.views.replies import Receipt
from cogs import forms, paste
from cogs.odds import ABOUT, ask
from cogs.options import MONSTER_STATS, WEAPON_NUMBERS, given, options
from cogs.responder import AnsweringGroup

FIELD: dict[str, Any] = {
    "distance": "Feet between the lines. At first 0: they have met",
    "width": "How many of a side can stand in its line. At first any number, as with 300",
    "off": "Clear the field, so that everyone can reach everyone",
}


async def download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except discord.HTTPException:
        raise Refusal("Discord would not give me that file. Attach it again.") from None


async def _import(context: Context, caller: Caller, file: discord.Attachment) -> Receipt:
    await monsters.may_import(context, caller, file.size)
    return await monsters.import_roster(context, caller, file.filename, await download(file))


def _person(user: discord.User) -> int:
    if user.bot:
        raise Refusal("That is a bot, and cannot play. Pick a person.")
    return user.id


async def _assign(context: Context, caller: Caller, who: str, player: discord.User | None) -> Receipt:
    return await figures.assign(context, caller, who, _person(player) if player else None)


async def name_caller(context: Context, caller: Caller, player: discord.User | None) -> Receipt:
    return await party.name_caller(context, caller, _person(player) if player else None)


async def _share(context: Context, caller: Caller, user: discord.User, *, remove: bool) -> Receipt:
    return await gm.share(context, caller, _person(user), remove=remove)


class Gm(AnsweringGroup, group_name="gm", group_description="The GM's commands"):
    @app_commands.command(description="Add monsters: standard ones, your own, or something from your bestiary")
    @options(
        {"name": "monster", "like": "monster"},
        MONSTER_STATS,
        name="Its name. A standard one, such as Ghoul, needs no stats",
        like="A standard monster whose stats it has, but for those that you give",
        hp="Hit points of each. Default: rolled",
    )
    async def add(self, interaction: Interaction, name: str, *, like: str | None = None, **stats: Any) -> None:
        await self.answer(interaction, monsters.add, Sheet(name=name, **stats), like)

    @app_commands.command(description="Add monsters from a book's stat line")
    @options(
        stats=("name", "count", "side", "hidden"),
        line="Such as Orc: AC 6, HD 1, Att 1 × spear (1d6). Leave it out for a form that takes several",
        name="In place of the line's name",
    )
    async def paste(self, interaction: Interaction, line: str | None = None, **stats: Any) -> None:
        if line is None:
            await forms.show(interaction, paste.form(Sheet(**stats)))
        else:
            await self.answer(interaction, monsters.paste, line, Sheet(**stats))

    @app_commands.command(name="import", description="Add monsters from a spreadsheet")
    @options(file="A CSV or xlsx file, with a figure or group on each row")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        await self.answer(interaction, _import, file)

    @app_commands.command(description="Give the fight a front line, a width and a distance")
    @options(**FIELD)
    async def field(
        self, interaction: Interaction, distance: int | None = None, width: int | None = None, off: bool = False
    ) -> None:
        await self.answer(interaction, field.set_field, SetField(distance, width, off))

    @app_commands.command(description="Wound, heal, or set hit points")
    @options(change="-3, +1d6 or =5")
    async def hp(self, interaction: Interaction, who: str, change: str) -> None:
        await self.answer(interaction, gm.hp, who, change)

    @app_commands.command(description="Disturb a caster without a hit")
    @options()
    async def jostle(self, interaction: Interaction, who: str) -> None:
        await self.answer(interaction, gm.jostle, who)

    @app_commands.command(description="Take figures out of the fight")
    @options()
    async def remove(self, interaction: Interaction, who: str) -> None:
        await self.answer(interaction, figures.remove, who, gm=True)

    @app_commands.command(description="Show hidden figures to the players")
    @options({"who": "hidden"})
    async def reveal(self, interaction: Interaction, who: str) -> None:
        await self.answer(interaction, figures.reveal, who)

    @app_commands.command(description="Put a condition on figures, or lift one")
    @options(
        {"name": "condition"},
        others={
            "to_hit": (int, "Added to its hit rolls"),
            "ac": (int, "Positive is harder to hit"),
            "initiative": (int, "Positive is faster"),
            "damage": (int, "Added to its blows' damage"),
            "saves": (int, "Added to its saves"),
            "least_ac": (int, "Its ascending AC is at least this"),
            "hp_a_round": (int, "Gained at each round's end. Negative is lost"),
        },
        name="Such as asleep, held, fled or blessed",
        rounds="How many, counting this one. Default: until lifted",
        can_act="Default: no for asleep, held, fled and the like",
        lift="Take the condition off",
    )
    async def condition(
        self,
        interaction: Interaction,
        who: str,
        name: str,
        rounds: int | None = None,
        can_act: bool | None = None,
        *,
        lift: bool = False,
        **numbers: Any,
    ) -> None:
        if lift:
            await self.answer(interaction, gm.lift, who, name)
        else:
            await self.answer(interaction, gm.condition, who, name, rounds, can_act, given(**numbers))

    @app_commands.command(description="Apply damage, healing or a condition now, with saves")
    @options(level="For amounts that go by level. Default: 1")
    async def effect(self, interaction: Interaction, who: str, effect: str, level: int = 1) -> None:
        await self.answer(interaction, gm.effect, who, effect, level)

    @app_commands.command(description="Rule on an order before the roll, so that it will not stop the round")
    @options(
        who="Whose order",
        effect="What it does: 1d6, save breath negates. Or none",
        target="Whom it takes. Default: those that the order names",
    )
    async def rule(self, interaction: Interaction, who: str, effect: str, target: str | None = None) -> None:
        await self.answer(interaction, gm.rule_on, who, effect, target)

    @app_commands.command(description="Add or change a weapon, for this fight alone")
    @options({"name": "weapon"}, others=WEAPON_NUMBERS, name="A new weapon, or one to change")
    async def weapon(self, interaction: Interaction, name: str, **numbers: Any) -> None:
        await self.answer(interaction, gm.weapon, name, given(**numbers))

    @app_commands.command(description="Roll saving throws")
    @options(
        {"against": "save"},
        against="A kind of save, such as poison, or the number needed on a d20",
        dodge="It needs a jump or a wriggle, so encumbrance may count",
    )
    async def save(
        self, interaction: Interaction, who: str, against: str, dodge: bool = False, modifier: int = 0
    ) -> None:
        await self.answer(interaction, gm.save, who, against, modifier, dodge=dodge)

    @app_commands.command(description="Roll 2d6 for morale")
    @options(score="Default: the group's own, if it has one")
    async def morale(self, interaction: Interaction, who: str, score: int | None = None, modifier: int = 0) -> None:
        await self.answer(interaction, gm.morale, who, score, modifier)

    @app_commands.command(description="Take back the last change")
    async def undo(self, interaction: Interaction) -> None:
        await self.answer(interaction, undo.undo)

    @app_commands.command(description="Show or change this fight's house rules")
    @options(settings=SETTINGS)
    async def settings(self, interaction: Interaction, **settings: Any) -> None:
        await self.answer(interaction, gm.settings, given(**settings))

    @app_commands.command(description="Move or clear the deadline")
    @options(time="From now: 12h, 1d 12h, or none", every_round="Use it for later rounds too")
    async def deadline(self, interaction: Interaction, time: str, every_round: bool | None = None) -> None:
        await self.answer(interaction, clock.deadline, time, every_round=every_round)

    @app_commands.command(description="Ping the players who are being waited for")
    async def nudge(self, interaction: Interaction) -> None:
        await self.answer(interaction, clock.nudge)

    @app_commands.command(description="Stop the clock")
    async def pause(self, interaction: Interaction) -> None:
        await self.answer(interaction, clock.pause, paused=True)

    @app_commands.command(description="Start the clock again")
    async def resume(self, interaction: Interaction) -> None:
        await self.answer(interaction, clock.pause, paused=False)

    @app_commands.command(description="Rest the party: restore its spells, end its conditions and heal it")
    @options(hp="How much each heals: 3, 1d3. Default: everything", who="Default: the whole party")
    async def rest(self, interaction: Interaction, hp: str | None = None, who: str | None = None) -> None:
        await self.answer(interaction, party.rest, who, hp)

    @app_commands.command(description="Hand figures to a player, or take them yourself")
    @options(player="Leave it out to hand them to the GM")
    async def assign(self, interaction: Interaction, who: str, player: discord.User | None = None) -> None:
        await self.answer(interaction, _assign, who, player)

    @app_commands.command(description="Add a co-GM, who sees every secret")
    @options(user="Who", remove="Take them off instead")
    async def share(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        await self.answer(interaction, _share, user, remove=remove)

    @app_commands.command(description="With Manage Server: become this fight's GM, in public")
    async def takeover(self, interaction: Interaction) -> None:
        await self.answer(interaction, gm.takeover)

    @app_commands.command(description="See how deadly this fight is, by playing it many times")
    @options({"target": None}, **ABOUT)
    async def odds(
        self,
        interaction: Interaction,
        fights: int | None = None,
        who: str | None = None,
        count: int | None = None,
        target: int | None = None,
    ) -> None:
        await self.answer(interaction, ask, self.answer.markup, Question(fights, who, count, target))
