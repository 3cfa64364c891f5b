"""The model's part of a turn. However it goes, the record and the receipts already stand."""

from collections.abc import Callable, Generator, Iterator, Mapping
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from lyra.backends.protocol import Backend
from lyra.backends.registry import open_backend, resolve
from lyra.companion.compose import Prompt
from lyra.companion.events import Event
from lyra.companion.talk.line import Line
from lyra.companion.talk.loop import Loop
from lyra.errors import LyraError
from lyra.settings import OFFLINE, Settings
from lyra.store.database import Store

if TYPE_CHECKING:
    from lyra.companion.turn import Turn


Openers = Mapping[str, Callable[[], Backend]]


def _chain(settings: Settings, switched_from: str | None) -> Openers:
    """The chosen backend, then each fallback that the settings ask for."""
    chosen = switched_from in (None, OFFLINE, settings.backend)
    chain = {settings.backend: resolve(settings.backend, settings, chosen=chosen)}
    name = chain[settings.backend].fallback
    while name is not None and name != OFFLINE and name not in chain:
        chain[name] = resolve(name, settings, chosen=False)
        name = chain[name].fallback
    return {name: partial(open_backend, name, found) for name, found in chain.items()}


class Talker:
    """A backend is opened on first use, after the receipts: importing its library takes most of a second.

    The benchmark brings its own `backend`, and also runs one with nothing to check it.
    """

    def __init__(
        self,
        store: Store,
        settings: Settings,
        switched_from: str | None = None,
        *,
        backend: Backend | None = None,
        guarded: bool = True,
    ) -> None:
        self._store, self._guarded = store, guarded
        self._openers: Openers = (
            {backend.name: lambda: backend} if backend else _chain(settings, switched_from)
        )
        self._insist = switched_from is not None  # asked for by name, a backend is tried though it was down
        self._lines: dict[str, Line] = {}

    def reply(self, turn: "Turn", prompt: Prompt) -> Iterator[Event]:
        loop = Loop(turn, prompt, self._guarded)
        names = list(self._openers)
        for name, spare in zip(names, [*names[1:], None], strict=True):
            if (fault := (yield from self._try(name, loop))) is None:
                break
            if loop.speech.spoke or spare is None:
                yield Event(
                    "notice", f"{fault}. {'The reply stops there' if loop.speech.spoke else 'No commentary'}."
                )
                break
            yield Event("notice", f"{fault}. Asking {spare} instead.")
        if loop.trouble:
            yield Event("notice", f"The model {loop.trouble}.")
        if loop.speech.invented_figure:
            yield Event("notice", "I left out a figure that no calculation backed.")
        if loop.speech.owes_a_write:
            turn.unlogged = True

    def _try(self, name: str, loop: Loop) -> Generator[Event, None, str | None]:
        """Returns what went wrong, if anything did."""
        insist, self._insist = self._insist, False
        try:
            if name not in self._lines:
                self._lines[name] = Line(self._store, self._openers[name]())
            line = self._lines[name]
            if not insist and (rest := line.rest_left()):
                return f"{name} is down; I'll try it again in {ceil(rest)} s"
            yield from loop.run(line)
        except LyraError as error:
            return str(error)
        return None
