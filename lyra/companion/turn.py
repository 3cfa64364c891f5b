"""One turn: perceive, route, classify, capture; then review, scout, compose and reply."""

import logging
import time
from collections.abc import Generator, Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from lyra.companion import dispatch, voice
from lyra.companion.capture.plan import Plan
from lyra.companion.classify import MessageType, route
from lyra.companion.compose import Brief
from lyra.companion.dispatch import By, Outcome, is_lookup
from lyra.companion.events import Event
from lyra.companion.limits import crossed_limits
from lyra.companion.questions import Ask, Request
from lyra.companion.scouting import Scouting, scout
from lyra.companion.snapshot import Mode, Snapshot, read_state, take_snapshot
from lyra.companion.tools.registry import Context
from lyra.language.messages.facts import Feeling
from lyra.language.messages.perceive import Perception, perceive
from lyra.store import messages
from lyra.store.backups import keep_backups
from lyra.store.database import Db
from lyra.store.sessions import tonight
from lyra.store.tables import Message, Question, Session, StoredHand

if TYPE_CHECKING:
    from lyra.companion.companion import Companion
    from lyra.companion.review import ToldReview

log = logging.getLogger(__name__)
_ASK_STAKES = Ask("What are the stakes, and what are you in for?", "stakes")
_OF_THE_TABLE = ("add_read", "record_hand", "log_stack", "add_buyin", "seat_players", "start_session")


