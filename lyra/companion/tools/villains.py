"""The files on opponents: reads, names, merges and profiles."""

from typing import Annotated

from pydantic import Field
from sqlmodel import col, select

from lyra.companion.identity import Room, describe, same_person
from lyra.companion.ledger import session_now
from lyra.companion.profile import profile, profile_text
from lyra.companion.resemblance import Who
from lyra.companion.tools.registry import Context, Result, RowId, tool
from lyra.companion.wording import capitalised, day, sentence
from lyra.errors import LyraError
from lyra.store import people
from lyra.store.tables import Distinct, Read, Seat, Session, Villain

Words = Annotated[str, Field(min_length=1)]


@tool("write")
def add_read(
    context: Context,
    note: Words,
    name: str | None = None,
    descriptor: str | None = None,
    seat: int | None = None,
    villain_id: RowId | None = None,
) -> Result:
    """What an opponent did or is like. name is a real handle only; a look goes in descriptor."""
    session = session_now(context)
    villain, _, ask = Room(context).meet(Who.told(name, descriptor, seat), villain_id)
    read = Read(villain_id=villain.id, session_id=session.id if session else None, at=context.now, note=note)
    context.db.add(read)
    return Result(f"Noted on {villain.label}: {sentence(read.note)}", villain=villain, ask=ask)


@tool("write")
def name_villain(
    context: Context,
    new_name: Words,
    descriptor: str | None = None,
    name: str | None = None,
    seat: int | None = None,
    villain_id: RowId | None = None,
) -> Result:
    """The player learnt the name of an opponent known by a look or a seat."""
    room, handle = Room(context), Who.told(new_name).name
    if handle is None:
        raise LyraError(f"{new_name!r} is a look, not a name")
    who = Who.told(name, descriptor, seat)
    if villain_id is None and not room.present(who) and (met := room.present(Who(name=handle), exact=True)):
        villain = room.meet(Who(name=met.villain.name, descriptor=who.descriptor, seat=who.seat)).villain
        return Result(
            f"{villain.label} is {'the ' + who.look if who.look else f'in {who}'}.", villain=villain
        )
    villain, _, ask = room.meet(who, villain_id)
    before = villain.label
    if (villain.name or "").lower() != handle.lower():
        namesake = next((file for file in people.named(context.db, handle) if file is not villain), None)
        ask = ask or (same_person(villain, namesake, handle) if namesake else None)
    _rename(context, villain, handle)
    return Result(f"{capitalised(before)} is now {villain.name}.", villain=villain, ask=ask)


@tool("write")
def link_villains(context: Context, one: Words, other: str | None = None, same: bool = True) -> Result:
    """The player said that two files are one person (or, with same false, are not). Never on a guess."""
    room = Room(context)
    first = _look_up(room, one)
    if other is None:
        return _split_tonight(context, room, first)
    second = _look_up(room, other)
    heads = people.canonical(context.db, first), people.canonical(context.db, second)
    if not same:
        for file in (first, second):
            if heads[0] is heads[1] and file.merged_into_id:
                file.merged_into_id = None
        if first is second:
            raise LyraError(f"both of those mean the one file on {first.label}")
        context.db.add(Distinct(villain_id=first.id, other_id=second.id))
        return Result(
            f"Kept apart: {first.label} is not the {second.label} from {day(second.last_seen, context.now)}.",
            villain=first,
        )
    if heads[0] is heads[1]:
        raise LyraError(f"{one} and {other} are already one file")
    # The named file, or else the older, takes in the other.
    kept, merged = sorted(heads, key=lambda file: (file.name is None, file.id))
    _merge(context, room, kept, merged)
    return Result(f"Merged {merged.label} into the file on {kept.label}.", villain=kept)


@tool("lookup")
def player_profile(
    context: Context,
    name: str | None = None,
    descriptor: str | None = None,
    seat: int | None = None,
    villain_id: RowId | None = None,
) -> Result:
    """All that is on file about an opponent."""
    who = Who.told(name, descriptor, seat)
    if not (villain_id or who):
        raise LyraError("player_profile: give a name, a descriptor or a seat")
    if (villain := Room(context).find(who, villain_id)) is None:
        return Result(answer=f"Nothing on file for {who}.")
    file = profile(context.db, villain)
    return Result(answer=profile_text(file, context.now), data=file, villain=villain)


