"""A saved character's wounds. While it is in a fight its figure has them, and its sheet gets them as it leaves."""

import secrets
from dataclasses import dataclass

from pydantic import BaseModel, Field

from bot.engine import names
from bot.engine.fight import Fight
from bot.engine.figure import Figure
from bot.engine.sheet import Sheet
from bot.service.open_fight import OpenFight
from bot.storage import encounters
from bot.storage.database import Connection
from bot.storage.encounters import Encounter
from bot.storage.records import Shelf


class Link(BaseModel):
    encounter: int
    figure: str
    came_with: int  # Its wounds on joining, for an undo to go back to.


class Character(BaseModel):
    id: str = Field(default_factory=lambda: secrets.token_hex(4))  # What a button knows it by, through a rename.
    name: str
    sheet: Sheet
    wounds: int = 0
    # The last is the figure that plays it. An undo of that one's joining passes it back to the one before.
    links: list[Link] = Field(default_factory=list)

    def health(self) -> str:
        if self.sheet.hp is None:
            return f"{self.wounds} damage taken" if self.wounds else "unhurt"
        return f"{self.sheet.hp - self.wounds}/{self.sheet.hp} HP"

    def take_wounds(self, figure: Figure) -> None:
        full = self.sheet.hp or figure.max_hp or 0
        self.wounds = figure.tally if figure.hp is None else max(0, full - figure.hp)

    def link(self, encounter: int, figure: Figure) -> None:
        earlier = [each for each in self.links if each.encounter == encounter]
        self.links = [*earlier, Link(encounter=encounter, figure=figure.id, came_with=self.wounds)]

    def figure_in(self, encounter: int) -> str | None:
        return self.links[-1].figure if self.links and self.links[-1].encounter == encounter else None


@dataclass(frozen=True)
class Fighting:
    encounter: Encounter
    figure: Figure

    @property
    def where(self) -> str:
        return f"in a fight in ⟦#{self.encounter.channel}⟧"


async def saved(connection: Connection, guild: int, user: int, *, lock: bool = False) -> dict[str, Character]:
    bodies = (await Shelf("character", guild, user).all(connection, lock=lock)).values()
    return {character.name: character for character in map(Character.model_validate_json, bodies)}


async def put(connection: Connection, guild: int, user: int, character: Character) -> None:
    await Shelf("character", guild, user).put(connection, names.fold(character.name), character.model_dump_json())


async def follow(connection: Connection, character: Character, *, lock: bool = False) -> Fighting | None:
    """Where it is fighting, if it is. Its wounds are then brought up to date from there."""
    if not character.links:
        return None
    encounter = await encounters.by_id(connection, character.links[-1].encounter, lock=lock)
    figure = encounter.fight.figures.get(character.links[-1].figure) if encounter else None
    if encounter is None or figure is None or figure.removed or encounter.fight.phase == "ended":
        return None
    character.take_wounds(figure)
    return Fighting(encounter, figure)


async def _linked(opened: OpenFight) -> list[tuple[int, Character]]:
    """The characters that this fight's people have saved, each with its owner."""
    connection, guild = opened.connection, opened.encounter.guild
    shelves = [(user, await saved(connection, guild, user, lock=True)) for user in sorted(opened.table.people)]
    return [(user, character) for user, shelf in shelves for character in shelf.values() if character.links]


async def write_back(opened: OpenFight, figures: list[Figure]) -> None:
    """For figures that are leaving a fight."""
    leaving = {figure.id: figure for figure in figures if figure.joined_as}  # Any that a player has ever run.
    for user, character in await _linked(opened) if leaving else ():
        if figure := leaving.get(character.figure_in(opened.encounter.id) or ""):
            character.take_wounds(figure)
            await put(opened.connection, opened.encounter.guild, user, character)


async def after_undo(opened: OpenFight, was: Fight) -> list[Figure]:
    """Take back a joining. Gives the figures that are back from leaving, but whose characters have moved on."""
    figures, here = opened.fight.figures, opened.encounter.id
    back = [each for each in opened.fight.present() if each.joined_as and was.figures[each.id].removed]
    copies = []
    for user, character in await _linked(opened) if back or len(figures) < len(was.figures) else ():
        playing = character.figure_in(here)
        if playing is None:
            copies += [each for each in back if each.owner == user and character.name in (each.name, each.joined_as)]
        elif playing not in figures:
            character.wounds = character.links.pop().came_with
            await put(opened.connection, opened.encounter.guild, user, character)
    return copies
