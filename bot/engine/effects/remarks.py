"""These clauses change no figure. They say what an effect is, why it happens, or what the GM must decide."""

import re

from bot.engine.core import Clause

_QUOTED = '["“”]([^"“”]+)["“”]'


class Reason(Clause):
    pattern, form, keeps_case = _QUOTED, '"both paws hit: it hugs"', True
    about = "The post gives those words as the reason for what happens."

    def __init__(self, found: re.Match[str]) -> None:
        self.cause = found[1]


class Ask(Clause):
    pattern, form, keeps_case, optional = f"ask:? {_QUOTED}", 'ask "Is it raining?"', True, True
    about = "The round stops, and the GM reads that. Continue applies the rest of the effect, if there is any."

    def __init__(self, found: re.Match[str]) -> None:
        self.question = found[1]

    def words(self, level: int) -> str:
        return "by the GM's ruling"


class NoEffect(Clause):
    pattern, form, optional, needs_target = "no effect", "no effect", True, False
    about = "It is told and spent, and has no bearing on the fight."

    def words(self, level: int) -> str:
        return "no bearing on a fight"


class TargetOptional(Clause):
    pattern, form, optional = "target optional", "target optional", True
    about = "With no target it is only told, and the round does not stop."


class CountsAs(Clause):
    pattern, form = "as (poison|magic)", "as poison"
    about = "It is poison, or with ⟦`as magic⟧ it is magical, though nothing else in it says so."

    def __init__(self, found: re.Match[str]) -> None:
        self.kind, self.dangers = ("poison", ()) if found[1] == "poison" else (None, ("magical",))
