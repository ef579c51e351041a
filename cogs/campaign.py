"""`/campaign` keeps a server's defaults, weapons, spells and items."""

from typing import Any

import discord
from discord import Interaction, app_commands

from bot.rulesets.registry import RULE_SETS, SETTINGS
from bot.service.saved import campaign
from cogs.options import WEAPON_NUMBERS, given, options
from cogs.responder import AnsweringGroup

_REMOVE = "Take it out of the campaign"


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
class Campaign(
    AnsweringGroup, group_name="campaign", group_description="This server's defaults, weapons, spells and items"
):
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
    @options({"name": "weapon"}, others=WEAPON_NUMBERS, name="A new weapon, or one to change", remove=_REMOVE)
    async def weapon(self, interaction: Interaction, name: str, *, remove: bool = False, **numbers: Any) -> None:
        await self.answer(interaction, campaign.weapon, name, given(**numbers), remove=remove)

    @app_commands.command(description="Add, change or remove a spell")
    @options(
        {"name": "spell"},
        name="A new spell, or one to change",
        casting_time="In segments",
        effect="Such as: 1d6 per level fire, save spells half, up to 6. With none, the GM rules on it",
        remove=_REMOVE,
    )
    async def spell(
        self,
        interaction: Interaction,
        name: str,
        casting_time: int | None = None,
        effect: str | None = None,
        remove: bool = False,
    ) -> None:
        await self.answer(interaction, campaign.spell, name, casting_time, effect, remove=remove)

    @app_commands.command(description="Add, change or remove a potion, wand or other item")
    @options({"name": "item"}, name="A new item, or one to change", remove=_REMOVE)
    async def item(self, interaction: Interaction, name: str, effect: str | None = None, remove: bool = False) -> None:
        await self.answer(interaction, campaign.item, name, effect, remove=remove)
