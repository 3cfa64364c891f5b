"""A list of players, with or without commas: "ace benny big sal and some guy w a neck pillow"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lyra.language import looks
from lyra.language.messages import words
from lyra.language.messages.clauses import Clause, any_of, leads_with
from lyra.language.messages.people import Mention, could_be_handle
from lyra.language.messages.terms import Term, typed
from lyra.language.messages.vocabulary import VERBS, Tag

# What a list can follow within a clause, and what may stand between its names.
_INTRODUCERS = (Tag.COUNT, Tag.LINEUP, Tag.SEAT_VERB, Tag.UNSEAT, Tag.IS, Tag.HAVE, Tag.TABLE)
_AROUND_NAMES = (Tag.BEHIND, Tag.LINK, Tag.AT, Tag.BESIDE, Tag.LINEUP, Tag.NOW, Tag.UNSEAT)
_NEVER_NAMES = (
    Tag.THE,
    Tag.MY,
    Tag.LINK,
    Tag.ME,
    Tag.AT,
    Tag.GAME,
    Tag.LINEUP,
    Tag.SEAT_VERB,
    Tag.REQUEST,
    Tag.IS,
    Tag.HAVE,
    Tag.THING,
    Tag.TABLE,
    Tag.UNSEAT,
)
_LONGEST_ASIDE = 3  # clauses, as in "Hank, who I've played with before, Lucy"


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
    clause = clauses[index]
    cue = _cue(clauses, index)
    first = _stretch(text, clauses, index, sure=cue == "sure")
    if (
        first.people
        and clause.has(Tag.NAMED)
        and any_of(first.rest, Tag.SIT, Tag.ARRIVED)
        and clause.happened
    ):
        return Lineup(tuple(first.people), index + 1)  # "a new player named Oscar has joined"
    if not first.people or any_of(first.rest, *VERBS) or any_of(first.lead, Tag.UNSEAT, Tag.PERSON, Tag.NOT):
        return None
    if clause.mood in ("question", "supposed", "past", "plan") or (first.rest and cue != "sure"):
        return None
    people, end = _gather(text, clauses, index, first, sure=cue == "sure")
    if (
        end < len(clauses)
        and clauses[end].opener == "and"
        and clauses[end].villain
        and not first.lead
        and cue != "sure"
    ):
        return None  # "Mike, Jo and Tom left"
    strangers = all(
        looks.is_new(person.descriptor) and looks.read_look(person.descriptor or "").things
        for person in people
    )
    introduced = bool(first.lead) or clause.opener in ("+", "plus") or len(people) > 1
    enough = {"sure": 1, "loose": 2, None: 3}[cue]
    # With no cue, "had dinner with Al, Bo and Cy" is no line-up, and neither is its tail.
    elsewhere = any_of(first.lead, Tag.MY, Tag.GOODS, Tag.WAS) or (
        index and clause.opener == "," and clauses[index - 1].terms[-1].is_rare
    )
    listed = len(people) >= enough and (cue or not elsewhere)
    if listed or (strangers and introduced) or all(person.seat for person in people):
        return Lineup(tuple(people), end)
    return None


def read_unseated(text: str, clauses: Sequence[Clause], index: int) -> list[Mention]:
    """Those of "unseat Mike and Jo" or "take Dave off the table"."""
    clause = clauses[index]
    first = _stretch(text, clauses, index, sure=True)
    people = _gather(text, clauses, index, first, sure=True)[0] if first.people else []
    return people or [term.value for term in clause.all(Tag.PERSON) if term.value.known]


def _cue(clauses: Sequence[Clause], index: int) -> str | None:
    """How plainly this clause, or the few before it, say that a line-up follows."""
    clause = clauses[index]
    opening = [term for term in clause.terms if term.tag not in (Tag.REQUEST, Tag.YES, Tag.NOW)]
    told_to = opening and (opening[0].tag is Tag.SEAT_VERB or opening[0].words in words.SEATING_VERBS)
    if (told_to and opening[0].words not in ("put", "stick")) or (clause.opener == "+" and not index):
        return "sure"
    near = [
        other
        for other in clauses[max(index - 3, 0) : index + 4]
        if other is clause or other.sentence == clause.sentence
    ]
    for other in [*near, *clauses[max(index - 1, 0) : index]]:
        announces = (
            other is clause
            or other.terms[-1].tag in (Tag.LINEUP, Tag.STANDINGS)
            or (told_to and other.has(Tag.LINEUP))
        )
        if announces and any(
            term.words not in words.LOOSE_LINEUP for term in other.all(Tag.LINEUP, Tag.STANDINGS)
        ):
            return "sure"
    of_the_table = any(
        other.has(Tag.LINEUP, Tag.TABLE, Tag.TABLE_CHANGE) or other.says(("on the table",)) for other in near
    )
    return "loose" if of_the_table else None


def _gather(
    text: str, clauses: Sequence[Clause], index: int, first: Stretch, *, sure: bool
) -> tuple[list[Mention], int]:
    people, end = list(first.people), index + 1
    for at in range(index + 1, len(clauses)):
        clause = clauses[at]
        stretch = _stretch(text, clauses, at, sure=sure)
        bare = not stretch.lead and not stretch.rest
        if at - end >= _LONGEST_ASIDE or (
            clause.sentence != clauses[end - 1].sentence and not (bare and stretch.people)
        ):
            break
        if clause.tags == {Tag.SEAT}:  # "Mike (s3)"
            people[-1], end = people[-1]._replace(seat=clause.terms[0].value), at + 1
        elif (
            clause.has(Tag.NAMED) and clause.terms[-1].is_rare and not people[-1].name and not stretch.people
        ):
            people[-1], end = (
                people[-1]._replace(name=typed(text, clause.terms[-1:])),
                at + 1,
            )  # "a guy they call Doc"
        elif clause.tokens[0].word == "who":
            continue
        elif (
            stretch.people
            and not any_of(stretch.rest, *VERBS)
            and all(t.tag in (*_INTRODUCERS, Tag.THING, Tag.ME, Tag.WE) for t in stretch.lead)
        ):
            people, end = people + stretch.people, at + 1
        elif clause.opener != "" and clause.explicit:
            break
    return people, end


def _stretch(text: str, clauses: Sequence[Clause], index: int, *, sure: bool) -> Stretch:
    """A clause's first run of people that opens it, or follows a word that can introduce one."""
    terms = clauses[index].terms
    commas = any(other.opener == "," for other in clauses[max(index - 1, 1) : index + 2])
    for start, term in enumerate(terms):
        previous = terms[start - 1] if start else None
        introduced = (
            not previous
            or previous.tag in _INTRODUCERS
            or previous.words in (":", "with", *words.SEATING_VERBS, *words.A_NEW_TABLE)
        )
        stranger = (
            term.tag is Tag.PERSON
            and looks.is_new(term.value.descriptor)
            and previous is not None
            and previous.words == "of"
        )
        if (introduced or stranger) and (term.tag is Tag.SEAT or _is_person(terms, start, sure=sure)):
            people, used = _people(text, terms[start:], whole=commas, sure=sure)
            if people:
                return Stretch(terms[:start], people, terms[start + used :])
    return Stretch(terms, [], [])


