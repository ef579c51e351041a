"""The odds, in words and as a picture."""

from io import BytesIO
from math import ceil

from PIL import Image, ImageDraw, ImageFont

from bot.odds.questions import SECONDS
from bot.odds.summary import Odds, Report, percent
from bot.render.markup import Markup, escape
from bot.render.pages import Colour, File, Message, Section, paginate
from bot.table_state import DAY, spell_deadline
from bot.text import counted

MOST_BARS, MOST_LINES = 9, 20
_WIDTH, _TOP, _ROW, _LEFT, _LONGEST = 900, 110, 66, 190, 560  # Three pixels to one on a phone.
_PAPER, _INK, _BAR = "#fdfbf6", "#1f1d1a", "#b3261e"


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
    image = Image.new("RGB", (_WIDTH, _TOP + _ROW * len(bars) + 20), _PAPER)
    draw, tallest = ImageDraw.Draw(image), max(chance for _, chance in bars)
    draw.text((30, 55), "How many characters go down", _INK, font, "lm")
    for row, (label, chance) in enumerate(bars):
        middle, end = _TOP + _ROW * row + _ROW // 2, _LEFT + round(_LONGEST * chance / tallest)
        draw.text((_LEFT - 20, middle), label, _INK, font, "rm")
        draw.rectangle((_LEFT, middle - 22, end + 1, middle + 22), _BAR)
        draw.text((end + 16, middle), percent(chance), _INK, font, "lm")
    image.save(file := BytesIO(), "PNG")
    alt = "; ".join(f"{label} down: {percent(chance)}" for label, chance in bars)
    return File("odds.png", file.getvalue(), f"A bar chart of how many characters go down. {alt}.")


def _length(odds: Odds, deadline: int | None) -> list[str]:
    low, usual, high = map(odds.rounds_within, (0.1, 0.5, 0.9))
    spread = f", and {low} to {high} in most fights" if low < high else ""
    days = counted(ceil(usual * (deadline or DAY) / DAY), "day")
    pace = f"Up to {days} at a deadline of {spell_deadline(deadline)}" if deadline else f"{days} at a round a day"
    return [f"About **{counted(usual, 'round')}**{spread}.", f"{pace}."]


def _first(lines: list[str]) -> list[str]:
    return lines[:MOST_LINES] + ([f"…and {len(lines) - MOST_LINES} more."] if lines[MOST_LINES:] else [])


def messages(markup: Markup, report: Report, deadline: int | None, chart: File) -> list[Message]:
    odds = report.odds
    lines = [escape(report.heading)] if report.heading else []
    lines += [
        f"**The party wins {percent(odds.chance('wins'))}**, loses {percent(odds.chance('loses'))}, "
        f"neither {percent(odds.chance('neither'))}.",
        f"±{odds.margin * 100:.1f} points, from {odds.fights:,} {'fight' if odds.fights == 1 else 'fights'}.",
    ]
    if odds.fights < report.asked:
        lines.append(
            f"That is fewer than {report.asked:,}, to answer within {SECONDS} seconds, so the margin is wider."
        )
    worst_first = sorted(odds.risks(), key=lambda risk: -risk[1])
    risks = [f"{escape(name)}: down {percent(down)} · dies {percent(dead)}" for name, down, dead in worst_first]
    sections = [Section("Each character", _first(risks), Colour.RESULTS)]
    if report.unplayed:
        sections.append(Section("⚠️ Not played", _first([f"• {escape(line)}" for line in report.unplayed]), Colour.STOP))
    next_step = markup("who with count tries another number of a group, and target:80 finds one. Nothing has changed.")
    sections.append(Section("Assumed", [*(f"• {escape(line)}" for line in report.assumed), f"**Next:** {next_step}"]))
    pages = paginate(sections)
    pages[0].content, pages[0].files = "\n".join(lines + _length(odds, deadline)), [chart]
    return pages
