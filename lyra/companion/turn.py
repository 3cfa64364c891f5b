"""One turn. `capture` and `_respond` read top to bottom as its steps."""

import logging
import time
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Any

from lyra.companion import dispatch, replies
from lyra.companion.capture.plan import Plan
from lyra.companion.capture.rules import obey
from lyra.companion.classify import route
from lyra.companion.compose import Brief
from lyra.companion.dispatch import By, Outcome, is_lookup
from lyra.companion.events import Event
from lyra.companion.limits import crossed_limits
from lyra.companion.minutes import Minutes
from lyra.companion.questions import Ask, Request
from lyra.companion.scouting import Scouting, scout
from lyra.companion.snapshot import Mode, Snapshot, read_state, take_snapshot
from lyra.companion.tools.registry import Context
from lyra.language.messages.facts import Feeling, Unclear
from lyra.language.messages.perceive import Perception, perceive
from lyra.store import messages
from lyra.store.backups import keep_backups
from lyra.store.database import Db
from lyra.store.sessions import tonight
from lyra.store.tables import Message, Session, StoredHand

if TYPE_CHECKING:
    from lyra.companion.companion import Companion
    from lyra.companion.review import ToldReview

log = logging.getLogger(__name__)
_OF_THE_TABLE = ("add_read", "record_hand", "log_stack", "add_buyin", "seat_players", "start_session")


