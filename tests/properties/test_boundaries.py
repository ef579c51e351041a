"""What the import contracts cannot say about who may know or change what."""

import ast
import re
from pathlib import Path

import pytest

from bot.engine.state import Figure, Order
from bot.rulesets.registry import ACTIONS, FIGHTS

ROOT = Path(__file__).parents[2]

RULES_OWN = re.compile(r"(?<![a-z])fend|volley|(?<![a-z0-9])d(10|12)\b|initiative.*\bd[0-9]", re.IGNORECASE)
MAY_KNOW = ("bot/rulesets/", "bot/storage/migrations/", "bot/hosting/demo", "bot/audit/weirth", "cogs/fend.py")
# Where the commands are loaded, and help text.
MAY_SAY = {
    "bot/app.py": r"\bFendCommand\b",
    "bot/render/replies.py": "⟦fend⟧",
    "cogs/init.py": 'description="Cover|hits="After a fend',
    "cogs/options.py": "Over 5 can fend",
    "cogs/general.py": 'topic="Such as',
}


def sources(*folders):
    return {
        path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
        for folder in folders
        for path in sorted((ROOT / folder).rglob("*.py"))
    }


def test_only_the_rule_sets_know_of_fends_volleys_or_an_initiative_die():
    found = [
        f"{name}: {line.strip()}"
        for name, text in sources("bot", "cogs").items()
        for line in text.splitlines()
        if not name.startswith(MAY_KNOW) and RULES_OWN.search(line)
        if not (name in MAY_SAY and re.search(MAY_SAY[name], line))
    ]
    assert found == []


FIELDS = {field for kind in (*FIGHTS.values(), Figure, Order) for field in kind.__struct_fields__}
MUTATORS = {
    "append",
    "extend",
    "insert",
    "remove",
    "pop",
    "popitem",
    "clear",
    "update",
    "setdefault",
    "sort",
    "reverse",
}
# Names of things that are not the engine's, and share a field's name with it. Anything else is suspect.
OTHERS = {"self", "event", "character", "given", "label"}


def changes_in(text):
    """Each place that assigns to, deletes or mutates an attribute that is named as one of `FIELDS` is."""
    for node in ast.walk(ast.parse(text)):
        match node:
            case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                changed = node
            case ast.Call(func=ast.Attribute(attr=method, value=changed)) if method in MUTATORS:
                pass
            case ast.Call(func=ast.Name(id="setattr") | ast.Attribute(attr="wound" | "force_setattr")):
                yield ast.unparse(node)
                continue
            case _:
                continue
        while isinstance(changed, ast.Subscript):
            changed = changed.value
        if isinstance(changed, ast.Attribute) and changed.attr in FIELDS and ast.unparse(changed.value) not in OTHERS:
            yield ast.unparse(node)


@pytest.mark.parametrize(
    "line",
    ["figure.hp -= 1", "a, change.fight.phase = 1, 2", "self.fight.orders[key] = order", "del fight.orders[key]",
     "fight.figures[key].conditions.append(x)", "fight.engaged[key].pop()", "setattr(x, 'hp', 1)", "each.wound(1)"],
)  # fmt: skip
def test_a_change_is_noticed(line):
    assert list(changes_in(line))


def test_only_the_engine_changes_a_fight_a_figure_or_an_order():
    outside = sources("bot/service", "bot/views", "bot/odds", "cogs")
    assert [f"{name}: {change}" for name, text in outside.items() for change in changes_in(text)] == []


def names_compared_in(text):
    """Each comparison of something with the name of an action."""
    for node in ast.walk(ast.parse(text)):
        sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else []
        named = any(isinstance(side, ast.Attribute) and side.attr in ("action", "name") for side in sides)
        constants = {each.value for side in sides for each in ast.walk(side) if isinstance(each, ast.Constant)}
        if named and constants & ACTIONS.keys():
            yield ast.unparse(node)


def test_no_code_compares_the_name_of_an_action():
    assert list(names_compared_in('order.action in ("flee", "x")'))
    current = {name: text for name, text in sources("bot", "cogs").items() if "migrations" not in name}
    assert [f"{name}: {line}" for name, text in current.items() for line in names_compared_in(text)] == []
