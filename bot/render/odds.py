"""The odds are shown in words and as a picture."""

from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from bot.odds.questions import SECONDS
from bot.odds.summary import Odds, Report, percent
from bot.render.markup import Markup, escape
from bot.render.pages import Colour, File, Message, Section, paginate
from bot.table_state import DAY, spell_deadline
from bot.text import counted
from bot.wording.pieces import GAP

MOST_BARS, MOST_LINES = 9, 20
_WIDTH, _TOP, _ROW, _LEFT, _LONGEST = 900, 110, 66, 190, 560  # Three pixels to one on a phone.
_BACKGROUND, _TEXT_COLOUR, _BAR = "#fdfbf6", "#1f1d1a", "#b3261e"


def _bars(odds: Odds) -> list[tuple[str, float]]:
    """A large party's numbers are put together in ranges, but none down keeps its own bar."""
    chances = odds.chances_of_number_down()
    step, bars = ceil((len(chances) - 1) / (MOST_BARS - 1)), [("0", chances[0])]
    for low in range(1, len(chances), step):
        high = min(low + step, len(chances)) - 1
        number = sum(odds.number_down[each] for each in range(low, high + 1))
        bars.append((f"{low}-{high}" if high > low else str(low), number / odds.fights))
    return bars


def picture(odds: Odds) -> File:
    bars, font = _bars(odds), ImageFont.load_default(42)
    image = Image.new("RGB", (_WIDTH, _TOP + _ROW * len(bars) + 20), _BACKGROUND)
    draw, tallest = ImageDraw.Draw(image), max(chance for _, chance in bars)
    draw.text((30, 55), "How many characters go down", _TEXT_COLOUR, font, "lm")
    for row, (label, chance) in enumerate(bars):
        middle, end = _TOP + _ROW * row + _ROW // 2, _LEFT + round(_LONGEST * chance / tallest)
        draw.text((_LEFT - 20, middle), label, _TEXT_COLOUR, font, "rm")
        if chance:
            draw.rectangle((_LEFT, middle - 22, end + 1, middle + 22), _BAR)
        draw.text((end + 16, middle), percent(chance), _TEXT_COLOUR, font, "lm")
    image.save(file := BytesIO(), "PNG")
    alt = "; ".join(f"{label} down: {percent(chance)}" for label, chance in bars)
    return File("odds.png", file.getvalue(), f"A bar chart of how many characters go down. {alt}.")


def _length(odds: Odds, deadline: int | None) -> list[str]:
    low, usual, high = rounds = list(map(odds.rounds_within, (0.1, 0.5, 0.9)))
    fewest, days, most = (ceil(each * (deadline or DAY) / DAY) for each in rounds)
    pace = f"a deadline of {spell_deadline(deadline)}" if deadline else "a round a day"
    lines = [f"About **{counted(usual, 'round')}**, or {counted(days, 'day')} at {pace}."]
    in_days = f", or {fewest} to {most} days" if fewest < most else ""
    return [*lines, f"Most fights take {low} to {high} rounds{in_days}."] if low < high else lines


def _first(lines: list[str]) -> list[str]:
    return lines[:MOST_LINES] + ([f"…and {len(lines) - MOST_LINES} more."] if lines[MOST_LINES:] else [])


def messages(markup: Markup, report: Report, deadline: int | None, chart: File) -> list[Message]:
    odds = report.odds
    lines = [f"⚠️ {escape(report.warning)}"] if report.warning else []
    lines += [escape(report.heading)] if report.heading else []
    lines += [
        f"**The party wins {odds.chance('wins'):.0%}**, loses {percent(odds.chance('loses'))}, "
        f"neither {percent(odds.chance('neither'))}.",
        f"±{odds.margin * 100:.1f} points, from {odds.fights:,} {'fight' if odds.fights == 1 else 'fights'}.",
    ]
    if odds.fights < report.asked and not odds.close_enough:
        lines.append(
            f"That is fewer than {report.asked:,}, to answer within {SECONDS} seconds, so the margin is wider."
        )
    worst_first = sorted(odds.risks(), key=lambda risk: -risk[1])
    risks = [f"{escape(name)}: down {percent(down)} · dies {percent(dead)}" for name, down, dead in worst_first]
    # What was not played comes first, since a dragon's breath may be among it.
    unplayed = _first([f"• {escape(line)}" for line in report.unplayed])
    next_step = markup("Ask again with count:8 to try 8 of a group, or target:80 to find how many the party can take.")
    sections = [
        Section("⚠️ Not played", unplayed, Colour.STOP),
        Section("Each character", _first(risks), Colour.RESULTS),
        Section("Assumed", [*(f"• {escape(line)}" for line in report.assumed), f"{GAP}**Next:** {next_step}"]),
    ]
    pages = paginate(sections)
    pages[0].content, pages[0].files = "\n".join(lines + _length(odds, deadline)), [chart]
    return pages