class Turn:
    """The message is already saved. `capture` commits its facts, and `respond` talks about them."""

    snapshot: Snapshot
    perception: Perception

    def __init__(
        self, companion: "Companion", message: Message, began: float, command: Request | None
    ) -> None:
        self.companion, self.store, self.settings = companion, companion.store, companion.settings
        self.message, self.command, self._began = message, command, began
        self.mode: Mode = "talk"
        self.outcomes: list[Outcome] = []
        self.events: list[Event] = []
        self.review: ToldReview | None = None
        self.scouting = Scouting()
        self.question: Ask | None = None
        self.unlogged = False  # it looked like a fact, and nothing came of it
        self.ms = 0.0
        self._plan: Plan | None = None  # stays None for a message that had been sent before
        self._minutes = Minutes(self)

    def run(self) -> Iterator[Event]:
        yield from self.capture()
        yield from self.respond()

    def capture(self) -> list[Event]:
        """Read the message and commit all that is certain, in one transaction. Returns the receipts."""
        steps = self.companion.steps
        with self.store.writing(self.message.id) as db:
            message = self.message = db.get_one(Message, self.message.id)
            if message.type is not None:
                return self._minutes.recall(db)
            snapshot = self.snapshot = take_snapshot(db, self.settings, message)
            perception = self.perception = self._perceive()
            self.mode = route(perception, snapshot)
            message.type = steps.classify(perception)
            self._plan = obey(self.command, snapshot) if self.command else steps.capture(perception, snapshot)
            notices = self._carry_out(db, self._plan)
            self._minutes.write(db, message)
        self.ms = round((time.perf_counter() - self._began) * 1000, 1)
        self.events = [*(event for outcome in self.outcomes for event in replies.receipt(outcome)), *notices]
        return list(self.events)

    def respond(self) -> Generator[Event, None, None]:
        """All that may be slow or may fail. Stopping it at any point loses only the commentary."""
        if self._plan is None:
            return
        try:
            for event in self._respond(self._plan):
                self.events.append(event)
                yield event
        finally:
            with self.store.writing() as db:
                self.message = self._minutes.close(db)
            keep_backups(self.store, force=self.did("end_session"))

    def _respond(self, plan: Plan) -> Iterator[Event]:
        self._review()
        for request in plan.requests:
            if is_lookup(request.tool):
                yield from self.call(request, "rules")
        quiet = self.snapshot.quiet
        with self.store.reading() as db:
            state = read_state(db, self.message.at)
            self.scouting = self._scout(db) if self.mode == "poker" and not quiet else Scouting()
        yield from (Event("notice", line) for line in self.scouting.lines)
        if (talker := self.companion.talker) and not (quiet or self.command):
            yield from talker.reply(self, self.companion.steps.compose(self._brief(state)))
        yield from replies.own_words(self, gator=state["gator"])
        if self.question:
            yield Event("question", self.question.text)

    def call(self, request: Request, by: By) -> Generator[Event, None, Outcome]:
        """Run one more call, in a transaction of its own."""
        lookup = is_lookup(request.tool)
        with self.store.reading() if lookup else self.store.writing(self.message.id) as db:
            outcome = dispatch.run(Context(db, self.settings, self.message), request, by)
            if not lookup:
                self._minutes.write_call(db, outcome)
        self.outcomes.append(outcome)
        if outcome.result.ask:
            self.ask(outcome.result.ask)
        yield from replies.receipt(outcome)
        if outcome.wrote:
            self.unlogged = False
            if outcome.result.hand:
                self._review()
        return outcome

    def ask(self, ask: Ask) -> None:
        """One question a turn. Any other outranks the one about the stakes."""
        if self.question is None or self.question.expects == "stakes":
            self.question = ask

    def did(self, *tools: str) -> bool:
        return any(outcome.ok and outcome.tool in tools for outcome in self.outcomes)

    @property
    def hand(self) -> StoredHand | None:
        """The hand that this turn recorded or amended."""
        return next((o.result.hand for o in reversed(self.outcomes) if o.result.hand and o.wrote), None)

    def public(self) -> dict[str, Any]:
        """The turn as `lyra say --json` prints it."""
        return self.message.turn or self._minutes.public(self.companion.state())

    def _perceive(self) -> Perception:
        text = self.message.text
        if self.command:
            return Perception(text, [], [])
        try:
            return perceive(text, self.snapshot.scene())
        except Exception:  # a fault in the grammar sends the message to the inbox
            log.exception("could not read a message")
            return Perception(text, [], [Unclear(text)])

    def _carry_out(self, db: Db, plan: Plan) -> list[Event]:
        """Run the plan's writes. Returns a notice for each limit that they crossed."""
        message, snapshot = self.message, self.snapshot
        if self.mode != snapshot.mode:
            messages.prefer(db, "mode", self.mode)
        if plan.answers and snapshot.question:
            snapshot.question.answered_by = message.id
            db.get_one(Message, snapshot.question.message_id).inbox = False
        context = Context(db, self.settings, message)
        self.outcomes = [dispatch.run(context, r, "rules") for r in plan.requests if not is_lookup(r.tool)]
        session = tonight(db, message.at) if self.outcomes else snapshot.session
        feeling = self.perception.first(Feeling)
        message.feeling = feeling.kind if feeling else None
        # What is said after a session was left open is no part of it.
        if session and not (
            snapshot.left_open and session is snapshot.session and session.open and not self.did("undo_last")
        ):
            message.session_id = session.id
        asks = [plan.ask, *(outcome.result.ask for outcome in self.outcomes), self._ask_stakes(session)]
        self.question, self.unlogged = next(filter(None, asks), None), plan.unlogged
        crossed = crossed_limits(db, session, message.at) if session and session.open else []
        return [Event("notice", said) for said in crossed]

    def _ask_stakes(self, session: Session | None) -> Ask | None:
        """Of a fact told before the session was; and not again while the facts keep coming."""
        asked, written = self.snapshot.question, self.snapshot.last_write
        asked_lately = asked and asked.ask["expects"] == "stakes" and written and written.distance < 6
        if (session and session.stakes) or asked_lately or not self.did(*_OF_THE_TABLE):
            return None
        bought_in = session is not None and session.invested is not None
        return Ask(
            "What are the stakes?" if bought_in else "What are the stakes, and what are you in for?", "stakes"
        )

    def _review(self) -> None:
        if hand := self.hand:
            from lyra.companion.review import review_told

            self.review = review_told(self.store, self.message.id, hand.id)
            if self.review.question:
                self.ask(Ask(self.review.question, "hand"))

    def _scout(self, db: Db) -> Scouting:
        try:
            return scout(db, self.snapshot, self.perception, self.outcomes)
        except Exception:  # a fault here must not cost the player the turn
            log.exception("the scouting desk failed")
            return Scouting()

    def _brief(self, state: dict[str, Any]) -> Brief:
        return Brief(
            mode=self.mode,
            type=self.message.type or "CHAT",
            name=self.settings.name,
            feeling=self.message.feeling,
            state=state,
            outcomes=tuple(self.outcomes),
            scouting=self.scouting.note,
            review=self.review.facts if self.review else "",
            question=self.question.text if self.question else None,
        )