class Turn:
    """The message is already saved. `capture` commits its facts, and `respond` talks about them."""

    snapshot: Snapshot
    perception: Perception

    def __init__(
        self, companion: "Companion", message: Message, began: float, command: Request | None
    ) -> None:
        self.companion, self.message, self._began, self._command = companion, message, began, command
        self.store, self.settings = companion.store, companion.settings
        self.type: MessageType = "CHAT"
        self.mode: Mode = "talk"
        self.outcomes: list[Outcome] = []
        self.review: ToldReview | None = None
        self.scouting = Scouting()
        self.question: Ask | None = None
        self.unlogged = False
        self.ms = 0.0
        self._lookups: list[Request] = []
        self._events: list[Event] = []
        self._recorded = 0  # how many of the outcomes have their rows
        self._answers = False
        self._repeat = False  # the sender has sent this message before

    def run(self) -> Iterator[Event]:
        yield from self.capture()
        yield from self.respond()

    def capture(self) -> list[Event]:
        """Read the message and commit all that is certain, in one transaction. Returns the receipts."""
        steps, text = self.companion.steps, self.message.text
        with self.store.writing(self.message.id) as db:
            self.message = db.get_one(Message, self.message.id)
            if self.message.type is not None:
                return self._as_before(db)
            self.snapshot = take_snapshot(db, self.settings, self.message)
            self.perception = Perception(text, [], []) if self._command else _perceive(text, self.snapshot)
            self.mode = route(self.perception, self.snapshot)
            self.type = steps.classify(self.perception)
            plan = Plan([self._command]) if self._command else steps.capture(self.perception, self.snapshot)
            self._commit(db, plan)
        self.ms = round((time.perf_counter() - self._began) * 1000, 1)
        self._events[:0] = [event for outcome in self.outcomes for event in _told(outcome)]
        return list(self._events)

    def respond(self) -> Iterator[Event]:
        """All that may be slow or may fail. Stopping it at any point loses only the commentary."""
        if self._repeat:
            return
        try:
            for event in self._respond():
                self._events.append(event)
                yield event
        finally:
            self._finish()

    def _respond(self) -> Iterator[Event]:
        self._review()
        for request in self._lookups:
            yield from self.call(request, "rules")
        quiet = self.snapshot.quiet
        with self.store.reading() as db:
            state = read_state(db, self.message.at)
            if self.mode == "poker" and not quiet:
                self.scouting = self._scout(db)
        spoke = False
        if (talker := self.companion.talker) and not (quiet or self._command):
            review = self.review.facts if self.review else ""
            asked = self.question.text if self.question else None
            brief = Brief(
                self.mode,
                self.type,
                self.settings.name,
                self.message.feeling,
                state,
                tuple(self.outcomes),
                self.scouting.note,
                review,
                asked,
            )
            yield from (Event("notice", line) for line in self.scouting.lines)
            for event in talker.reply(self, self.companion.steps.compose(brief)):
                spoke = spoke or event.kind == "text"
                yield event
        else:
            yield from (Event("notice", line) for line in self.scouting.lines)
        if reply := self._own_words(state, after_model=spoke):
            yield Event("text", "\n" * spoke + reply)
        if self.unlogged:
            yield Event("notice", voice.NOT_LOGGED)
        if self.question:
            yield Event("question", self.question.text)

    def call(self, request: Request, by: By) -> Generator[Event, None, Outcome]:
        """Run one more call, in a transaction of its own."""
        with self.store.reading() if is_lookup(request.tool) else self.store.writing(self.message.id) as db:
            outcome = dispatch.run(Context(db, self.settings, self.message), request, by)
            self.outcomes.append(outcome)
            if not is_lookup(request.tool):
                self._record_calls(db)
        if outcome.wrote:
            self.unlogged = False
        if outcome.result.ask:
            self.ask(outcome.result.ask)
        yield from _told(outcome)
        if outcome.result.hand and outcome.wrote:
            self._review()
        return outcome

    def ask(self, ask: Ask) -> None:
        """One question a turn. Any other outranks the one about the stakes."""
        if self.question in (None, _ASK_STAKES):
            self.question = ask

    def public(self) -> dict[str, Any]:
        """The turn as `lyra say --json` prints it."""
        return self.message.turn or self._public({})

    def _commit(self, db: Db, plan: Plan) -> None:
        message, snapshot = self.message, self.snapshot
        writes = [request for request in plan.requests if not is_lookup(request.tool)]
        self._lookups = [request for request in plan.requests if is_lookup(request.tool)]
        if self.mode != snapshot.mode:
            messages.prefer(db, "mode", self.mode)
        self.outcomes = [
            dispatch.run(Context(db, self.settings, message), request, "rules") for request in writes
        ]
        session = tonight(db, message.at) if writes else snapshot.session
        asks = [plan.ask, *(outcome.result.ask for outcome in self.outcomes), self._stakes_unknown(session)]
        self.question = next(filter(None, asks), None)
        self.unlogged, self._answers = plan.unlogged, plan.answers
        if snapshot.question and snapshot.question_stands and plan.answers:
            snapshot.question.answered_by = message.id
            db.get_one(Message, snapshot.question.message_id).inbox = False
        if session and session.open:
            self._events += [Event("notice", said) for said in crossed_limits(db, session, message.at)]
        feeling = self.perception.first(Feeling)
        message.type, message.feeling, message.session_id = (
            self.type,
            feeling and feeling.kind,
            session and session.id,
        )
        self._update_message(db, message)

    def _stakes_unknown(self, session: Session | None) -> Ask | None:
        """Asked once a night, of a fact told before the session was."""
        asked = self.snapshot.question
        if (session and session.stakes) or not any(o.ok and o.tool in _OF_THE_TABLE for o in self.outcomes):
            return None
        if (
            asked
            and asked.ask["expects"] == "stakes"
            and self.snapshot.last_write
            and self.snapshot.last_write.distance < 6
        ):
            return None
        return (
            Ask("What are the stakes?", "stakes") if session and session.invested is not None else _ASK_STAKES
        )

    def _review(self) -> None:
        if hand := self._hand():
            from lyra.companion.review import review_told

            self.review = review_told(self.store, self.message.id, hand.id)
            if self.review.question:
                self.ask(Ask(self.review.question, "hand"))

    def _scout(self, db: Db) -> Scouting:
        try:
            return scout(db, self.snapshot, self.perception, self.outcomes, mental=self.type == "MENTAL")
        except Exception:  # a fault here must not cost the player the turn
            log.exception("the scouting desk failed")
            return Scouting()

    def _own_words(self, state: dict[str, Any], *, after_model: bool) -> str:
        """The reply offline. After a model has spoken, only what it cannot be trusted to say."""
        feeling, quiet = self.message.feeling, self.snapshot.quiet
        said = []
        if feeling in voice.GRAVE or (
            feeling
            and not after_model
            and not quiet
            and not self._did("reset_ritual", "scar_note", "alligator_blood", "confidence_bank")
        ):
            said.append(
                voice.to_a_feeling(
                    feeling or "", self.message.id, gator=state["gator"], banked=self.scouting.banked
                )
            )
        if not after_model:
            opinion = [self.review.opinion] if self.review and not quiet else []
            said = [
                *opinion,
                *(o.result.answer for o in self.outcomes if o.by == "rules" and o.result.answer),
                *said,
            ]
        said += self.companion.afterwards(self.outcomes)
        silent = not (
            said or after_model or self.outcomes or self.question or self.unlogged or self._events or quiet
        )
        return (
            voice.to_anything_else(self.perception, poker=self.mode == "poker")
            if silent
            else "\n".join(filter(None, said))
        )

    def _did(self, *tools: str) -> bool:
        return any(outcome.ok and outcome.tool in tools for outcome in self.outcomes)

    def _hand(self) -> StoredHand | None:
        return next((o.result.hand for o in reversed(self.outcomes) if o.result.hand and o.wrote), None)

    def _finish(self) -> None:
        with self.store.writing() as db:
            message = db.get_one(Message, self.message.id)
            message.reply = "".join(event.text for event in self._events if event.kind == "text").strip()
            message.turn = self._public(read_state(db, message.at))
            self._update_message(db, message)
        self.message = message
        keep_backups(self.store, force=self._did("end_session"))

    def _update_message(self, db: Db, message: Message) -> None:
        refused = any(
            not o.ok and o.by == "rules" and not is_lookup(o.tool) and o.tool not in messages.UNDOING
            for o in self.outcomes
        )
        # A fact that waits on an answer is not logged yet, either.
        waiting = self.question is not None and not self.outcomes
        message.inbox = self.unlogged or ((refused or waiting) and not self._command)
        message.villain_id = next(
            (o.result.villain.id for o in reversed(self.outcomes) if o.result.villain), None
        )
        self._record_calls(db)
        if self.question and self.question is not getattr(self, "_stored_question", None):
            db.add(Question(message_id=message.id, text=self.question.text, ask=asdict(self.question)))
            self._stored_question = self.question

    def _record_calls(self, db: Db) -> None:
        db.add_all(dispatch.call_rows(self.message.id, self.outcomes[self._recorded :]))
        self._recorded = len(self.outcomes)

    def _as_before(self, db: Db) -> list[Event]:
        """A message that arrives twice is answered from the record."""
        self._repeat = True
        self._events = [
            Event("receipt", call.receipt or "") for call in messages.writes_of(db, self.message.id)
        ]
        before = self.message.turn or {}
        self._events += [Event("notice", notice) for notice in before.get("notices", [])]
        self._events += [Event("text", self.message.reply)] * bool(self.message.reply)
        self._events += [Event("question", before["question"])] if before.get("question") else []
        self.message.turn = before or self._public(read_state(db, self.message.at)) | {
            "type": self.message.type
        }
        return list(self._events)

    def _public(self, state: dict[str, Any]) -> dict[str, Any]:
        hand = self.review.hand if self.review else self._hand()

        def texts(kind: str) -> list[str]:
            return [event.text for event in self._events if event.kind == kind]

        return {
            "say": self.message.text,
            "type": self.type,
            "ms": self.ms,
            "calls": [outcome.public() for outcome in self.outcomes],
            "receipts": texts("receipt"),
            "question": self.question and self.question.text,
            "reply": "".join(texts("text")).strip(),
            "hand": hand and hand.read().public(hand.id),
            "state": state,
            "id": self.message.id,
            "at": self.message.at.isoformat(timespec="seconds"),
            "mode": self.mode,
            "notices": texts("notice"),
            "choices": list(self.question.options) if self.question else [],
            "scouting": self.scouting.note,
        }


def _perceive(text: str, snapshot: Snapshot) -> Perception:
    from lyra.language.messages.facts import Unclear

    try:
        return perceive(text, snapshot.scene())
    except Exception:  # a fault in the grammar sends the message to the inbox
        log.exception("could not read a message")
        return Perception(text, [], [Unclear(text)])


def _told(outcome: Outcome) -> list[Event]:
    if outcome.result.receipt:
        return [Event("receipt", outcome.result.receipt)]
    if outcome.error and outcome.by == "rules" and not outcome.result.ask:
        cause = outcome.error.removesuffix(".")
        return [
            Event(
                "notice",
                f"{cause[0].upper()}{cause[1:]}." if is_lookup(outcome.tool) else f"Not logged: {cause}.",
            )
        ]
    return []
