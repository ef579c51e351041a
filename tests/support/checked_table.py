"""This table checks, at every command, what must hold of any refusal, any event and any fight."""

import re

import pytest

from bot.engine.events.base import Remark
from bot.engine.state import ids
from bot.storage.codec import dump, load_events, load_fight
from bot.text import Refusal
from bot.views.lookup import Lookup
from tests.support.engine_table import GM, EngineTable

_NONE_FOR_A_VALUE = re.compile(r"\bNone\b(?! of)")


def check_sentences(text):
    assert text.endswith((".", "?")) and not _NONE_FOR_A_VALUE.search(text), text


def refusal_of(function, *arguments, **options):
    """Give the words of the refusal that a call raises."""
    with pytest.raises(Refusal) as raised:
        function(*arguments, **options)
    check_sentences(str(raised.value))
    return str(raised.value)


class CheckedTable(EngineTable):
    def apply(self, command):
        try:
            events = super().apply(command)
        except Refusal as refusal:
            check_sentences(str(refusal))
            raise
        assert load_events(dump(events)) == events
        assert load_fight(dump(self.fight)) == self.fight
        for event in (*events, *self.fight.briefing()):
            if isinstance(event, Remark):
                check_sentences(event.text)
        return events

    def lines(self, viewer, events):
        lines = super().lines(viewer, events)
        assert not any(map(_NONE_FOR_A_VALUE.search, lines)), lines
        return lines

    def named(self, name):
        """Give the engine's own figure, which the next command replaces."""
        return Lookup(self.fight, GM).figure(name)

    def ids(self, who):
        return ids(Lookup(self.fight, GM).figures(who))

    def names(self):
        return [figure.name for figure in self.fight.present()]

    def said(self, command):
        """Apply a command, and give what the GM is told of it."""
        return "\n".join(self.lines(GM, self.apply(command)))

    def refusal(self, command):
        return refusal_of(self.apply, command)

    def last(self, kind):
        """Give the newest event of a class."""
        return [event for events, _ in self.changes for event in events if isinstance(event, kind)][-1]

    def copy(self):
        return load_fight(dump(self.fight))
