"""Discord's limits on a message, a form and a command, which discord.py does not check."""

from functools import lru_cache

import regex
from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("zero").enable(["escape", "emphasis", "backticks", "strikethrough"])
_MENTION = regex.compile(r"(?<!\\)<(?:[@#/]|t:)[^<>]+>")
_EMOJI = regex.compile(r"\p{RI}{2}|\u20e3|\p{Extended_Pictographic}(?:\ufe0f?\u200d\p{Extended_Pictographic})*")


@lru_cache(maxsize=4096)
def nodes(text):
    """What a client counts as formatted. By a real parser, so that it shares no mistake with the bot's count."""
    tokens = _MARKDOWN.parseInline(text)[0].children
    spans = sum(token.nesting == 1 or token.type == "code_inline" for token in tokens)
    return spans + len(_MENTION.findall(text)) + len(_EMOJI.findall(text))


def units(text):
    return len((text or "").encode("utf-16-le")) // 2


def walk(components):
    for component in components or ():
        yield component
        yield from walk([*component.get("components", ()), *filter(None, [component.get("component")])])


def check_components(rows):
    assert len(rows) <= 5
    items = list(walk(rows))
    ids = [item["custom_id"] for item in items if "custom_id" in item]
    assert len(set(ids)) == len(ids), ids
    assert all(1 <= units(each) <= 100 for each in ids)
    for item in items:
        assert len(item.get("components", ())) <= 5
        assert units(item.get("label")) <= (45 if item["type"] == 18 else 80)
        assert units(item.get("placeholder")) <= 150
        if "options" in item:
            values = [option["value"] for option in item["options"]]
            assert 1 <= len(values) == len(set(values)) <= 25
            assert item.get("max_values", 1) <= len(values)
            assert all(
                units(option.get(part)) <= 100 for option in item["options"] for part in ("label", "description")
            )


def check_message(message):
    embeds = message.get("embeds") or []
    assert units(message.get("content")) <= 2000
    assert len(embeds) <= 10
    for text in filter(None, [message.get("content"), *(embed.get("description") for embed in embeds)]):
        assert nodes(text) < 200, text
    assert all(units(embed.get("title")) <= 256 and 1 <= units(embed.get("description")) <= 4096 for embed in embeds)
    assert sum(units(embed.get("title")) + units(embed.get("description")) for embed in embeds) <= 6000
    assert units(str(message.get("nonce", ""))) <= 25
    assert all(units(file.get("description")) <= 1024 for file in message.get("attachments") or ())
    check_components(message.get("components") or [])
    if message.get("content"):
        allowed = message["allowed_mentions"]
        assert not allowed.get("parse") and not allowed.get("roles") and len(allowed.get("users", ())) <= 100


def check_request(request):
    body = request.json
    if isinstance(body, dict):
        data = body.get("data") or body
        check_message(data)
        assert len(data.get("choices", ())) <= 25
        assert all(1 <= units(choice["name"]) <= 100 for choice in data.get("choices", ()))


def check_rendered(message):
    """The same for a `bot.render.pages.Message`."""
    check_message(
        {
            "content": message.content,
            "embeds": [embed.to_dict() for embed in message.embeds],
            "components": message.buttons.to_components() if message.buttons else [],
            "allowed_mentions": {"users": message.pings},
        }
    )
