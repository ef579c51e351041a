"""The closing post gives an account of the fight."""

from bot.engine.names import roll_call
from bot.render.markup import escape
from bot.views.tally import Tally


def tally_lines(tally: Tally) -> list[str]:
    lines = [
        f"**{label}:** {escape(roll_call(figures))}"
        for label, figures in (("Defeated", tally.beaten), ("Fled", tally.fled))
        if figures
    ]
    if tally.xp:
        lines.append(f"**Experience:** {tally.xp:,} XP")
        for share, figures in tally.shares:
            lines.append(f"{share:,} XP{' each' if len(figures) > 1 else ''}: {escape(roll_call(figures, whole=True))}")
    for label, most in (("Dealt", tally.dealt), ("Took", tally.took)):
        if most:
            lines.append(f"**{label} most damage:** {escape(roll_call(most.figures))} ({most.damage:,})")
    return lines
