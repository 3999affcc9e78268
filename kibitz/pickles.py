"""The names that pickles hold: public ones in new pickles, and moved modules in old ones."""

import sys

from kibitz.games.core import records, table
from kibitz.games.core.pickling import pickle_through
from kibitz.games.core.position import Position
from kibitz.games.loading import load, load_record

# The first release pickled private fields, and so named each class by its module.
MOVED_MODULES = {
    "kibitz.games.records": records,
    "kibitz.games.table": table,
}


def set_up_pickles() -> None:
    sys.modules.update(MOVED_MODULES)
    # pickle names a function by its `__module__`.
    load.__module__ = load_record.__module__ = "kibitz"
    pickle_through(Position, load)  # type: ignore[type-abstract]
    pickle_through(records.Record, load_record)
