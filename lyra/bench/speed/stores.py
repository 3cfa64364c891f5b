"""The stores that suites run on: each is built once, and a suite gets a copy."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from lyra.bench.speed import STORES
from lyra.bench.speed.years import fill
from lyra.store import schema
from lyra.store.database import Store

DATABASE = "lyra.db"


@contextmanager
def home_with(name: str, folder: Path, seed: int) -> Iterator[Path]:
    """A scratch home that holds the named store. `folder` keeps the original for the next run."""
    kept = folder / f"{name}-seed-{seed}-schema-{schema.latest()}.db"
    with TemporaryDirectory(dir=folder) as scratch:
        database = Path(scratch, DATABASE)
        if kept.exists():
            shutil.copy(kept, database)
        else:
            build(database, STORES[name], seed)
            os.replace(shutil.copy(database, database.with_suffix(".copy")), kept)  # whole, or not there
        with database.open("rb+") as copy:
            os.fsync(copy.fileno())  # or a timed commit would wait for all of it
        yield database.parent


def build(database: Path, scale: float, seed: int) -> None:
    with closing(Store(database)) as store:
        if scale:
            fill(store, scale, seed)
