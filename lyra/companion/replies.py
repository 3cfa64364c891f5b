"""What Lyra herself shows the player in a turn: receipts, and her reply when no model gave one."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lyra.companion import voice
from lyra.companion.dispatch import Outcome, is_lookup
from lyra.companion.events import Event
from lyra.companion.wording import capitalised
from lyra.store.tables import Session

if TYPE_CHECKING:
    from lyra.companion.turn import Turn

_RITUALS = ("reset_ritual", "scar_note", "alligator_blood", "confidence_bank")


def receipt(outcome: Outcome) -> Iterator[Event]:
    """What a call wrote, or why it did not. A model is told of its own refusals."""
    if outcome.result.receipt:
        yield Event("receipt", outcome.result.receipt)
    elif outcome.error and outcome.by == "rules" and not outcome.result.ask:
        cause = outcome.error.removesuffix(".")
        yield Event(
            "notice", f"{capitalised(cause)}." if is_lookup(outcome.tool) else f"Not logged: {cause}."
        )


def own_words(turn: "Turn", *, gator: bool) -> Iterator[Event]:
    model_spoke = any(event.kind == "text" for event in turn.events)
    said = [] if model_spoke else _answers(turn)
    # Real trouble gets these words whatever a model has said, and in quiet too.
    feeling = turn.message.feeling
    if feeling and (
        feeling in voice.GRAVE or not (model_spoke or turn.snapshot.quiet or turn.did(*_RITUALS))
    ):
        said.append(voice.to_a_feeling(feeling, turn.message.id, gator=gator, banked=turn.scouting.banked))
    said += _afterwards(turn)
    if not (said or turn.events or turn.outcomes or turn.question or turn.unlogged or turn.snapshot.quiet):
        said.append(voice.to_anything_else(turn.perception, poker=turn.mode == "poker"))
    if said:
        yield Event("text", "\n" * model_spoke + "\n".join(said))
    if turn.unlogged:
        yield Event(
            "notice", voice.PARTLY_LOGGED if any(o.wrote for o in turn.outcomes) else voice.NOT_LOGGED
        )


def _answers(turn: "Turn") -> list[str]:
    opinion = turn.review.opinion if turn.review and not turn.snapshot.quiet else None
    return [text for text in [opinion, *(outcome.result.answer for outcome in turn.outcomes)] if text]


def _afterwards(turn: "Turn") -> Iterator[str]:
    """What follows some calls and is too slow for their receipts: a recap, and the reviews that were held."""
    for outcome in turn.outcomes:
        if outcome.ok and outcome.tool == "end_session":
            from lyra.companion.recap import recap_text

            with turn.store.reading() as db:
                yield recap_text(db, db.get_one(Session, outcome.result.data["session"]))
        elif outcome.ok and outcome.tool == "quiet":
            for hand_id in outcome.result.data.get("held", []):
                reviewed = turn.companion.look_up("review_hand", {"hand_id": hand_id})
                yield reviewed.result.answer or f"Hand {hand_id}: {reviewed.error}."
