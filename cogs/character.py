"""`/character`: players' saved characters."""

from discord import Interaction, app_commands

from bot.rules.sheet import Armor
from bot.service import characters
from cogs.options import options, sheet_of
from cogs.responder import AnsweringGroup

_WHICH = "One of your saved characters"


class Character(AnsweringGroup, group_name="character", group_description="Your saved characters in this server"):
    @app_commands.command(description="Save a character, to join fights by name")
    @options(name="Your character's name", hp="Hit points when unhurt")
    async def save(
        self,
        interaction: Interaction,
        name: str,
        hp: int | None = None,
        ac: str | None = None,
        weapon: str | None = None,
        weapons: str | None = None,
        dex: int | None = None,
        strength: int | None = None,
        level: int | None = None,
        to_hit: int | None = None,
        thac0: int | None = None,
        armor: Armor | None = None,
        shield: bool | None = None,
        damage: str | None = None,
        init_bonus: int | None = None,
        encumbered: bool | None = None,
    ) -> None:
        await self.answer(interaction, characters.save, sheet_of(locals()), weapons)

    @app_commands.command(description="Change a saved character")
    @options({"name": "character"}, name=_WHICH, hp="Hit points when unhurt", rename="A new name")
    async def edit(
        self,
        interaction: Interaction,
        name: str,
        hp: int | None = None,
        ac: str | None = None,
        weapon: str | None = None,
        weapons: str | None = None,
        dex: int | None = None,
        strength: int | None = None,
        level: int | None = None,
        to_hit: int | None = None,
        thac0: int | None = None,
        armor: Armor | None = None,
        shield: bool | None = None,
        damage: str | None = None,
        init_bonus: int | None = None,
        encumbered: bool | None = None,
        rename: str | None = None,
    ) -> None:
        await self.answer(interaction, characters.edit, name, sheet_of(locals() | {"name": rename}), weapons)

    @app_commands.command(description="See a saved character's card")
    @options({"name": "character"}, name=_WHICH)
    async def show(self, interaction: Interaction, name: str) -> None:
        await self.answer(interaction, characters.show, name)

    @app_commands.command(name="list", description="List your saved characters")
    async def listing(self, interaction: Interaction) -> None:
        await self.answer(interaction, characters.listing)

    @app_commands.command(description="Heal the wounds carried over from fights")
    @options({"name": "character"}, name="Default: all of yours", hp="How much to heal. Default: everything")
    async def rest(self, interaction: Interaction, name: str | None = None, hp: int | None = None) -> None:
        await self.answer(interaction, characters.rest, name, hp)

    @app_commands.command(description="Delete a saved character")
    @options({"name": "character"}, name=_WHICH)
    async def delete(self, interaction: Interaction, name: str) -> None:
        await self.answer(interaction, characters.delete, name)
