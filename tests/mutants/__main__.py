import sys
from tempfile import TemporaryDirectory

import click

from tests.mutants.making import every_mutant, sample
from tests.mutants.running import Copy

GOAL = 90  # Per cent.


@click.command(help="Run the engine's tests on a sample of mutants, and list those that survive.")
@click.option("--size", default=300, type=click.IntRange(1), help="How many mutants to draw.")
@click.option("--seed", default=1, help="The same seed and source give the same sample.")
@click.argument("numbers", nargs=-1, type=click.IntRange(1))
def main(size, seed, numbers):
    mutants = every_mutant()
    drawn = enumerate(sample(mutants, min(size, len(mutants)), seed), 1)
    chosen = {number: mutant for number, mutant in drawn if number in numbers or not numbers}
    if missing := set(numbers) - chosen.keys():
        raise click.UsageError(f"The sample has no mutant {min(missing)}.")
    click.echo(f"Trying {len(chosen)} of {len(mutants):,} mutants, with seed {seed}.")
    caught = 0
    with TemporaryDirectory() as folder:
        copy = Copy(folder)
        for number, mutant in chosen.items():
            if copy.catches(mutant):
                caught += 1
            else:
                click.echo(f"Mutant {number} survives: {mutant.describe()}")
    share = 100 * caught / len(chosen)
    click.echo(f"Caught {caught} of {len(chosen)}: {share:.1f}%. The goal is {GOAL}%.")
    sys.exit(share < GOAL)


if __name__ == "__main__":
    main()