@tool("housekeeping", for_model=False)
def edit_villain(
    context: Context,
    villain_id: RowId,
    name: Words | None = None,
    descriptor: Words | None = None,
    style: Annotated[str, Field(max_length=40)] | None = None,
    drop_read: int | None = None,
    unmerge: bool = False,
) -> Result:
    """Change a file's name, look or player type, drop one of its reads, or take its merges apart."""
    villain = people.canonical(context.db, people.villain_by_id(context.db, villain_id))
    ids = people.family(context.db, villain)
    if drop_read is not None:
        if not (
            read := next((read for read in people.reads_on(context.db, ids) if read.id == drop_read), None)
        ):
            raise LyraError(f"{villain.label} has no read {drop_read}")
        read.undone = True
    for merged in ids[1:] if unmerge else []:
        context.db.get_one(Villain, merged).merged_into_id = None
    who = Who.told(None, descriptor)
    if name:
        _rename(context, villain, Who.told(name).name or name)
    if who.look:
        villain.marks = None
        describe(villain, who.look)
    villain.style = villain.style if style is None else style or None
    return Result(f"Updated the file on {villain.label}.", villain=villain)


def _rename(context: Context, villain: Villain, name: str) -> None:
    if villain.name and villain.name.lower() != name.lower():  # the old handle still finds them
        context.db.add(Villain(name=villain.name, last_seen=villain.last_seen, merged_into_id=villain.id))
    villain.name = name


def _look_up(room: Room, label: str) -> Villain:
    """By "#12", by handle or by look. A merged file's own label finds it, so that it can be split off."""
    if label[0] == "#" and label[1:].isdecimal():
        return people.villain_by_id(room.db, int(label[1:]))
    for met in room.met:
        for merged in people.family(room.db, met.villain)[1:]:
            file = room.db.get_one(Villain, merged)
            if file.label.lower() == (Who(descriptor=label).look or "").lower() != met.villain.label.lower():
                return file
    if villain := room.find(Who.told(label)) or room.find(Who.told(None, label)):
        return villain
    raise LyraError(f"nothing on file for {label}")


def _merge(context: Context, room: Room, kept: Villain, merged: Villain) -> None:
    db = context.db
    for apart in people.told_apart(db, kept, merged):
        apart.undone = True
    for file in people.family(db, merged):
        db.get_one(Villain, file).merged_into_id = kept.id
    if merged.last_seen > kept.last_seen:
        kept.last_seen, kept.venue = merged.last_seen, merged.venue or kept.venue
    if merged.descriptor:
        describe(kept, merged.descriptor)
    seats = {met.villain.id: met.seat for met in room.met if met.seat}
    if (moved := seats.get(merged.id)) and (stays := seats.get(kept.id)):
        stays.seated, stays.number, stays.look = (
            stays.seated or moved.seated,
            stays.number or moved.number,
            stays.look or moved.look,
        )
        moved.undone = True
    elif moved:
        moved.villain_id = kept.id


def _split_tonight(context: Context, room: Room, old: Villain) -> Result:
    """ "That's a different Mike": what was noted tonight moves to a file of its own."""
    db = context.db
    earlier = select(Seat).where(Seat.villain_id == old.id, ~col(Seat.undone))
    seats = db.exec(earlier).all()
    if room.session is None or all(seat.session_id == room.session.id for seat in seats):
        raise LyraError(f"there is only tonight's {old.label} on file; to seat a second, give their seats")
    new = Villain(name=old.name, venue=room.venue, last_seen=context.now)
    db.add(new)
    db.flush()
    rows: list[Seat | Read] = [*seats, *people.reads_on(db, [old.id])]
    for row in rows:
        if row.session_id == room.session.id:
            row.villain_id = new.id
    for link in people.links_in(db, old, room.session):
        link.villain_id = new.id
    last = db.get_one(Session, max(seat.session_id for seat in seats if seat.villain_id == old.id))
    old.last_seen, old.venue = last.start, last.venue
    db.add(Distinct(villain_id=new.id, other_id=old.id))
    return Result(f"Tonight's {new.label} now has a separate file.", villain=new)
