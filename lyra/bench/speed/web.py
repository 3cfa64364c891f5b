"""`lyra web` as a phone meets it: a real server on loopback, by the wall clock."""

import json
import re
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

from lyra.bench.speed.night import HAND, OPENING, READ, STACK
from lyra.bench.speed.processes import LYRA, environment
from lyra.bench.speed.timing import Timing, p95
from lyra.errors import LyraError

_ROUNDS = 25
_MESSAGES = {"a stack": STACK, "a read": READ, "a hand": HAND}
_LOOKUPS = (
    "tonight",
    "sessions",
    "sessions/1",
    "stats",
    "players",
    "players/1",
    "hands",
    "hands?q=AK+on+the+button",
    "hands/1",
)


def run(home: Path) -> Iterator[Timing]:
    with _serving(home) as (connection, token):
        ask = partial(_first_line_ms, connection, token)
        for text in (*OPENING, *_MESSAGES.values()):
            ask("messages", text)
        for name, text in _MESSAGES.items():
            yield _timing(f"receipt for {name}", [ask("messages", text) for _ in range(_ROUNDS)], 50)
        for path in _LOOKUPS:
            yield _timing(f"GET {path}", [ask(path) for _ in range(_ROUNDS)])


def _timing(name: str, times: list[float], most_ms: float | None = None) -> Timing:
    return Timing(name, p95(times), most_ms, note=f"median {median(times):.1f} ms")


@contextmanager
def _serving(home: Path) -> Iterator[tuple[HTTPConnection, str]]:
    command = [*LYRA, "web", "--port", "0", "--no-open"]
    with subprocess.Popen(command, env=environment(home), stdout=subprocess.PIPE, text=True) as server:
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
