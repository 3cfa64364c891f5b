"""Which person a handle, a look or a seat means: the roster first, then the venue, then the most recent.

Where an old file might be the same person, the fact goes on a new file and Lyra asks. Nobody is merged on a guess.
"""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel
from rapidfuzz.distance import OSA, Indel

from lyra.companion.questions import THIS_CALL, Ask, Request, Unsure, confirm
from lyra.companion.tools.registry import Context
from lyra.companion.wording import day
from lyra.errors import LyraError
from lyra.language import looks
from lyra.language.messages.people import PRONOUNS
from lyra.store import people
from lyra.store.people import Met
from lyra.store.sessions import tonight
from lyra.store.tables import Seat, Villain

LONGEST_LABEL = 80


class Who(BaseModel, extra="forbid", str_strip_whitespace=True, defer_build=True):
    name: str | None = None
    descriptor: str | None = None
    seat: int | None = None

    @classmethod
    def told(cls, name: str | None = None, descriptor: str | None = None, seat: int | None = None) -> "Who":
        """With a look that was given as a name put where it belongs."""
        if max(len(name or ""), len(descriptor or "")) > LONGEST_LABEL:
            raise LyraError(f"a name or description can have {LONGEST_LABEL} characters at most")
        if seat is not None and not 1 <= seat <= 10:
            raise LyraError("seats are numbered from 1 to 10")
        words = (name or "").lower().split()
        if words[:1] == ["seat"] and words[-1].isdecimal():
            return cls.told(None, descriptor, int(words[-1]))
        if len(words) == 1 and words[0] in PRONOUNS:
            name = None
        elif (
            len(words) > 1
            and any(word in looks.NOUNS or looks.is_thing(word) for word in words)
            and not (name or "").istitle()
        ):
            name, descriptor = None, descriptor or name
        return cls(name=" ".join(name.split()) if name else None, descriptor=descriptor or None, seat=seat)

    @property
    def look(self) -> str | None:
        words = (self.descriptor or "").split()
        return (
            " ".join(
                words[
                    len(words) > 1
                    and words[0].lower() in ("a", "an", "the", "some", "this", "that", "another") :
                ]
            )
            or None
        )

    @property
    def is_new(self) -> bool:
        return looks.is_new(self.descriptor)

    def __str__(self) -> str:
        return self.name or self.look or f"seat {self.seat}"


class Found(NamedTuple):
    villain: Villain
    seat: Seat | None = None
    ask: Ask | None = None


class Room:
    """The people of one night, and the files behind them."""

    def __init__(self, context: Context) -> None:
        self.db, self.now = context.db, context.now
        self.session = tonight(self.db, self.now)
        self.venue = self.session.venue if self.session else None
        self.met = people.met_tonight(self.db, self.session, self.now)

    def find(self, who: Who, villain_id: int | None = None) -> Villain | None:
        """The best guess, for reading. It writes nothing."""
        if villain_id is not None:
            return people.canonical(self.db, people.villain_by_id(self.db, villain_id))
        if met := self.present(who):
            return met.villain
        return next(iter(self._on_file(who) or self._alike(who)), None)

    def meet(
        self,
        who: Who,
        villain_id: int | None = None,
        *,
        besides: Sequence[Villain] = (),
        seating: bool = False,
    ) -> Found:
        """The file to write on, opened if need be. `besides`: people who cannot be the one meant."""
        if villain_id is not None:
            return self._enter(
                people.canonical(self.db, people.villain_by_id(self.db, villain_id)), Who(seat=who.seat)
            )
        if not (who.name or who.descriptor or who.seat):
            raise Unsure(Ask("Who was that?", "person", Request(THIS_CALL, {})))
        if met := self.present(who, besides=besides, exact=seating):
            return self._enter(met.villain, who)
        taken = [*besides, *(met.villain for met in self.met if met.seated and (seating or not who.name))]
        files = [file for file in self._on_file(who) if file not in taken]
        here = [file for file in files if self._is_here(file)]
        if len(here) == 1:
            return self._enter(here[0], who)
        villain = Villain(
            name=who.name, descriptor=who.look or (None if who.name else str(who)), last_seen=self.now
        )
        self.db.add(villain)
        self.db.flush()
        twin = next(
            (file for file in here or files or self._alike(who) if file not in taken and file is not villain),
            None,
        )
        return self._enter(villain, who)._replace(ask=twin and same_person(villain, twin, who.name))

    def present(self, who: Who, *, besides: Sequence[Villain] = (), exact: bool = False) -> Met | None:
        """The one met tonight who fits. Two that fit equally are a question."""
        candidates = [met for met in self.met if met.villain not in besides]
        aliased = people.named(self.db, who.name) if who.name and candidates else []
        scores = [(self._fit(who, met, aliased, exact=exact), met.seated) for met in candidates]
        best = [
            met for met, score in zip(candidates, scores, strict=True) if score[0] and score == max(scores)
        ]
        if len(best) > 1:
            options = {
                f"{number}) {_tell_apart(met)}": [Request(THIS_CALL, {"villain_id": met.villain.id})]
                for number, met in enumerate(best, 1)
            }
            raise Unsure(Ask(f"Which one: {' or '.join(options)}?", "choice", options=options))
        return best[0] if best else None

    def _fit(self, who: Who, met: Met, aliased: list[Villain], *, exact: bool) -> float:
        in_seat = who.seat is not None and met.seated and met.number == who.seat
        if not (who.name or who.descriptor):
            return in_seat
        looks_like = _look_fit(who, met, exact=exact) if who.descriptor else 0
        if not who.name:
            return looks_like and looks_like + in_seat
        named = 0.9 if met.villain in aliased else 0
        named = max(named, _name_fit(who.name, met.villain.name, exact=exact) if met.villain.name else 0)
        if not named and not exact and who.name.lower() in (met.look or "").lower().split():
            named = 0.4  # "Rolex", for the man with the gold Rolex
        elsewhere = exact and who.seat and met.seated and met.number not in (None, who.seat)
        return 0 if elsewhere or not named else named + in_seat + looks_like

    def _is_here(self, file: Villain) -> bool:
        return not (self.venue and file.venue) or file.venue.lower() == self.venue.lower()

    def _on_file(self, who: Who) -> list[Villain]:
        """Files that go by this handle, or whose owner the player has already confirmed by this look."""
        if who.name:
            return sorted(people.named(self.db, who.name), key=lambda file: not self._is_here(file))
        told = looks.read_look(who.descriptor or "").lasting
        confirmed = [
            file
            for file in self._marked(told)
            if file.merged_into_id and looks.read_look(file.descriptor or "").lasting[:2] == told[:2]
        ]
        return (
            []
            if who.is_new
            else list({file.merged_into_id: people.canonical(self.db, file) for file in confirmed}.values())
        )

    def _alike(self, who: Who) -> list[Villain]:
        """Files that might be this person: a handle one slip away, or the same lasting marks."""
        if not who.name:
            return [
                people.canonical(self.db, file)
                for file in self._marked(looks.read_look(who.descriptor or "").lasting)
            ]
        name = who.name.lower()
        near = [
            id_
            for id_, other in people.names_like(self.db, name).items()
            if len(name) > 4 and OSA.distance(name, other.lower(), score_cutoff=1) == 1
        ]
        files = [people.canonical(self.db, self.db.get_one(Villain, id_)) for id_ in near[:10]]
        return sorted(files, key=lambda file: (self._is_here(file), file.last_seen), reverse=True)

    def _marked(self, told: looks.Look) -> list[Villain]:
        files = people.marked(self.db, min(told.marks), self.venue) if told.marks else []
        fits = [
            (looks.likeness(told, looks.read_look(file.descriptor or "").lasting), file) for file in files
        ]
        return [file for fit, file in sorted(fits, key=lambda item: -item[0]) if fit >= 0.7]

    def _enter(self, villain: Villain, who: Who) -> Found:
        """Note that they are here tonight, as described."""
        met = next((met for met in self.met if met.villain is villain), None)
        seat = met.seat if met else None
        if met is None:
            villain.last_seen, villain.venue = max(self.now, villain.last_seen), self.venue or villain.venue
            seat = Seat(session_id=self.session.id, villain_id=villain.id) if self.session else None
            self.db.add_all([seat] if seat else [])
            self.met.append(Met(villain, seat))
        if who.look and not (seat and seat.look):
            describe(villain, who.look)
        if seat:
            seat.look = seat.look or who.look
            if who.seat is not None:
                self.place(seat, who.seat)
        return Found(villain, seat)

    def place(self, seat: Seat, number: int) -> None:
        for met in self.met:
            if met.seat and met.seat is not seat and met.number == number:
                met.seat.number = None
        seat.number = number


