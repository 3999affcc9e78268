"""Pickling as the file format, which later releases go on reading whatever their fields are."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar, Self, SupportsIndex

from kibitz.games.core.errors import KibitzError

Loader = Callable[[dict[str, Any]], object]


class Storable(ABC):
    """An immutable value that has a file format: a position or a record."""

    _loader: ClassVar[Loader]

    @abstractmethod
    def to_dict(self) -> dict[str, Any]:
        """Plain data that `kibitz.load`, or `kibitz.load_record`, reads back to an equal value."""

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        load = type(self)._loader
        with suppress(KibitzError):
            if load(table := self.to_dict()) == self:
                return load, (table,)
        # No file holds this one: it is of a subclass, or play has passed a limit of files.
        return super().__reduce_ex__(protocol)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, _: object) -> Self:
        return self


def pickle_through(kind: type[Storable], loader: Loader) -> None:
    """The loaders know every game, so they are handed in from above."""
    kind._loader = loader
