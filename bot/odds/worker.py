"""A worker process: reads what to play, writes a line on how it set the fight up, and then a line for each fight."""

import gc
import os
import pickle
import sys
import threading
from collections.abc import Iterator
from time import monotonic

from msgspec import Struct, json

from bot.odds.prepare import Setup, prepare
from bot.odds.simulate import Result, dice_of, play_out
from bot.text import Refusal

FLUSH_SECONDS = 0.1  # Waking the parent for each fight would take time from the other workers.


class Share(Struct):
    setup: Setup
    seed: int
    numbers: range  # Of its fights.


class Prepared(Struct):
    characters: dict[str, str]  # Their names, by id.
    assumed: list[str]
    unplayed: list[str]
    warning: str | None


def _lines(share: Share) -> Iterator[Prepared | str | Result]:
    """The text of a refusal takes the place of all else."""
    try:
        scenario, assumed, unplayed = prepare(share.setup)
    except Refusal as refusal:
        yield str(refusal)
        return
    yield Prepared(scenario.characters, assumed, unplayed, scenario.warning)
    for number in share.numbers:
        yield play_out(scenario, dice_of(share.seed, number))


def _exit_with_parent() -> None:
    """The pipe closes however the parent ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main() -> None:
    share = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    gc.freeze()
    gc.set_threshold(20_000)
    flushed = monotonic()
    # Not sys.stdout, which has no buffer under PYTHONUNBUFFERED.
    with open(sys.stdout.fileno(), "wb", closefd=False) as out:
        for line in _lines(share):
            out.write(json.encode(line) + b"\n")
            if monotonic() - flushed > FLUSH_SECONDS:
                out.flush()
                flushed = monotonic()
    # The parent ends it, and so never signals a process that has gone.
    threading.Event().wait()


if __name__ == "__main__":
    main()
