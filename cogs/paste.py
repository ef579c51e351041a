"""The form of `/gm paste`, which keeps the line breaks that a command's option loses."""

from discord import TextStyle, ui

from bot.engine.sheet import Sheet
from bot.service import monsters
from bot.service.context import Caller, Context
from bot.views.replies import Receipt

PREFIX = "paste:"
_HIDDEN = {"True": True, "False": False}


def form(given: Sheet) -> ui.Modal:
    """The command's options go with it: the short ones in its id, and the names in its boxes."""
    modal = ui.Modal(title="Paste monsters", custom_id=f"{PREFIX}{given.count or ''}:{given.hidden}")
    blocks: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="blocks", style=TextStyle.paragraph)
    modal.add_item(ui.Label(text="One or more stat blocks", component=blocks))
    for field, label in (("name", "Name, in place of the block's"), ("side", "Side, if not foes")):
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=field, default=(getattr(given, field) or "")[:100] or None, required=False
        )
        modal.add_item(ui.Label(text=label, component=box))
    modal.stop()
    return modal


async def submitted(context: Context, caller: Caller, custom_id: str, typed: dict[str, str]) -> Receipt:
    count, _, hidden = custom_id.removeprefix(PREFIX).partition(":")
    names = {field: typed.get(field, "").strip() or None for field in ("name", "side")}
    given = Sheet(count=int(count) if count else None, hidden=_HIDDEN.get(hidden), **names)
    return await monsters.paste(context, caller, typed.get("blocks", ""), given)
