"""The manual as Markdown: docs/rules.md, and in docs/rules/ a page for each rule set and each further common file."""

import posixpath
import re
import textwrap
from collections import defaultdict
from pathlib import Path

from bot.rulesets import manual
from bot.rulesets.registry import DEFAULT, RULE_SETS
from tests.docs import book

DOCS = Path(__file__).parents[2] / "docs"
INDEX, MONSTERS = "rules.md", "rules/monsters.md"
NOTICE = "<!-- Made by `make docs` from the TOML files in bot/rulesets. Edit those, not this. -->"
INTRODUCTION = (
    "The GM picks a rule set with `/init start rules:`. In Discord, `/rules` explains any topic with your table's "
    "settings filled in."
)
LEGEND = (
    "**Author** or **Book** marks a rule from the source. **Ruling** marks our own decision, where the source says "
    "nothing or has two readings. A **House rule** holds only with the setting that it names. The GM has the last word."
)
_STYLES = {"*": "**", "_": "*", "`": "`"}


def markdown(text):
    def marker(found):
        style = _STYLES.get(found[1][0])
        return f"{style}{found[1][1:]}{style}" if style else f"`/{found[1]}`"

    return re.sub("⟦(.+?)⟧", marker, text)


def _wrapped(text, first="", rest=""):
    return textwrap.fill(
        text, 120, initial_indent=first, subsequent_indent=rest, break_long_words=False, break_on_hyphens=False
    )


def _capital(text):
    return text[0].upper() + text[1:]


def _grid(headings, rows):
    lines = ["| " + " | ".join(markdown(cell).replace("|", r"\|") for cell in row) + " |" for row in (headings, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(headings), *lines[1:]])


def _path(name):
    return INDEX if name == "manual" else f"rules/{name}.md"


def _link(text, here, there, topic=None):
    anchor = "#" + topic.replace(" ", "-") if topic else ""
    return f"[{text}]({posixpath.relpath(there, posixpath.dirname(here) or '.')}{anchor})"


def _entry(entry, by, rule_sets):
    """A line that the defaults leave out says which setting brings it in."""
    defaults = [rules.settings.in_words() for rules in rule_sets]
    usual = all(entry.holds(values) for values in defaults)
    when = [f"`{name}:{value}`" for name, value in entry.when.items()]
    when += [f"`{name}` other than {' or '.join(values)}" for name, values in entry.barred.items()]
    condition = "" if usual else f" (with {' and '.join(when)})"
    text = markdown(entry.text.format(**{name: f"`{name}`" for name in defaults[0]}))
    label = {"rule": by.capitalize(), "ruling": "Ruling", "house": "House rule", "note": "Note"}[entry.kind]
    return _wrapped(f"**{label}**{condition}: {text}", "- ", "  ")


def _table(rules, topic):
    return manual.table_of(rules, rules.settings, topic)


def _shared_table(topic):
    """A common topic's table, if it is the same under every rule set. Otherwise each has it on its own page."""
    first, *rest = (_table(rules, topic) for rules in RULE_SETS.values())
    return first if all(each == first for each in rest) else None


def _contents():
    """For each path, its title, its page, the rule sets that it speaks for, and its topics with their tables."""
    found, homes = {}, {}
    for name, page in manual.common_pages().items():
        tables = {topic: None if topic in homes else _shared_table(topic) for topic in page.topics}
        homes = dict.fromkeys(page.topics, _path(name)) | homes
        found[_path(name)] = page.title, page, list(RULE_SETS.values()), tables
    for name, rules in RULE_SETS.items():
        page = manual.own_page(name)
        tables = {topic: _table(rules, topic) for topic in page.topics if topic not in homes}
        for topic in homes:
            table = None if _shared_table(topic) else _table(rules, topic)
            if table or topic in page.topics:
                tables[topic] = table
        found[_path(name)] = f"{_capital(rules.title)} rules", page, [rules], tables
    return found


def _opening(path, contents):
    title, page, _, _ = contents[path]
    if path != INDEX:
        source = [_wrapped(f"Source: {markdown(page.source)}")] if page.source else []
        common = _link("the rules common to every rule set", path, INDEX)
        return [f"# {title}", *source, _wrapped(f"This adds to {common}, where the marks are explained.")]
    rows = [
        [
            _link(f"`{name}`", path, _path(name)) + (" (default)" if name == DEFAULT else ""),
            rules.summary,
            manual.own_page(name).source,
        ]
        for name, rules in RULE_SETS.items()
    ]
    more = [_link(each.title, path, _path(name)) for name, each in manual.common_pages().items() if name != "manual"]
    more.append(_link("The standard monsters' abilities", path, MONSTERS))
    further = ["These pages hold under every rule set too:", "\n".join(f"- {each}" for each in more)]
    grid = _grid(["Rule set", "In short", "Source"], rows)
    return ["# The rules", _wrapped(INTRODUCTION), grid, _wrapped(LEGEND), *further, f"## {title}"]


def generated():
    """Each page's text, by its path under docs/."""
    contents, pages, places = _contents(), {}, defaultdict(list)
    for path, (*_, tables) in contents.items():
        for topic in tables:
            places[topic].append(path)
    common = {_path(name) for name in manual.common_pages()}
    for path, (_, page, rule_sets, tables) in contents.items():
        blocks = [NOTICE, *_opening(path, contents)]
        for topic, table in tables.items():
            blocks.append(f"{'###' if path == INDEX else '##'} {topic.capitalize()}")
            if topic in page.topics and page.topics[topic].lines:
                blocks.append("\n".join(_entry(entry, page.by, rule_sets) for entry in page.topics[topic].lines))
            if table:
                blocks.append(_grid(list(table.columns), table.rows))
            others = [each for each in places[topic] if each != path and common & {each, path}]
            if links := [_link(contents[each][0], path, each, topic) for each in others]:
                blocks.append(_wrapped(f"See also: {', '.join(links)}."))
        pages[path] = "\n\n".join(blocks) + "\n"
    return pages | {MONSTERS: book.page(NOTICE, _grid)}


def committed():
    paths = [*DOCS.glob(INDEX), *DOCS.glob("rules/*.md")]
    return {path.relative_to(DOCS).as_posix(): path.read_text(encoding="utf-8") for path in paths}
