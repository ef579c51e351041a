"""mutmut makes the mutants, each of which is one small change to one file."""

import ast
import random
import re
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path

import libcst
from mutmut.configuration import config
from mutmut.mutation.file_mutation import Mutation, create_mutations

# mutmut's own runner cannot run a decorated function, so it makes no mutants of one. Many rules are properties, and
# our runner has no such limit, so the decorators are comments while mutmut reads the file.
_DECORATOR, _HIDDEN_DECORATOR = re.compile(r"^( *)@", re.MULTILINE), re.compile(r"^( *)#@", re.MULTILINE)


@dataclass
class Mutant:
    path: Path
    module: libcst.Module
    mutation: Mutation

    def source(self):
        changed = self.module.deep_replace(self.mutation.original_node, self.mutation.mutated_node)
        return _HIDDEN_DECORATOR.sub(r"\1@", changed.code)

    def lines(self):
        """Give the lines of the smallest statement that holds the change."""
        nodes = ast.walk(ast.parse(self.path.read_text(encoding="utf-8")))
        spans = (range(node.lineno, node.end_lineno + 1) for node in nodes if isinstance(node, ast.stmt))
        return min((span for span in spans if self.mutation.source_span.start_line in span), key=len)

    def describe(self):
        before = self.path.read_text(encoding="utf-8").splitlines()
        _, _, *diff = unified_diff(before, self.source().splitlines(), n=0)
        changes = (f"    {line[0]} {line[1:].strip()}" for line in diff if not line.startswith("@@"))
        return "\n".join([f"{self.path}:{self.mutation.source_span.start_line}", *changes])


def every_mutant():
    """Make all the mutants that `[tool.mutmut]` in pyproject.toml allows."""
    paths = sorted(path for folder in config().source_paths for path in folder.rglob("*.py"))
    mutants = []
    for path in filter(config().should_mutate, paths):
        module, mutations, *_ = create_mutations(str(path), _DECORATOR.sub(r"\1#@", path.read_text(encoding="utf-8")))
        mutants += [Mutant(path, module, mutation) for mutation in mutations]
    return mutants


def sample(mutants, size, seed):
    return random.Random(seed).sample(mutants, size)
