"""Things that only one scenario can have at a time: game clients, and fixed usernames."""

import threading
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True, slots=True, eq=False)
class _Wish(Generic[T]):
    named: Sequence[T]
    others: int


class Pool(Generic[T]):
    """All or none, so that two takers never wait for each other, and first come, first served."""

    def __init__(self, members: Sequence[T] = ()) -> None:
        self._members = members
        self._changed = threading.Condition()
        self._busy: set[T] = set()
        self._line: list[_Wish[T]] = []

    @property
    def waiting(self) -> int:
        return len(self._line)

    @contextmanager
    def take(self, named: Sequence[T], others: int = 0) -> Iterator[list[T]]:
        """Wait for the named ones and for so many other members. Yields the others."""
        wish = _Wish(named, others)
        with self._changed:
            self._line.append(wish)
            try:
                while (spares := self._granted(wish)) is None:
                    self._changed.wait()
                self._busy.update(named, spares)
            finally:
                self._line.remove(wish)
                self._changed.notify_all()
        try:
            yield spares
        finally:
            with self._changed:
                self._busy.difference_update(named, spares)
                self._changed.notify_all()

    def _granted(self, wish: _Wish[T]) -> list[T] | None:
        # What is free is kept for those further ahead, or scenarios with one player would always win.
        gone = set(self._busy)
        for earlier in self._line[: self._line.index(wish)]:
            gone.update(earlier.named, self._spares(earlier, gone))
        spares = self._spares(wish, gone)
        return spares if len(spares) == wish.others and gone.isdisjoint(wish.named) else None

    def _spares(self, wish: _Wish[T], gone: set[T]) -> list[T]:
        return [one for one in self._members if one not in gone and one not in wish.named][: wish.others]
