"""Who is at the table: lists of players, arrivals, departures, seats and names."""

from collections.abc import Iterator, Sequence

from lyra.language import looks
from lyra.language.messages.clauses import Clause
from lyra.language.messages.everyday import is_everyday
from lyra.language.messages.facts import Fact, Identity, Leaving, Naming, Placing, Seating, TableChange
from lyra.language.messages.lineup import read_lineup
from lyra.language.messages.people import INDEFINITE, Mention, could_be_handle
from lyra.language.messages.terms import Term, is_nickname
from lyra.language.messages.vocabulary import HAND_TALK, Tag

_AWAY_FOR_NOW = (Tag.MOMENT, Tag.BREAK, Tag.GOODS, Tag.STACK, Tag.DURATION, Tag.THING, Tag.AMOUNT)
_RETURNS = (Tag.REBUY, Tag.ADD_ON, Tag.BUY_IN, Tag.BACK)


def read_roster(text: str, clauses: Sequence[Clause], index: int) -> Iterator[Fact]:
    clause = clauses[index]
    if naming := _naming(text, clause):
        yield naming
        return
    if identity := _identity(clauses, index):
        yield identity
        return
    if not clause.happened:
        return
    if _changes_table(clause):
        yield TableChange()
    if (cue := clause.first(Tag.UNSEAT)) and (gone := read_lineup(text, clauses, index, cue, sure=True)):
        yield from map(Leaving, gone[0])
    elif isinstance(clause.subject, Mention):
        yield from _comings_and_goings(clauses, index, clause.subject)
    elif clause.subject == "hero" and (seat := clause.first(Tag.SEAT)) and _is_heros_seat(clause, seat):
        yield Placing(None, seat.value)


def _changes_table(clause: Clause) -> bool:
    cue = clause.first(Tag.TABLE_CHANGE)
    if (
        cue is None
        or clause.has(Tag.WAITING)
        or (isinstance(clause.subject, Mention) and not clause.has(Tag.OBJECT_ME))
    ):
        return False
    after = [term for term in clause.after(cue) if term.tag not in (Tag.THE, Tag.LINK, Tag.MY)]
    if cue.words.endswith(" to") or "table" not in cue.words:
        # "Moved to seat 3" and "moved me up the list" leave the table as it is.
        elsewhere = any(
            t.tag in (Tag.TABLE_CHANGE, Tag.STAKES, Tag.GAME) or "table" in t.words or t.words == "main"
            for t in after
        )
        return elsewhere or (
            not cue.words.endswith(" to")
            and not clause.has(Tag.SEAT)
            and all(t.tag is not Tag.WORD or t.words == "over" for t in after)
        )
    if cue.words in ("new table", "another table", "different table", "table change", "table move"):
        before = [
            term
            for term in clause.before(cue)
            if term.tag not in (Tag.THE, Tag.LINK, Tag.AT, Tag.NOW, Tag.BE, Tag.ME, Tag.HAVE, Tag.SIT)
        ]
        return not before and all(
            term.tag in (Tag.NOW, Tag.SEAT, Tag.COUNT, Tag.WORD, Tag.PERSON) for term in after
        )
    return True


def _is_heros_seat(clause: Clause, seat: Term) -> bool:
    after = clause.after(seat)
    return not (
        after
        and after[0].tag in (Tag.IS, Tag.LINK, Tag.WORD, Tag.PERSON)
        and not clause.explicit
        and after[0].words != "under"
    ) and not clause.has(Tag.PERSON, Tag.WAITING)


def _comings_and_goings(clauses: Sequence[Clause], index: int, who: Mention) -> Iterator[Fact]:
    clause = clauses[index]
    rest = [other for other in clauses[index + 1 : index + 3] if other.subject == who]
    party = [who, *_companions(clauses, index)]
    seat = clause.first(Tag.SEAT)
    gone = clause.first(Tag.LEFT, Tag.CASH_OUT, Tag.BUST, Tag.OUT, Tag.TABLE_CHANGE)
    if gone and not (gone.tag is Tag.TABLE_CHANGE and seat):
        after = clause.after(gone)
        beat_someone = (
            gone.tag is Tag.BUST
            and after
            and after[0].tag in (Tag.OBJECT_ME, Tag.PERSON, Tag.THE, *HAND_TALK)
        )
        errand = (
            gone.tag is not Tag.CASH_OUT
            and any(t.tag in _AWAY_FOR_NOW and t.words != "it" for t in after)
            and not any(t.words == "with" for t in after[:1])
        )
        in_a_hand = gone.tag in (Tag.OUT, Tag.LEFT) and (
            any(t.tag in (Tag.PLAY, Tag.ACT, Tag.AMOUNT) for t in clause.before(gone))
            or any(t.tag in HAND_TALK and t.words != "table" for t in after)
        )
        returns = any(other.has(*_RETURNS) and other.mood != "negated" for other in [clause, *rest])
        if not (beat_someone or errand or in_a_hand or returns):
            yield from map(Leaving, reversed(party))
        return
    placed = who._replace(seat=seat.value) if seat else who
    newcomer = (who.descriptor or "").lower().split()[:1] in (["new"], ["another"]) or (
        who.descriptor or ""
    ).lower().startswith("a new")
    plain = not clause.has(Tag.PLAY, Tag.ACT, Tag.TRAIT)
    arrival = clause.first(Tag.SIT, Tag.ARRIVED)
    if arrival and arrival.words == "sitting" and clause.has(Tag.AMOUNT):
        arrival = None
    replaced = (
        next((t.value for t in clause.after(arrival) if t.tag is Tag.PERSON and t.value.name), None)
        if arrival
        else None
    )
    if replaced and (arrival and arrival.words.startswith("replace") or clause.terms[-1].words == "seat"):
        yield Leaving(replaced)
    if who.pronoun is None and who.name or who.descriptor:
        if (
            (arrival and not (who.known and seat))
            or (plain and not who.known and (newcomer or (seat and clause.explicit)))
            or (plain and clause.has(Tag.BACK) and clause.explicit and len(clause.terms) < 4)
        ):
            yield Seating((*reversed(party[1:]), placed))
            return
    if seat and plain:
        yield Placing(who, seat.value)


