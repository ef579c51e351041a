"""The form of `/gm paste`, which keeps the line breaks that a command's option loses."""

import discord
from discord import TextStyle, ui

from bot.engine.commands.sheet import Sheet
from bot.render import replies
from bot.render.markup import Markup
from bot.render.pages import Message
from bot.service.core.context import Caller, Context
from bot.service.playing import monsters
from bot.text import Refusal
from bot.views.replies import Receipt

PREFIX = "paste:"
_HIDDEN = {"True": True, "False": False}
_NAMES = {"name": "Name, in place of the block's", "side": "Side, if not foes"}


def form(given: Sheet, text: str | None = None) -> ui.Modal:
    """The command's options go with it: the short ones in its id, and the names in its boxes."""
    modal = ui.Modal(title="Paste monsters", custom_id=f"{PREFIX}{given.count or ''}:{given.hidden}")
    blocks: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="blocks", style=TextStyle.paragraph, default=text)
    modal.add_item(ui.Label(text="One or more stat blocks", component=blocks))
    for field, label in _NAMES.items():
        default = (getattr(given, field) or "")[:100] or None
        box: ui.TextInput[ui.Modal] = ui.TextInput(custom_id=field, default=default, required=False, max_length=100)
        modal.add_item(ui.Label(text=label, component=box))
    modal.stop()
    return modal


def _given(custom_id: str, typed: dict[str, str]) -> Sheet:
    count, _, hidden = custom_id.removeprefix(PREFIX).partition(":")
    names = {field: typed.get(field, "").strip() or None for field in _NAMES}
    return Sheet(count=int(count) if count else None, hidden=_HIDDEN.get(hidden), **names)


def _fenced(text: str) -> str:
    """In a code block nothing formats or links. The reader drops backticks too."""
    return f"```\n{text.replace('`', '')}\n```"


def _unfenced(text: str | None) -> str:
    return (text or "").strip("`\n")


async def submitted(
    context: Context, caller: Caller, markup: Markup, custom_id: str, typed: dict[str, str]
) -> Receipt | list[Message]:
    """A form is gone once it is sent, so a refusal holds what was typed, for its button to bring back."""
    try:
        return await monsters.paste(context, caller, typed.get("blocks", ""), _given(custom_id, typed))
    except Refusal as refusal:
        message, embed = replies.refusal(markup, str(refusal)), discord.Embed()
    embed.description = _fenced(typed.get("blocks", ""))
    for field in filter(typed.get, _NAMES):
        embed.add_field(name=field, value=_fenced(typed[field]))
    message.embeds, message.buttons = [embed], ui.View(timeout=None)
    message.buttons.add_item(ui.Button(label="Correct it", custom_id=custom_id))
    message.buttons.stop()
    return [message]


def reopened(custom_id: str, refusal: discord.Message | None) -> ui.Modal:
    embed = refusal.embeds[0] if refusal and refusal.embeds else discord.Embed()
    names = {str(field.name): _unfenced(field.value) for field in embed.fields}
    return form(_given(custom_id, names), _unfenced(embed.description) or None)
