"""This is the answer to `/fights`."""

from bot.render import replies
from bot.render.markup import Markup
from bot.render.pages import Message
from bot.views.replies import Receipt
from bot.views.summary import Summary


def _entry(fight: Summary) -> str:
    clock = "paused" if fight.halted else f"due ⟦t:{fight.due}⟧" if fight.due else "no deadline"
    facts = [fight.stage, clock, *["you are the GM"] * fight.gm, *["you are away"] * fight.away]
    return f"{'⏳' if fight.awaited else '•'} ⟦#{fight.channel}⟧ {fight.name}\n{' · '.join(facts)}"


def listing(markup: Markup, fights: list[Summary], *, cut_at: int | None, unsure: bool) -> list[Message]:
    """`unsure` says that a fight was left out because its channel could not be checked."""
    lines = []
    for title, awaited in (("Waiting for you", True), ("Not waiting for you", False)):
        if entries := [_entry(each) for each in fights if each.awaited == awaited]:
            lines += [f"⟦*{title}⟧", *entries]
    if not fights:
        lines.append("You are in no open fight that you can see in this server. ⟦init join⟧ joins a channel's fight.")
    if cut_at:
        lines.append(f"⚠️ I read only the newest {cut_at} open fights that you have taken part in.")
    if unsure:
        lines.append("⚠️ A fight may be missing, since Discord did not let me check that you can see its channel.")
    return replies.receipt(markup, Receipt(lines, done=False))