def _companions(clauses: Sequence[Clause], index: int) -> Iterator[Mention]:
    """The others of "Mike, Jo and Tom left", last first."""
    while index and (opener := clauses[index].opener) and opener.words in ("and", ",", "+"):
        index -= 1
        terms = clauses[index].terms
        if len(terms) == 1 and terms[0].tag is Tag.PERSON:
            yield terms[0].value
        elif len(terms) == 1 and terms[0].tag is Tag.WORD and not is_everyday(terms[0].words):
            yield Mention(name=clauses[index].text)
        else:
            return


def _naming(text: str, clause: Clause) -> Naming | None:
    """ "The visor lady is named Lorraine", "Rolex = Armand", "Mike is the guy in the red cap"."""
    if clause.mood in ("question", "negated", "plan") or clause.has(Tag.IF, Tag.SAME, Tag.DIFFERENT):
        return None
    cue = next(
        (t for t in clause.terms if t.tag is Tag.NAMED or t.words in ("=", "is", "'s", "called", ":")), None
    )
    if cue is None:
        return None
    before = [term for term in clause.before(cue) if term.tag in (Tag.PERSON, Tag.SEAT)]
    after = [term for term in clause.after(cue) if term.tag is not Tag.CORRECTION]
    subject = clause.subject if isinstance(clause.subject, Mention) else Mention(pronoun="")
    who = (
        subject
        if not before
        else before[0].value
        if before[0].tag is Tag.PERSON
        else Mention(seat=before[0].value)
    )
    if cue.tag is not Tag.NAMED and (not before or cue.words == "called"):
        return None
    if clause.has(Tag.MY) and not before or clause.subject == "other":
        return None
    if (
        who.name
        and after
        and after[0].tag is Tag.PERSON
        and len(after) == 1
        and (look := after[0].value.descriptor)
    ):
        told = looks.read_look(look)
        return (
            Naming(after[0].value, who.name)
            if look.lower().split()[0] not in INDEFINITE
            and told.things
            and any(map(looks.is_look_word, look.lower().split()))
            else None
        )
    if who.name and cue.tag is not Tag.NAMED and not clause.has(Tag.CORRECTION):
        return None
    name = _name(text, clause, after, sure=cue.tag is Tag.NAMED or cue.words == "=")
    return Naming(who, name) if name and (cue.tag is Tag.NAMED or who.pronoun is None) else None


def _name(text: str, clause: Clause, terms: list[Term], *, sure: bool) -> str | None:
    if not terms:
        return None
    tokens = clause.tokens[terms[0].start - clause.terms[0].start :]
    first = tokens[0]
    length = 1
    while length < min(len(tokens), 3) and could_be_handle(tokens[length]) and tokens[length].word != "i":
        following = tokens[length]
        if not (following.joined or is_nickname(tokens[length - 1].word) or following.text[0].isupper()):
            break
        length += 1
    if not could_be_handle(first) or terms[0].tag in (
        Tag.THE,
        Tag.LINK,
        Tag.AT,
        Tag.NOT,
        Tag.MY,
        Tag.OBJECT_ME,
    ):
        return None
    ordinary = (
        terms[0].tag not in (Tag.WORD, Tag.PERSON)
        or is_everyday(tokens[length - 1].word)
        or first.word.endswith(("ing", "ed"))
        and len(first.word) > 5
    )
    if not sure and (
        len(tokens) > length
        or (ordinary and not first.text.istitle())
        or (terms[0].tag is Tag.PERSON and not terms[0].value.name)
    ):
        return None
    return text[first.start : tokens[length - 1].end]


def _identity(clauses: Sequence[Clause], index: int) -> Identity | None:
    """ "Mike and the beard are the same guy", "that's a different Mike"."""
    clause = clauses[index]
    cue = clause.first(Tag.SAME, Tag.DIFFERENT)
    if (
        cue is None
        or clause.mood in ("question", "supposed", "plan")
        or clause.has(Tag.HEDGE, Tag.PLAY, Tag.ACT)
    ):
        return None
    people = [*_companions(clauses, index), *(term.value for term in clause.terms if term.tag is Tag.PERSON)]
    if cue.words in ("merge", "link") and index + 1 < len(clauses):
        people += [term.value for term in clauses[index + 1].terms if term.tag is Tag.PERSON]
    offset = clause.terms[0].start
    people += [
        Mention(name=clause.tokens[t.start - offset].text)
        for t in clause.terms
        if t.tag is Tag.WORD and not is_everyday(t.words)
    ]
    people = [person for person in people if person.pronoun is None]
    same = cue.tag is Tag.SAME and not clause.has(Tag.NOT)
    if len(people) == 2 and cue.words not in ("same", "different"):
        return Identity(people[0], people[1], same)
    named_next = [term.tag for term in clause.after(cue)][:1] == [Tag.PERSON]
    return (
        Identity(people[0], None, same)
        if len(people) == 1 and people[0].name and named_next and not same
        else None
    )
