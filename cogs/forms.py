"""A form is gone once it is sent, so its refusal holds what was typed, and has a button that brings it back."""

import logging

import discord
from discord import ui

from bot.delivery import discord_api
from bot.render import replies
from bot.render.markup import Markup
from bot.render.pages import Message
from bot.text import Refusal

log = logging.getLogger(__name__)


async def show(interaction: discord.Interaction, form: ui.Modal) -> None:
    try:
        await interaction.response.send_modal(form)
    except discord_api.FAILURES as error:
        log.warning("A form could not be opened: %r", error)


def _fenced(text: str) -> str:
    """Put the text in a code block, where nothing formats or links. Its own backticks are dropped."""
    return f"```\n{text.replace('`', '')}\n```"


def _unfenced(text: str | None) -> str:
    return (text or "").strip("`\n")


def refusal_to_correct(markup: Markup, refusal: Refusal, custom_id: str, text: str, boxes: dict[str, str]) -> Message:
    """Make a refusal that keeps the form's long text and its short boxes."""
    message, embed = replies.refusal(markup, str(refusal)), discord.Embed(description=_fenced(text))
    for name in filter(boxes.get, boxes):
        embed.add_field(name=name, value=_fenced(boxes[name]))
    message.embeds, message.buttons = [embed], ui.View(timeout=None)
    message.buttons.add_item(ui.Button(label="Correct it", custom_id=custom_id))
    message.buttons.stop()
    return message


def kept_in(refusal: discord.Message | None) -> tuple[str | None, dict[str, str]]:
    """Give the long text and the short boxes that such a refusal keeps."""
    embed = refusal.embeds[0] if refusal and refusal.embeds else discord.Embed()
    return _unfenced(embed.description) or None, {str(field.name): _unfenced(field.value) for field in embed.fields}
