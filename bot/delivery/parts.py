"""A document is split into files that Discord will take, with only one in memory at a time."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass

from bot.render.pages import File
from bot.views.log import WHOLE, FilePart

# Under the least that Discord allows. A higher allowance is not used, since a file is held in memory.
LARGEST_FILE = 8 * 2**20
_SEPARATOR, _PART_LABEL = 2, 200  # Bytes to allow for each.


@dataclass(frozen=True)
class Piece:
    topic: int | str  # Neighbours with the same one stay in one file, if any file can hold them.
    data: bytes


Assemble = Callable[[list[Piece], FilePart], bytes]


async def files(
    name: str, pieces: AsyncIterator[Piece], assemble: Assemble, limit: int
) -> AsyncIterator[tuple[File, FilePart]]:
    """Yield one file of that name, or several that are numbered. `assemble` makes a whole document of some pieces."""

    def file(held: list[Piece], part: FilePart) -> tuple[File, FilePart]:
        return File(name if part == WHOLE else name.replace(".", f"-{part.number}."), assemble(held, part)), part

    room = min(limit, LARGEST_FILE) - len(assemble([], WHOLE)) - _PART_LABEL
    held: list[Piece] = []
    number, size = 1, 0
    async for piece in pieces:
        size += len(piece.data) + _SEPARATOR
        while held and size > room:
            cut = max((place for place, each in enumerate(held, 1) if each.topic != piece.topic), default=len(held))
            yield file(held[:cut], FilePart(number, last=False))
            size -= sum(len(each.data) + _SEPARATOR for each in held[:cut])
            held, number = held[cut:], number + 1
        held.append(piece)
    yield file(held, FilePart(number, last=True))
