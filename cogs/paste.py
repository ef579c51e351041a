"""The form of `/gm paste` keeps the line breaks that a command's option loses."""

import discord
from discord import TextStyle, ui

from bot.engine.commands.sheet import Sheet
from bot.render.markup import Markup
from bot.render.pages import Message
from bot.service.core.context import Caller, Context
from bot.service.playing import monsters
from bot.text import Refusal
from bot.views.replies import Receipt
from cogs import forms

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


async def submitted(
    context: Context, caller: Caller, markup: Markup, custom_id: str, typed: dict[str, str]
) -> Receipt | list[Message]:
    blocks, names = typed.get("blocks", ""), {field: typed.get(field, "") for field in _NAMES}
    try:
        return await monsters.paste(context, caller, blocks, _given(custom_id, names))
    except Refusal as refusal:
        return [forms.refusal_to_correct(markup, refusal, custom_id, blocks, names)]


def reopened(custom_id: str, refusal: discord.Message | None) -> ui.Modal:
    blocks, names = forms.kept_in(refusal)
    return form(_given(custom_id, names), blocks)
