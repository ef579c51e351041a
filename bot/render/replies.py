"""Private answers."""

from bot.render import pages, story, tracker
from bot.render.buttons import offer_buttons, row_of
from bot.render.ink import Ink, escape
from bot.render.pages import CONTENT, GAP, Colour, Message, Section, paginate
from bot.rules.card import CardLine, percent
from bot.rules.events import total_of
from bot.rules.manual import Topic
from bot.text import clip, signed
from bot.views.replies import Card, Receipt, Status

_KINDS = {"rule": "", "ruling": " *(ruling)*", "house": " *(house rule)*"}
_HELP = {
    "Playing": [
        "1. ⟦init join⟧ with your character's name. Add hp, ac, weapon and dex if you can.",
        "2. ⟦init declare⟧, or the Declare button, gives your secret order each round.",
        "3. ⟦init status⟧ shows the fight, and your order.",
        "⟦character save⟧ keeps a character, and its wounds, from fight to fight.",
        "Busy? ⟦init standing⟧ sets an order for when you give none, and ⟦init away⟧ stops rounds waiting for you.",
        "Also: ⟦fend⟧, ⟦init card⟧, ⟦rules⟧ and ⟦privacy⟧.",
    ],
    "Running a fight": [
        "1. ⟦init start⟧ opens one in this channel, with you as its GM.",
        "2. ⟦gm add⟧ brings in foes, or ⟦gm paste⟧ reads their stat line.",
        "3. ⟦init begin⟧ calls for orders. The round rolls when all are in, yours too.",
        "Later: ⟦init next⟧ after a ruling, ⟦gm hp⟧, ⟦gm undo⟧ and ⟦init end⟧.",
    ],
}


def refusal(ink: Ink, text: str) -> Message:
    return Message(clip(f"❌ {ink(text)}", CONTENT))


def _card_line(line: CardLine) -> str:
    head = f"**{escape(line.title)}**"
    if line.modifier is not None:
        parts = ", ".join(f"{signed(term.value)} {escape(term.label)}" for term in line.modifier)
        head += f" · initiative **{signed(total_of(line.modifier))}**" + f"\n{parts}" * bool(parts)
    return f"{GAP}{head}\n{escape(' · '.join(line.facts))}\n**{percent(line.chance)}** {escape(line.chance_of)}"


def _card(card: Card) -> Section:
    figure, lines = card.figure, []
    if stats := figure.stats:
        strength = [f"STR {stats.strength}"] if stats.strength else []
        worn = [f"{stats.armor} armour"] * (stats.armor != "none") + ["shield"] * stats.shield
        lines = [
            " · ".join([stats.rank, f"DEX {stats.dex}", *strength, *worn]),
            f"{tracker.health(figure) if stats.hp is not None or stats.tally else 'HP not tracked'} · "
            f"AC {stats.both_acs} · to hit {signed(stats.to_hit)}",
        ]
    return Section(escape(figure.name), lines + [_card_line(line) for line in card.lines], Colour.ORDER)


def receipt(ink: Ink, answer: Receipt, leading: list[Section] | None = None) -> list[Message]:
    lines = [ink(line) for line in answer.lines]
    if lines and answer.done:
        lines[0] = f"✅ {lines[0]}"
    sections = [*(leading or []), *map(_card, answer.cards)]
    for section in story.sections(ink, answer.secrets):
        sections.append(Section(f"{section.title or 'Note'} (only you see this)", section.lines))
    next_step = [f"**Next:** {ink(answer.next_step)}"] if answer.next_step else []
    if sections:
        sections[-1].lines += [f"{GAP}{line}" for line in next_step]
    else:
        lines += next_step
    text = "\n".join(lines)
    fits = pages.fits(text, CONTENT)
    messages = paginate(sections if fits else [Section(None, lines), *sections])
    messages[0].content = text or None if fits else None
    messages[-1].buttons = row_of(offer_buttons(answer.offers))
    return messages


def status(ink: Ink, answer: Status) -> list[Message]:
    messages = receipt(ink, answer.receipt, tracker.status_sections(ink, answer.view))
    messages[0].content = "\n".join(filter(None, (tracker.table_line(ink, answer.view), messages[0].content)))
    return messages


def rules(ink: Ink, title: str, topic: Topic, others: list[str]) -> list[Message]:
    lines = [f"• {ink(line.text)}{_KINDS[line.kind]}" for line in topic.lines]
    lines.append(GAP + "A *ruling* is ours, where the author is silent.")
    lines.append(ink(f"More in ⟦rules⟧: {', '.join(name for name in others if name != topic.name)}."))
    return paginate([Section(f"{topic.name.capitalize()} · {title} rules", lines, Colour.ORDER)])


def help_message(ink: Ink) -> list[Message]:
    """Not in embeds, which some people have turned off, and in which a phone cannot tap a command."""
    parts = ("\n".join([f"**{title}**", *(ink(f" {line}")[1:] for line in lines)]) for title, lines in _HELP.items())
    return [Message("\n\n".join(parts))]
