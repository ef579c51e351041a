"""Sorting things into lots."""

from collections.abc import Callable, Iterable
from typing import TypeVar

K = TypeVar("K")
T = TypeVar("T")


def grouped(items: Iterable[T], key: Callable[[T], K]) -> dict[K, list[T]]:
    """Unlike `itertools.groupby`, the items need not be sorted. Lots and their members keep the order given."""
    lots: dict[K, list[T]] = {}
    for item in items:
        lots.setdefault(key(item), []).append(item)
    return lots
