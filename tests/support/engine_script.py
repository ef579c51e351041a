"""The scripts of `script.py` on an `EngineTable`, less the steps that need Discord or a clock."""

from tests.support.script import Checks, at_line, steps


class EngineScript(Checks):
    def play(self, text):
        for number, line in steps(text):
            with at_line(number, line):
                self.step(line)
        self.check_rolled()

    def step(self, line):
        verb, _, rest = line.partition(" ")
        if verb.endswith(":"):
            self.reply = self.table.do(line)
        else:
            getattr(self, f"do_{verb}")(rest)

    def do_refused(self, line):
        self.reply = self.table.refused(line)

    def do_replied(self, text):
        assert text in self.reply, self.reply

    def do_dice(self, rest):
        self.set_dice(rest)

    def do_expect(self, rest):
        self.check_next(self.table.events(), rest)

    def do_count(self, rest):
        self.check_count(self.table.events(), rest)

    def do_figure(self, rest):
        self.check_figure(self.table.figures(), rest)

    def do_shown(self, text):
        self.check_shown(self.table.shown(), text)

    def do_secret(self, text):
        self.check_secret(self.table.within_players_reach(), text)

    def do_restart(self, _):
        self.table.reload()
