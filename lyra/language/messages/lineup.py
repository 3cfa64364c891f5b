"""A list of players, with or without commas: "ace benny big sal and some guy w a neck pillow"."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from lyra.language import looks
from lyra.language.messages import words
from lyra.language.messages.clauses import Clause, any_of
from lyra.language.messages.names import is_person, read_people
from lyra.language.messages.people import Mention
from lyra.language.messages.terms import Term, typed
from lyra.language.messages.vocabulary import VERBS, Tag, tags

# What a list can follow within a clause.
_INTRODUCERS = tags("SIT COUNT LINEUP SEAT_VERB UNSEAT IS HAVE TABLE")
_INTRODUCING = {":", "with", "as", *words.SEATING_VERBS, *words.A_NEW_TABLE}
_LONGEST_ASIDE = 3  # clauses, as in "Hank, who I've played with before, Lucy"


class Cue(IntEnum):
    """How plainly a line-up is announced. The value is how many people it then takes to make one."""

    SURE = 1
    LOOSE = 2
    NONE = 3


class Stretch(NamedTuple):
    """One clause as part of a list."""

    lead: list[Term]
    people: list[Mention]
    rest: list[Term]


class Lineup(NamedTuple):
    people: tuple[Mention, ...]
    end: int  # the index of the clause after it


def read_lineup(text: str, clauses: Sequence[Clause], index: int) -> Lineup | None:
    """The players that a clause starts to seat."""
    clause, cue = clauses[index], _cue(clauses, index)
    first = _stretch(text, clauses, index, cue)
    if not (clause.happened or clause.mood == "negated") or not _opens_a_list(first, cue):
        return None
    people, end = _gather(text, clauses, index, first, cue)
    if cue is not Cue.SURE and end < len(clauses) and _is_their_verb(clauses[end], first):
        return None
    # With no cue, "had dinner with Al, Bo and Cy" is no line-up, and neither is its tail.
    tail = (index and clause.opener == "," and clauses[index - 1].terms[-1].is_rare) or end == index + 1
    tail = tail or (any_of(first.lead, Tag.WORD) and first.lead[-1].words == "with")
    if (
        cue is not Cue.SURE
        and not first.lead
        and end == index + 1
        and not all(person.seat for person in people)
    ):
        return None
    listed = len(people) >= cue and not (
        cue is Cue.NONE and (tail or any_of(first.lead, *tags("MY GOODS WAS")))
    )
    introduced = len(people) > 1 or cue is Cue.LOOSE or any_of(first.lead, Tag.IS, Tag.COUNT)
    strangers = introduced and all(map(_is_a_new_face, people)) and not any_of(first.lead, Tag.ME, Tag.MY)
    return (
        Lineup(tuple(people), end) if listed or strangers or all(person.seat for person in people) else None
    )


def _opens_a_list(first: Stretch, cue: Cue) -> bool:
    if not first.people or any_of(first.lead, *tags("UNSEAT PERSON NOT WATCHED PROFILE READ ACT PLAY NAMED")):
        return False
    return not first.rest or (cue is Cue.SURE and bool(first.lead) and not any_of(first.rest, *VERBS))


def read_unseated(text: str, clauses: Sequence[Clause], index: int) -> list[Mention]:
    """Those of "unseat Mike and Jo" or "take Dave off the table"."""
    first = _stretch(text, clauses, index, Cue.SURE)
    people = _gather(text, clauses, index, first, Cue.SURE)[0] if first.people else []
    return people or [term.value for term in clauses[index].all(Tag.PERSON) if term.value.known]


def _is_a_new_face(person: Mention) -> bool:
    return looks.is_new(person.descriptor) and bool(looks.read_look(person.descriptor or "").things)


def _is_their_verb(following: Clause, first: Stretch) -> bool:
    """ "Mike, Jo and Tom left"; "there's a man in a hat who just limped"."""
    acts = following.has(Tag.PLAY, Tag.ACT) and not following.has(Tag.PERSON)
    return following.villain is not None and (acts or (following.opener == "and" and not first.lead))


def _cue(clauses: Sequence[Clause], index: int) -> Cue:
    clause = clauses[index]
    first = next((term for term in clause.terms if term.tag not in tags("REQUEST YES NOW")), clause.terms[0])
    commanded = first.tag is Tag.SEAT_VERB or first.words in words.SEATING_VERBS - {"put", "stick"}
    if commanded or (clause.opener in ("+", "plus") and not index):
        return Cue.SURE
    announcers = [
        clause,
        *(
            other
            for other in clauses[max(index - 2, 0) : index]
            if other.terms[-1].tag in (Tag.LINEUP, Tag.STANDINGS)
        ),
    ]
    if any(
        term.words not in words.LOOSE_LINEUP
        for other in announcers
        for term in other.all(Tag.LINEUP, Tag.STANDINGS)
    ):
        return Cue.SURE
    near = [
        other
        for other in clauses[max(index - 3, 0) : index + 4]
        if other.sentence in (clause.sentence, clause.sentence - 1)
    ]
    of_the_table = any(
        other.has(*tags("LINEUP TABLE TABLE_CHANGE SEAT_VERB SIT")) or other.says(("on the table",))
        for other in near
    )
    return Cue.LOOSE if of_the_table else Cue.NONE


def _gather(
    text: str, clauses: Sequence[Clause], index: int, first: Stretch, cue: Cue
) -> tuple[list[Mention], int]:
    people, end = list(first.people), index + 1
    for at in range(index + 1, len(clauses)):
        clause, stretch = clauses[at], _stretch(text, clauses, at, cue)
        bare = stretch.people and not stretch.lead and not stretch.rest
        if at - end >= _LONGEST_ASIDE or (clause.sentence != clauses[end - 1].sentence and not bare):
            break
        if clause.tags == {Tag.SEAT}:  # "Mike (s3)"
            people[-1] = people[-1]._replace(seat=clause.terms[0].value)
        elif clause.has(Tag.NAMED) and clause.terms[-1].is_rare and not (people[-1].name or stretch.people):
            people[-1] = people[-1]._replace(name=typed(text, clause.terms[-1:]))  # "a guy they call Doc"
        elif _adds_people(clause, stretch, cue):
            people += stretch.people
        elif clause.explicit and clause.opener != "" and clause.tokens[0].word != "who":
            break
        else:
            continue
        end = at + 1
    return people, end


def _adds_people(clause: Clause, stretch: Stretch, cue: Cue) -> bool:
    if not stretch.people or clause.tokens[0].word == "who":
        return False
    if not all(term.tag in (*_INTRODUCERS, *tags("THING ME WE LINK")) for term in stretch.lead):
        return False
    if all(term.tag in tags("IS LINEUP BESIDE") for term in stretch.rest):  # "…and Sage are at the table"
        return not stretch.rest or any_of(stretch.rest, Tag.LINEUP, Tag.BESIDE)
    surely = stretch.people[-1].descriptor or (
        cue is Cue.SURE and (clause.opener == "and" or clause.terms[len(stretch.lead)].is_capitalised)
    )
    return bool(surely) and not any_of(stretch.rest, *VERBS)


def _stretch(text: str, clauses: Sequence[Clause], index: int, cue: Cue) -> Stretch:
    """A clause's first run of people that opens it, or follows a word that can introduce one."""
    terms, sure = clauses[index].terms, cue is Cue.SURE
    commas = any(other.opener == "," for other in clauses[max(index - 1, 1) : index + 2])
    for start, term in enumerate(terms):
        introduced = (
            not start or terms[start - 1].tag in _INTRODUCERS or terms[start - 1].words in _INTRODUCING
        )
        introduced = introduced or (term.tag is Tag.PERSON and _is_a_new_face(term.value))
        if introduced and (term.tag is Tag.SEAT or is_person(terms, start, sure=sure)):
            people, used = read_people(text, terms[start:], whole=commas, sure=sure)
            if people:
                return Stretch(terms[:start], people, terms[start + used :])
    return Stretch(terms, [], [])
