"""The GM is offered those of a monster's abilities that depend on the scene."""

from dataclasses import replace

from bot.engine.commands.offers import offers_of
from bot.engine.names import handle
from bot.engine.state import Figure
from bot.service.core.open_fight import OpenFight
from bot.views.replies import Draft, Offer, Receipt
from bot.wording.abilities import offer_words

MOST_BUTTONS = 10


def offered(opened: OpenFight, receipt: Receipt, figures: list[Figure]) -> Receipt:
    """Add to a GM's receipt a line and a button for each offer that these figures' groups have not taken."""
    found = {(each.group, offer.name): offer for each in figures if each.owner is None for offer in offers_of(each)}
    if not (found and opened.viewer.gm):
        return receipt
    several, lines, buttons = len({group for group, _ in found}) > 1, [], []
    for (group, name), offer in list(found.items())[:MOST_BUTTONS]:
        label = f"{name} ({group})" if several else name
        lines.append(f"• {label}: {offer_words(offer)}")
        draft = Draft(opened.encounter.id, who=handle(group), spell=handle(name))
        buttons.append(Offer("scene", draft, whose=label))
    lines = [*receipt.lines, "Off until you press its button, here or in ⟦init card⟧:", *lines]
    return replace(receipt, lines=lines, offers=[*receipt.offers, *buttons])
