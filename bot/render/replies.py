"""These functions put private answers into messages."""

from bot.engine.core.card import CardLine, percent
from bot.engine.events.base import total_of
from bot.render import pages, tracker
from bot.render.buttons import offer_buttons, row_of
from bot.render.markup import Markup, escape
from bot.render.pages import CONTENT, Colour, Message, Section, paginate
from bot.render.sections import sections as sections_of
from bot.rulesets.manual import Topic
from bot.text import capital, clip, signed
from bot.views.replies import Card, Receipt, Status
from bot.wording.pieces import GAP, health

_KINDS = {"rule": "• {}", "ruling": "• {} *(ruling)*", "house": "• {} *(house rule)*", "note": "{}", "row": "• {}"}
_HELP = {
    "Playing": [
        "1. ⟦init join⟧ with your character's name. Add class, level, hp, ac and weapon if you can.",
        "2. ⟦init declare⟧, or the Declare button, gives your secret order each round.",
        "3. ⟦init status⟧ shows the fight, and your order.",
        "Keep going, under an order, repeats it until there is something to decide. ⟦init plan⟧ decides ahead.",
        "⟦character save⟧ keeps a character, and its wounds, from fight to fight.",
        "Busy? ⟦init standing⟧ sets an order for when you give none, and ⟦init away⟧ stops rounds waiting for you.",
        "⟦fights⟧ lists your fights, with those that wait for you first.",
        "Also: ⟦fend⟧, ⟦init card⟧, ⟦rules⟧ and ⟦privacy⟧.",
    ],
    "Running a fight": [
        "1. ⟦init start⟧ opens one in this channel, with you as its GM.",
        "2. ⟦gm add⟧ brings in foes, or ⟦gm paste⟧ reads their stat line.",
        "3. ⟦init begin⟧ calls for orders. The round rolls when all are in, yours too.",
        "Later: ⟦init next⟧ after a ruling, ⟦gm effect⟧, ⟦gm hp⟧, ⟦gm undo⟧ and ⟦init end⟧.",
    ],
}


def refusal(markup: Markup, text: str) -> Message:
    return Message(clip(f"❌ {markup(text)}", CONTENT))


def _card_line(line: CardLine) -> str:
    head = f"**{escape(line.title)}**"
    if line.modifier is not None:
        parts = ", ".join(f"{signed(term.value)} {escape(term.label)}" for term in line.modifier)
        head += f" · initiative **{signed(total_of(line.modifier))}**" + (f"\n{parts}" if parts else "")
    chance = "" if line.chance is None else f"\n**{percent(line.chance)}** {escape(line.chance_of)}"
    return f"{GAP}{head}\n{escape(' · '.join(line.facts))}{chance}"


def _card(card: Card) -> Section:
    figure, lines = card.figure, []
    if stats := figure.stats:
        plain, tracked = stats.plain, stats.health.hp is not None or stats.health.tally
        facts = [
            f"HD {plain['hd']}" if plain["hd"] else f"level {plain['level']}",
            f"DEX {plain['dex']}",
            plain["strength"] and f"STR {plain['strength']}",
            plain["armor"] != "none" and f"{plain['armor']} armour",
            plain["shield"] and "shield",
        ]
        hp = health(stats.health) if tracked else "HP not tracked"
        lines = [" · ".join(filter(None, facts)), f"{hp} · AC {stats.both_acs} · to hit {signed(plain['to_hit'])}"]
        lines += tracker.trait_lines(figure)
    return Section(escape(figure.name), lines + [_card_line(line) for line in card.lines], Colour.ORDER)


def receipt(markup: Markup, answer: Receipt, leading: list[Section] | None = None) -> list[Message]:
    lines = [markup(line) for line in answer.lines]
    if lines and answer.done:
        lines[0] = f"✅ {lines[0]}"
    sections = [*(leading or []), *map(_card, answer.cards)]
    for section in sections_of(markup, *answer.secrets) if answer.secrets else ():
        sections.append(Section(f"{section.title or 'Note'} (only you see this)", section.lines))
    next_step = [f"**Next:** {markup(answer.next_step)}"] if answer.next_step else []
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


def status(markup: Markup, answer: Status) -> list[Message]:
    messages = receipt(markup, answer.receipt, tracker.status_sections(markup, answer.view))
    messages[0].content = "\n".join(filter(None, (tracker.table_line(markup, answer.view), messages[0].content)))
    return messages


def rules(markup: Markup, title: str, topic: Topic, others: list[str]) -> list[Message]:
    lines = [_KINDS[line.kind].format(markup(line.text)) for line in topic.lines]
    lines.append(f"{GAP}A *ruling* is ours, where the {topic.by} is silent.")
    lines.append(markup(f"More in ⟦rules⟧: {', '.join(name for name in others if name != topic.name)}."))
    return paginate([Section(escape(f"{capital(topic.name)} · {title} rules"), lines, Colour.ORDER)])


def help_message(markup: Markup) -> list[Message]:
    """Give the help without embeds, which some people have turned off, and in which a phone cannot tap a command."""
    parts = ("\n".join([f"**{title}**", *(markup(f" {line}")[1:] for line in lines)]) for title, lines in _HELP.items())
    return [Message("\n\n".join(parts))]
