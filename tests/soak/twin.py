"""The bot, but each new fight takes the seed in the file `seed`. Only the undisturbed replay runs this."""

from pathlib import Path

from bot.dice import keyed

if __name__ == "__main__":
    keyed.new_seed = Path("seed").read_text

    from bot.cli import main

    main()
