"""What Declare offers a player, and says of an order, tells nothing of monsters' traits or of the hidden."""

from dataclasses import replace

import pytest

from bot.engine.commands import declare
from bot.engine.names import handle
from bot.engine.orders import legal
from bot.rulesets.registry import RULE_SETS
from bot.views.events import view_events
from bot.views.picking import Picker
from bot.views.replies import Draft
from bot.views.viewer import Viewer
from tests.properties.random_fight import RandomFight
from tests.properties.test_properties import MOVES, with_other_secrets


def offered(fight, key):
    """Each step of Declare for one figure, and the advice on the order that it has."""
    figure = fight.figures[key]
    viewer, standard = Viewer(figure.owner), fight.rules.armoury
    armoury = replace(standard, weapons=standard.weapons | fight.weapons)

    def picker(spell=""):
        return Picker(fight, viewer, armoury, Draft(1, fight.round, handle(figure.name), spell=spell))

    panels = [picker().actions()]
    for action in panels[0].actions:
        if action.thing:
            panels.append(things := picker().things(action, action.thing))
            panels += [picker(option.value).targets(action) for option in things.options[:8]]
        elif action.asks not in ("nothing", "words"):
            panels.append(picker().targets(action))
    order = fight.orders.get(key)
    return panels, order and view_events(declare.warnings(fight, figure, order), viewer)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_declare_does_not_depend_on_secrets(rules):
    compared = 0
    for seed in range(6):
        game = RandomFight(rules, seed)
        for _ in game.play(MOVES):
            fight = game.fight
            ready = [each for each in fight.present() if each.owner and not legal.why_no_order(fight, each)]
            if fight.phase == "orders" and ready:
                figure = game.random.choice(ready)
                assert offered(fight, figure.id) == offered(with_other_secrets(fight, Viewer(figure.owner)), figure.id)
                compared += 1
    assert compared > 50
