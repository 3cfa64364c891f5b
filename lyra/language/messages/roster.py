"""Comings and goings: table changes, arrivals, departures and seat numbers."""

from collections.abc import Iterator, Sequence

from lyra.language.looks import is_new, read_look
from lyra.language.messages import words
from lyra.language.messages.clauses import Clause, any_of, leads_with
from lyra.language.messages.facts import Fact, Leaving, Placing, Seating, TableChange
from lyra.language.messages.lineup import read_unseated
from lyra.language.messages.people import Mention
from lyra.language.messages.terms import Term
from lyra.language.messages.vocabulary import HAND_TALK, Tag, tags

# After "left", these mean an errand, or something left behind.
_NOT_FOR_GOOD = tags("MOMENT BREAK GOODS STACK DURATION THING OUTSIDER AMOUNT")
_RETURNS = (Tag.REBUY, Tag.ADD_ON, Tag.BUY_IN, Tag.BACK)
_SMALL_WORDS = tags("THE LINK MY AT NOW BE ME HAVE SIT")


def read_roster(text: str, clauses: Sequence[Clause], index: int) -> Iterator[Fact]:
    clause = clauses[index]
    if not clause.happened:
        return
    if changes_table(clause):
        yield TableChange()
    seat = clause.first(Tag.SEAT)
    if clause.has(Tag.UNSEAT):
        yield from map(Leaving, read_unseated(text, clauses, index))
    elif isinstance(clause.subject, Mention):
        party = [*companions(clauses, index), clause.subject]
        if gone := clause.first(Tag.LEFT, Tag.CASH_OUT, Tag.BUST, Tag.OUT) or (
            not seat and clause.first(Tag.TABLE_CHANGE)
        ):
            later = [other for other in clauses[index : index + 5] if other.subject == clause.subject]
            yield from map(Leaving, party if _is_for_good(clause, gone, later) else [])
        else:
            yield from _arrivals(clause, party, seat)
    elif (
        len(clauses) == 1 and clause.terms[0].is_rare and [term.words for term in clause.terms[1:]] == ["in"]
    ):
        yield Seating((Mention(name=clause.terms[0].tokens[0].text),))  # "Hank in"
    elif clause.subject == "hero" and seat and _is_heros_seat(clause, seat):
        yield Placing(None, seat.value)


def companions(clauses: Sequence[Clause], index: int) -> list[Mention]:
    """The others of "Mike, Jo and Tom left"."""
    others: list[Mention] = []
    while index and len(others) < 9 and clauses[index].opener in ("and", ",", "+"):
        index -= 1
        term, *more = clauses[index].terms
        if more or not (term.tag is Tag.PERSON or term.is_rare):
            break
        others.insert(0, term.value or Mention(name=clauses[index].text))
    return others


def changes_table(clause: Clause) -> bool:
    cue = clause.first(Tag.TABLE_CHANGE)
    if (
        cue is None
        or clause.has(Tag.WAITING)
        or (isinstance(clause.subject, Mention) and not clause.has(Tag.OBJECT_ME))
    ):
        return False
    if any(term.words in ("other", "next", "their") for term in clause.before(cue)):
        return False
    # "I'm moving" and "they're breaking us" happen; "fancy moving" and "talk of breaking" do not.
    under_way = any(token.word.endswith("ing") for token in cue.tokens[:1])
    if under_way and any_of(clause.before(cue)[-1:], Tag.WORD, Tag.LINK):
        return False
    after = clause.after(cue, skipping=_SMALL_WORDS)
    if cue.words in words.A_NEW_TABLE:  # but not "asked for a table change" or "new table looks good"
        return not clause.before(cue, skipping=_SMALL_WORDS) and not any_of(
            after, Tag.IS, Tag.TRAIT, Tag.PLAY, Tag.ACT
        )
    if leads_with(after, Tag.PERSON) and not cue.words.endswith(("table", "game")):
        return False  # "the floor moved some guy"
    if cue.words.startswith("to "):  # "marched over to the main game"
        return (
            clause.has(Tag.ME, Tag.OBJECT_ME)
            and (clause.in_past_tense or clause.has(Tag.BE))
            and not clause.has(Tag.ACT)
        )
    if "table" in cue.words or "game" in cue.words:
        return True
    # "Moved to seat 3", "moved to Denver" and "moved me up" leave the table as it is.
    if any(
        term.tag in (Tag.TABLE_CHANGE, Tag.STAKES, Tag.GAME) or "table" in term.words or term.words == "main"
        for term in after
    ):
        return True
    return not cue.words.endswith(" to") and all(term.words in ("over", "again") for term in after)


