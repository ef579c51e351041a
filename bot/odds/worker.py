"""A worker process: reads one line that says what to play, and writes a line for each fight."""

import gc
import os
import sys
import threading
from time import monotonic

from msgspec import Struct, json

from bot.odds.simulate import Scenario, dice_of, play_out

FLUSH_SECONDS = 0.1  # Waking the parent for each fight would take time from the other workers.


class Share(Struct):
    scenario: Scenario
    seed: int
    numbers: tuple[int, int, int]  # Of its fights, as a range.


def _exit_with_parent() -> None:
    """The pipe closes however the parent ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def main() -> None:
    share = json.decode(sys.stdin.buffer.readline(), type=Share)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    gc.freeze()
    gc.set_threshold(20_000)
    flushed = monotonic()
    # Not sys.stdout, which has no buffer under PYTHONUNBUFFERED.
    with open(sys.stdout.fileno(), "wb", closefd=False) as out:
        for number in range(*share.numbers):
            out.write(json.encode(play_out(share.scenario, dice_of(share.seed, number))) + b"\n")
            if monotonic() - flushed > FLUSH_SECONDS:
                out.flush()
                flushed = monotonic()
    # The parent ends it, and so never signals a process that has gone.
    threading.Event().wait()


if __name__ == "__main__":
    main()
