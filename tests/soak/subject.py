"""The bot, but a deadline may be as short as a second. Its clock and its timers are the real ones.

In a folder with a file called `seed`, which only the undisturbed replay has, each new fight takes the seed in it.
"""

import runpy
from pathlib import Path
from unittest.mock import patch

from bot.dice import keyed

if __name__ == "__main__":
    # Before the modules that import these by name.
    if Path("seed").exists():
        patch.object(keyed, "new_seed", Path("seed").read_text).start()
    patch("bot.table_state.SHORTEST", 1).start()
    # A closing log is given up after five deaths in a row while it is built. Here none is the log's doing.
    patch("bot.delivery.closing_logs.MOST_BUILDS", 1000).start()

    from bot.cli import main
    from bot.service.playing import clock

    # By its path, since the tests are not installed with the bot.
    reporting = runpy.run_path(Path(__file__).with_name("runs.py"))["reporting"]
    patch.object(clock, "_act_on_timer", reporting(clock._act_on_timer)).start()

    main()