def describe(villain: Villain, look: str) -> None:
    """Keep a look on file, unless it would replace one that lasts with one that does not."""
    marks = looks.read_look(look).marks
    if not villain.marks or (marks and not villain.descriptor):
        villain.descriptor, villain.marks = look, " ".join(sorted(marks)) or None


def _name_fit(told: str, name: str, *, exact: bool) -> float:
    told, name = told.lower(), name.lower()
    if told == name or exact:
        return told == name
    if told in name.split():  # "Sal", for Big Sal
        return 0.8
    # Letters swapped, dropped or doubled inside a name are a slip. Marcy and Marty, or Dan and Dana, are two people.
    slipped = OSA.distance(told, name) == 1 and told[0] == name[0] and len(name) > 3
    if slipped and (
        sorted(told) == sorted(name)
        or (Indel.distance(told, name) == 1 and told[-1] == name[-1] and len(name) > 4)
    ):
        return 0.7
    return 0.5 if len(told) > 2 and name.startswith(told) and len(name) > len(told) + 2 else 0


def _look_fit(who: Who, met: Met, *, exact: bool) -> float:
    told = looks.read_look(who.descriptor or "")
    if (who.look or "").lower() == (met.look or "").lower():
        return 0 if who.is_new and not told.things else 1.5
    known = [looks.read_look(met.look or ""), looks.read_look(met.villain.descriptor or "").lasting]
    fit = max(looks.likeness(told, look) for look in known)
    if exact or who.is_new:
        return fit if fit == 1 and told.things else 0
    if not told.things and not told.details:  # "the lady"
        return 0.3 * (told.sex == "woman" == known[0].sex)
    return fit if fit >= 0.3 else 0


def _tell_apart(met: Met) -> str:
    details = [met.look if met.villain.name else None, met.number and f"seat {met.number}"]
    return ", ".join(str(part) for part in [met.villain.label, *details] if part)


def same_person(new: Villain, old: Villain, name: str | None) -> Ask:
    noun = looks.read_look(new.descriptor or "").sex or "person"
    where = f" at {old.venue}" if old.venue else ""
    who = name if name and name.lower() == (old.name or "").lower() else noun
    label = old.name or f"the {old.label}"
    text = f"Same {who} as {'the one' if who != noun else label} from {day(old.last_seen, new.last_seen)}{where}?"
    ids = {"one": f"#{new.id}", "other": f"#{old.id}"}
    return confirm(text, Request("link_villains", ids), Request("link_villains", ids | {"same": False}))
