"""`lyra web` as a phone meets it: a real server on loopback, over years of play, by the wall clock."""

import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from lyra.bench.speed.timing import Timing
from lyra.bench.speed.years import fill
from lyra.bench.statistics import percentile
from lyra.errors import LyraError
from lyra.settings import OFFLINE
from lyra.store.database import Store

_ROUNDS = 40
_OPENING = ("sat down 1/3 at the Aria for 300", "at my table: Mike, Dana and Priya")
_MESSAGES = {
    "a stack": "stack 410",
    "a read": "Mike limped K5o under the gun",
    "a hand": "I open AhKh to 15 on the button, Dana calls. Flop Kd 7h 2h, she checks, I bet 20, she folds",
}
_LOOKUPS = (
    "tonight",
    "sessions",
    "sessions/1000",
    "stats",
    "players",
    "players/1",
    "hands",
    "hands?q=AK+on+the+button",
    "hands/1000",
)


def run(seed: int) -> Iterator[Timing]:
    with TemporaryDirectory() as home:
        with closing(Store(Path(home) / "lyra.db")) as store:
            fill(store, seed=seed)
        with _serving(home) as (connection, token):
            ask = partial(_first_line_ms, connection, token)
            for text in (*_OPENING, *_MESSAGES.values()):
                ask("messages", text)
            for name, text in _MESSAGES.items():
                yield _timing(f"receipt for {name}", [ask("messages", text) for _ in range(_ROUNDS)], 50)
            for path in _LOOKUPS:
                yield _timing(f"GET {path}", [ask(path) for _ in range(_ROUNDS)])


def _timing(name: str, times: list[float], most_ms: float | None = None) -> Timing:
    return Timing(name, percentile(times, 95) or 0, most_ms, note=f"median {median(times):.1f} ms")


@contextmanager
def _serving(home: str) -> Iterator[tuple[HTTPConnection, str]]:
    command = [sys.executable, "-m", "lyra", "--backend", OFFLINE, "web", "--port", "0", "--no-open"]
    settings = os.environ | {"LYRA_HOME": home}
    with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not (link := server.stdout and re.search(r":(\d+)/#token=(\S+)", server.stdout.readline())):
                raise LyraError("lyra web did not start")
            with closing(HTTPConnection("127.0.0.1", int(link[1]), timeout=300)) as connection:
                yield connection, link[2]
        finally:
            server.terminate()


def _first_line_ms(connection: HTTPConnection, token: str, path: str, text: str | None = None) -> float:
    """The first line of a turn holds its receipts; that of a lookup, everything."""
    headers = {
        "Authorization": f"Bearer {token}",
        "Content-Type": "application/json",
        "Accept": "application/x-ndjson",
    }
    start = time.perf_counter()
    connection.request(
        "POST" if text else "GET", f"/api/{path}", text and json.dumps({"text": text}), headers
    )
    response = connection.getresponse()
    first = response.readline()
    elapsed = time.perf_counter() - start
    response.read()
    if response.status != 200 or (text and not json.loads(first)["receipts"]):
        raise LyraError(f"{text or path} got {first.decode()}")
    return 1000 * elapsed
