"""The minutes of a turn: its calls, its question and its reply, as rows and as JSON."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from lyra.companion.dispatch import Outcome, call_row, is_lookup
from lyra.companion.events import Event
from lyra.companion.questions import Ask
from lyra.companion.snapshot import read_state
from lyra.store import messages
from lyra.store.database import Db
from lyra.store.tables import Message, Question

if TYPE_CHECKING:
    from lyra.companion.turn import Turn


class Minutes:
    def __init__(self, turn: "Turn") -> None:
        self._turn = turn
        self._written: list[Outcome] = []
        self._asked: Ask | None = None

    def write_call(self, db: Db, outcome: Outcome) -> None:
        db.add(call_row(self._turn.message.id, outcome))
        self._written.append(outcome)

    def write(self, db: Db, message: Message) -> None:
        """Bring the rows up to date with the turn so far."""
        turn = self._turn
        for outcome in turn.outcomes:
            if not any(outcome is written for written in self._written):
                self.write_call(db, outcome)
        if turn.question and turn.question is not self._asked:
            db.add(Question(message_id=message.id, text=turn.question.text, ask=asdict(turn.question)))
            self._asked = turn.question
        about = [outcome.result.villain for outcome in turn.outcomes if outcome.result.villain]
        message.villain_id = about[-1].id if about else None
        # A fact that was refused, or that waits on an answer, is not logged either.
        waiting = any(map(_lost_a_fact, turn.outcomes)) or (turn.question is not None and not turn.outcomes)
        message.inbox = turn.unlogged or (waiting and not turn.command)

    def close(self, db: Db) -> Message:
        message = db.get_one(Message, self._turn.message.id)
        message.turn = self.public(read_state(db, message.at))
        message.reply = message.turn["reply"]
        self.write(db, message)
        return message

    def recall(self, db: Db) -> list[Event]:
        """A message that arrives twice is answered from the record."""
        message = self._turn.message
        before = message.turn or {}
        self._turn.events = [
            *(Event("receipt", call.receipt or "") for call in messages.writes_of(db, message.id)),
            *(Event("notice", notice) for notice in before.get("notices", [])),
            *([Event("text", message.reply)] if message.reply else []),
            *([Event("question", before["question"])] if before.get("question") else []),
        ]
        return list(self._turn.events)

    def public(self, state: dict[str, Any]) -> dict[str, Any]:
        turn = self._turn
        hand = turn.review.hand if turn.review else turn.hand

        def texts(kind: str) -> list[str]:
            return [event.text for event in turn.events if event.kind == kind]

        return {
            "say": turn.message.text,
            "type": turn.message.type,
            "ms": turn.ms,
            "calls": [outcome.public() for outcome in turn.outcomes],
            "receipts": texts("receipt"),
            "question": turn.question.text if turn.question else None,
            "reply": "".join(texts("text")).strip(),
            "hand": hand.read().public(hand.id) if hand else None,
            "state": state,
            "id": turn.message.id,
            "at": turn.message.at.isoformat(timespec="seconds"),
            "mode": turn.mode,
            "notices": texts("notice"),
            "choices": list(turn.question.options) if turn.question else [],
            "scouting": turn.scouting.note,
        }


def _lost_a_fact(outcome: Outcome) -> bool:
    return (
        not outcome.ok
        and outcome.by == "rules"
        and not is_lookup(outcome.tool)
        and outcome.tool not in messages.UNDOING
    )
