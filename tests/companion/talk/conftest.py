from contextlib import closing
from dataclasses import replace

import pytest

from lyra.companion import turn as turns
from lyra.companion.companion import Companion
from lyra.settings import Settings
from lyra.store.database import Store


class Night:
    def __init__(self, store, monkeypatch):
        self.store, self._monkeypatch = store, monkeypatch
        self.use("offline")

    def use(self, backend, **backends):
        self.companion = Companion(self.store, Settings(backend=backend, backends=backends))

    def say(self, text, *, rules=True):
        """With rules=False the grammar finds no fact, as with a phrasing that it does not know."""
        with self._monkeypatch.context() as patch:
            if not rules:
                perceive = turns.perceive
                patch.setattr(turns, "perceive", lambda *given: replace(perceive(*given), facts=[]))
            turn = self.companion.hear(text)
            self.events = list(turn.run())
        written = [
            call for call, outcome in zip(turn.public()["calls"], turn.outcomes, strict=True) if outcome.wrote
        ]
        by_model = [(call["tool"], call["args"]) for call in written if call["by"] == "model"]
        return turn.public() | {"inbox": turn.message.inbox, "by_model": by_model}


@pytest.fixture
def empty_night(monkeypatch):
    with closing(Store()) as store:
        yield Night(store, monkeypatch)


@pytest.fixture
def night(server, empty_night):
    """A session in play, and a model that the test scripts."""
    empty_night.say("sat down 1/3 with 300")
    empty_night.say("seat the table: TAG, Jonathan")
    empty_night.use("cloud")
    return empty_night
