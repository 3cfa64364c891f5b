"""The scouting desk: what is on file about the people and the spot in this turn. It cites stored rows only."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, select

from lyra.companion.dispatch import Outcome
from lyra.companion.snapshot import Snapshot
from lyra.companion.wording import clipped, counted, day
from lyra.language.messages.perceive import Perception
from lyra.language.messages.vocabulary import Tag
from lyra.poker.money import format_money
from lyra.store import people
from lyra.store.database import Db
from lyra.store.leaks import matching_leaks
from lyra.store.tables import HandVillain, Note, Session, Villain

BUDGET = 1200  # characters, or about 300 tokens
_MOST_READS = 3


@dataclass(frozen=True)
class Scouting:
    note: str = ""  # for a model
    lines: Sequence[str] = ()  # the part that is worth the player's attention
    banked: str | None = None  # from the confidence bank, on a MENTAL turn


def scout(
    db: Db, snapshot: Snapshot, perception: Perception, outcomes: Sequence[Outcome], *, mental: bool
) -> Scouting:
    already_met = {met.villain.id for met in snapshot.met}
    note, lines = [], []
    for villain in _involved(db, snapshot, perception, outcomes):
        entry, from_before = _entry(
            db, villain, snapshot.now, snapshot.playing.id if snapshot.playing else None
        )
        note += [entry] if entry else []
        merged = any(o.tool == "link_villains" and o.result.data for o in outcomes)
        shown_whole = any(o.tool == "player_profile" for o in outcomes)
        if from_before and (merged or villain.id not in already_met) and not shown_whole:
            lines.append(from_before)
    for outcome in outcomes:
        if outcome.tool == "record_hand" and outcome.result.hand and outcome.result.hand.hero_involved:
            leaks = matching_leaks(db, outcome.result.hand.read())
            note += [f"Past leak: {leak}" for leak in leaks]
            lines += leaks[:1]
    banked = _banked(db, snapshot.now) if mental else None
    note += [f'From the confidence bank: "{banked}"'] if banked else []
    kept: list[str] = []
    for entry in note:
        kept += [entry] if sum(map(len, kept)) + len(kept) + len(entry) <= BUDGET else []
    return Scouting("\n".join(kept), lines, banked)


def _involved(
    db: Db, snapshot: Snapshot, perception: Perception, outcomes: Sequence[Outcome]
) -> list[Villain]:
    ids = [o.result.villain.id for o in outcomes if o.result.villain]
    for outcome in outcomes:
        ids += outcome.result.data.get("seated", [])
        if hand := outcome.result.hand:
            ids += db.exec(
                select(HandVillain.villain_id).where(HandVillain.hand_id == hand.id, ~col(HandVillain.undone))
            )
    names = {
        term.value.name for clause in perception.clauses for term in clause.terms if term.tag is Tag.PERSON
    }
    ids += [met.villain.id for met in snapshot.met if met.villain.name and met.villain.name in names]
    return [people.canonical(db, db.get_one(Villain, villain_id)) for villain_id in dict.fromkeys(ids)]


def _entry(db: Db, villain: Villain, now: datetime, tonight: int | None) -> tuple[str, str]:
    """All that is on file in a line, and the part of it from other nights."""
    ids = people.family(db, villain)
    reads = [read for read in people.reads_on(db, ids, limit=50) if read.at != now]
    hands = [(row, actor) for row, actor in people.hands_with(db, ids, limit=20) if row.at != now]
    parts = [f'"{clipped(read.note, 90)}" ({day(read.at, now)})' for read in reads[:_MOST_READS]]
    for row, actor in hands[:2]:
        player = row.read().player(actor)
        shown = f"showed {''.join(player.cards).replace('?', '')}" if player and player.cards else ""
        result = f"your net {format_money(row.net, row.currency, signed=True)}" if row.net is not None else ""
        parts += [f"hand {row.id}: {', '.join(filter(None, [shown, result]))}"] if shown or result else []
    if not (reads or hands):
        return "", ""
    size = f"{counted(len(reads), 'read')}{'+' * (len(reads) >= 49)}, {counted(len(hands), 'hand')}{'+' * (len(hands) >= 19)}"
    older = [
        row
        for row in [*reads, *(row for row, _ in hands)]
        if row.session_id != tonight or (tonight is None and (now - row.at).days)
    ]
    seen = ""
    if older:
        last = max(older, key=lambda row: row.at)
        session = db.get(Session, last.session_id) if last.session_id else None
        seen = f", last seen {day(last.at, now)}" + (
            f" at {session.venue}" if session and session.venue else ""
        )
    head = f"{villain.label}{f' ({villain.style})' if villain.style else ''}: {size}{seen}."
    return (
        f"{head} {'; '.join(parts)}".strip(),
        f"On file for {head} {'; '.join(parts[:2])}".strip() if older else "",
    )


def _banked(db: Db, now: datetime) -> str | None:
    entries = select(Note).where(Note.kind == "confidence", ~col(Note.undone), Note.at < now)
    latest = db.exec(entries.order_by(col(Note.at).desc()).limit(5)).all()
    return clipped(latest[now.hour % len(latest)].text, 160) if latest else None
