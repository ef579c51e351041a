"""Plain text is escaped for Discord's Markdown, so that it stays text."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

_MARKUP = re.compile(r"[\\*_~|`<]|(?<=\])\(|:(?=[\w+-]+:)|^[-#>+\[]|(?<=^[0-9])[.)]|(?<=^[0-9]{2})[.)]", re.MULTILINE)
# A backslash does not stop a ping or a link, but a space of no width does.
_LIVE = re.compile(r"@|:(?=//)|(?<=\w)\.(?=[^\W\d]{2})")
_STYLES = {"*": "**", "_": "*", "~": "~~", "`": "`"}
_MARKER = re.compile(r"⟦([^⟦⟧]*)⟧")


@lru_cache(maxsize=2048)
def escape(text: str) -> str:
    return _LIVE.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", text))


@dataclass(frozen=True)
class Markup:
    """This escapes plain text, and makes its ⟦markers⟧ into styles and mentions."""

    commands: dict[str, int] = field(default_factory=dict)

    def __call__(self, text: str) -> str:
        parts = _MARKER.split(text)
        return "".join(self.marker(part) if place % 2 else escape(part) for place, part in enumerate(parts))

    def marker(self, marker: str) -> str:
        sign, text = marker[0], marker[1:]
        if sign in _STYLES:
            return f"{_STYLES[sign]}{escape(text)}{_STYLES[sign]}"
        if marker == "@0":
            return "someone who has left"
        if marker.startswith(("@", "#")):
            return f"<{marker}>"
        if marker.startswith("t:"):
            return f"<{marker}:f> (<{marker}:R>)"
        command = self.commands.get(marker.split()[0])
        return f"</{marker}:{command}>" if command else f"`/{marker}`"
