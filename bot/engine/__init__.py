"""The game is played here, under any rule set. Nothing here does I/O or reads a clock.

Each class in these files registers itself. Their order is that of Declare's buttons, of an effect's words and results,
and of the manual's tables.
"""

from importlib import import_module

RULE_FILES = (
    *("conditions.helpless", "conditions.stopping", "conditions.lasting"),
    *("effects.hit_points", "effects.conditions", "effects.death", "effects.temporary_hp"),
    *("effects.tests", "effects.reach", "effects.limits", "effects.area"),
    *("traits.triggers", "traits.defences", "traits.regeneration", "traits.natures", "traits.facts", "traits.thorns"),
    *("actions.strikes", "actions.charging", "actions.magic", "actions.turning", "actions.binding"),
    *("actions.moving", "actions.parrying"),
)
for _name in RULE_FILES:
    import_module(f"{__name__}.{_name}")