def _is_person(terms: Sequence[Term], at: int, *, sure: bool) -> bool:
    term = terms[at]
    if term.tag is Tag.PERSON:
        return term.value.pronoun is None
    if term.tag in _NEVER_NAMES or not all(map(could_be_handle, term.tokens)):
        return False
    starts_a_name = (
        (term.words in words.NICKNAMES or looks.is_look_word(term.words))
        and at + 1 < len(terms)
        and _is_person(terms, at + 1, sure=sure)
    )
    capitalised = (
        term.is_capitalised
        and (term.at > 0 and (at > 0 or len(terms) < 4))
        and term.words not in words.SEATING_VERBS
    )
    alone = sure and term.tag is Tag.WORD and len(terms) == 1 and term.at > 0
    return (
        term.is_rare
        or capitalised
        or starts_a_name
        or alone
        or term.words in words.ALSO_HANDLES
        or looks.is_thing(term.words)
    )


def _people(text: str, terms: Sequence[Term], *, whole: bool, sure: bool) -> tuple[list[Mention], int]:
    """The people that these terms start with, and how many terms they take up. `whole`: commas part the list."""
    people: list[Mention] = []
    seat: int | None = None  # told before its occupant: "s1 Al s2 Bo"
    at = 0
    while at < len(terms):
        term, end = terms[at], at + 1
        if term.tag is Tag.SEAT or (
            term.tag is Tag.PERSON and not (term.value.name or term.value.descriptor) and term.value.seat
        ):
            number = term.value if term.tag is Tag.SEAT else term.value.seat
            if people and people[-1].seat is None:
                people[-1] = people[-1]._replace(seat=number)
            else:
                seat = number
        elif term.tag is Tag.PERSON and term.value.descriptor:
            people.append(term.value._replace(seat=seat or term.value.seat))
            seat = None
        elif term.tag is Tag.NAMED and people and end < len(terms):  # "a loud guy named Pete"
            people[-1], end = people[-1]._replace(name=typed(text, terms[end : end + 1])), end + 1
        elif _is_person(terms, at, sure=sure):
            while (
                end < len(terms)
                and _is_person(terms, end, sure=sure)
                and not (terms[end].tag is Tag.PERSON and terms[end].value.descriptor)
            ):
                end += 1
            named = list(_split_run(text, terms[at:end], whole=whole))
            people += [*(person._replace(seat=seat) for person in named[:1]), *named[1:]]
            seat = None
        elif people and term.tag in _AROUND_NAMES:
            while end < len(terms) and terms[end].tag in (
                *_AROUND_NAMES,
                Tag.THE,
                Tag.MY,
                Tag.AMOUNT,
                Tag.OBJECT_ME,
                Tag.TABLE,
                Tag.BEHIND,
                Tag.CUT,
            ):
                end += 1
        elif not (term.tag is Tag.IS and (seat or leads_with(terms[end + 1 :], Tag.SEAT))) and not (
            seat and term.words == ":"
        ):
            break
        at = end
    return people, at


def _split_run(text: str, run: Sequence[Term], *, whole: bool) -> Iterator[Mention]:
    """One person where commas part the list; else one a word, but for "big sal", "Mike T" and "red cap"."""
    start = 0
    for end, term in enumerate(run, 1):
        leads = term.words in words.NICKNAMES or (
            looks.is_look_word(term.words) and not looks.is_thing(term.words)
        )
        if end < len(run) and (
            leads or run[end].tokens[0].joined or len(run[end].words) == 1 or (whole and len(run) < 3)
        ):
            continue
        spelt = typed(text, run[start:end])
        yield Mention(descriptor=spelt) if looks.is_thing(term.words) else Mention(name=spelt)
        start = end
