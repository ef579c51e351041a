"""`/campaign`: a server's defaults, weapons and spells."""

from typing import Any

import discord
from discord import Interaction, app_commands

from bot.rulesets.registry import RULE_SETS, SETTINGS
from bot.service import campaign
from cogs.options import given, options
from cogs.responder import AnsweringGroup


class _ChannelId(app_commands.Transformer):
    """Only the id is needed, so a channel that is not in the cache will do."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType[kind] for kind in ("text", "news", "voice", "forum")]

    async def transform(self, interaction: Interaction, value: app_commands.AppCommandChannel) -> int:
        return value.id


@app_commands.default_permissions(manage_guild=True)
class Campaign(AnsweringGroup, group_name="campaign", group_description="This server's defaults, weapons and spells"):
    @app_commands.command(description="Show or change what new fights start with")
    @options(
        settings=SETTINGS,
        choices={"rules": list(RULE_SETS), "reset": ["all", "rules", "deadline", "gm_role", *SETTINGS]},
        channel="Only for this channel or forum, and its threads. Default: the server",
        gm_role="Only this role may start fights",
        reset="Stop setting this here",
    )
    async def settings(
        self,
        interaction: Interaction,
        channel: app_commands.Transform[int | None, _ChannelId] = None,
        rules: str | None = None,
        deadline: str | None = None,
        gm_role: discord.Role | None = None,
        *,
        reset: str | None = None,
        **settings: Any,
    ) -> None:
        choices = given(rules=rules, deadline=deadline, **settings)
        if gm_role:
            choices["gm_role"] = None if gm_role.is_default() else gm_role.id
        await self.answer(interaction, campaign.settings, channel, choices, reset)

    @app_commands.command(description="Add, change or remove a weapon")
    @options(
        {"name": "weapon"},
        name="A new weapon, or one to change",
        damage="Such as 1d8 or 2-7",
        speed="Speed factor, 1 to 20",
        length="In feet. None: it cannot strike in melee",
        rate_of_fire="Shots a round, 1 to 3, or 0",
        small="Weirth: −1 to initiative",
        long="Weirth: a long thrusting weapon, −1",
        two_handed="Weirth: +1 to initiative",
        heavy="Weirth: every other round without STR 15",
        remove="Take it out of the campaign",
    )
    async def weapon(
        self,
        interaction: Interaction,
        name: str,
        damage: str | None = None,
        speed: int | None = None,
        length: float | None = None,
        rate_of_fire: int | None = None,
        small: bool | None = None,
        long: bool | None = None,
        two_handed: bool | None = None,
        heavy: bool | None = None,
        remove: bool = False,
    ) -> None:
        stats = given(damage=damage, speed=speed, length=length, rate_of_fire=rate_of_fire)
        stats |= given(small=small, long=long, two_handed=two_handed, heavy=heavy)
        await self.answer(interaction, campaign.weapon, name, stats, remove=remove)

    @app_commands.command(description="Add, change or remove a spell")
    @options(
        {"name": "spell"},
        name="A new spell, or one to change",
        casting_time="In segments",
        remove="Take it out of the campaign",
    )
    async def spell(
        self, interaction: Interaction, name: str, casting_time: int | None = None, remove: bool = False
    ) -> None:
        await self.answer(interaction, campaign.spell, name, casting_time, remove=remove)
