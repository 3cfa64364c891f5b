"""Lyra's questions. Each is stored with the calls that an answer leads to, so any process can take the answer."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from lyra.errors import LyraError


class Request(NamedTuple):
    """A tool call that has not run yet."""

    tool: str
    args: dict[str, Any]


@dataclass(frozen=True)
class Ask:
    text: str
    expects: Literal["yes_no", "amount", "stakes", "choice", "person", "hand"]
    # For an amount or a person: the call that the answer completes, and the argument that it fills.
    request: Request | None = None
    slot: str = "amount"
    # For yes_no ("yes", "no") and choice (the words that pick each): the calls that follow.
    options: dict[str, list[Request]] = field(default_factory=dict)

    @classmethod
    def stored(cls, values: dict[str, Any]) -> "Ask":
        request = values["request"] and Request(*values["request"])
        options = {key: [Request(*call) for call in calls] for key, calls in values["options"].items()}
        return cls(**values | {"request": request, "options": options})


class Unsure(LyraError):
    """A tool wrote nothing, because it could have been wrong."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(ask.text)
        self.ask = ask