def _is_heros_seat(clause: Clause, seat: Term) -> bool:
    """ "Seat 8 now" is; "seat 3 is open" and "seat 3 Mike" are not."""
    after = clause.after(seat)
    anothers = leads_with(after, Tag.IS, Tag.ACT) or any(
        term.is_rare or term.words in ("empty", "free") for term in after[:1]
    )
    return not anothers and not clause.has(Tag.PERSON, Tag.WAITING)


def _is_for_good(clause: Clause, gone: Term, theirs: Sequence[Clause]) -> bool:
    before, after = clause.before(gone), clause.after(gone)
    if any(other.has(*_RETURNS) and other.mood != "negated" for other in theirs):
        return False
    if any_of(before[-1:], Tag.THE) or any_of(before[-2:], Tag.MY):
        return False  # "touched a rack", "on my direct left"
    if gone.words.endswith(" off") and leads_with(after, Tag.PERSON, Tag.THE, Tag.LINK):
        return False  # "took off his hoodie", "is off to Spain"
    if gone.words.endswith("home"):
        return True
    if gone.tag is Tag.OUT and (
        any_of(before, Tag.WORD) or leads_with(after, *tags("THE WORD AGAIN PERSON THING"))
    ):
        return False
    if any(other.says(("keeps",)) or "still" in other.text.lower().split() for other in theirs):
        return False
    in_a_hand = any_of(before, Tag.PLAY, Tag.ACT, Tag.AMOUNT) or any_of(after, *HAND_TALK)
    if gone.tag is Tag.CASH_OUT and not gone.words.startswith("out"):
        return not any_of(before, Tag.PLAY, Tag.ACT)
    beat_someone = gone.tag is Tag.BUST and leads_with(after, Tag.OBJECT_ME, Tag.PERSON, Tag.THE)
    return not (in_a_hand or beat_someone or any_of(after, *_NOT_FOR_GOOD))


def _arrivals(clause: Clause, party: list[Mention], seat: Term | None) -> Iterator[Fact]:
    who = party[-1]._replace(seat=seat.value) if seat else party[-1]
    arrival = clause.first(Tag.SIT, Tag.ARRIVED)
    if arrival and arrival.words == "sitting" and not seat:
        arrival = None  # "is sitting quietly"
    if arrival and (arrival.words.startswith("replace") or clause.terms[-1].words == "seat"):
        yield from (
            Leaving(term.value)
            for term in clause.after(arrival)
            if term.tag is Tag.PERSON and term.value.name
        )
    no_read = not clause.has(Tag.PLAY, Tag.ACT, Tag.TRAIT)
    newcomer = bool(words.NEWCOMER & set((who.descriptor or "").lower().split()[:2]))
    appears = no_read and clause.explicit and not who.known and (newcomer or seat)
    returns = no_read and clause.explicit and clause.has(Tag.BACK) and len(clause.terms) < 4
    particular = who.name or who.known or is_new(who.descriptor) or read_look(who.descriptor or "").things
    if particular and (appears or returns or (arrival and not (who.known and seat))):
        yield Seating((*party[:-1], who))
    elif seat and no_read:
        yield Placing(party[-1], seat.value)
