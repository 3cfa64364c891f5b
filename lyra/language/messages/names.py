"""A run of people within one clause: "s1 Al s2 big sal", "a loud guy named Pete on my left"."""

from collections.abc import Iterator, Sequence

from lyra.language import looks
from lyra.language.messages import words
from lyra.language.messages.clauses import any_of, leads_with
from lyra.language.messages.people import Mention, could_be_handle
from lyra.language.messages.terms import Term, typed
from lyra.language.messages.vocabulary import Tag, tags

_NEVER_NAMES = tags("THE MY LINK ME AT GAME LINEUP SEAT_VERB REQUEST IS HAVE THING TABLE UNSEAT WE NOW DATE")
# After a name: "in the corner", "on my left with 500".
_WHEREABOUTS = tags("LINK AT BESIDE LINEUP NOW UNSEAT BEHIND")


def is_person(terms: Sequence[Term], at: int, *, sure: bool) -> bool:
    """`sure`: a list has been announced, so an everyday word that stands alone is a handle."""
    term = terms[at]
    if term.tag is Tag.PERSON:
        return term.value.pronoun is None
    if term.tag in _NEVER_NAMES or not all(map(could_be_handle, term.tokens)):
        return False
    if term.tag is Tag.CARDS:  # AJ, but not in "Dave flat QQ"
        return term.words.isalpha() and len(term.words) == 2 and not any_of(terms[:at], Tag.PLAY, Tag.ACT)
    leads = term.words in words.NICKNAMES or looks.is_look_word(term.words)
    if (leads and at + 1 < len(terms) and is_person(terms, at + 1, sure=sure)) or looks.is_thing(term.words):
        return True
    # A capital means little on a message's first word, or at the head of a long clause.
    capitalised = term.is_capitalised and term.at > 0 and (at > 0 or len(terms) < 4)
    alone = sure and term.tag is Tag.WORD and len(terms) == 1 and term.at > 0
    # Someone who writes Denise with a capital does not mean "brownies" as a name.
    careful = any(other.is_capitalised and other.tag is Tag.PERSON for other in terms[:at])
    return (
        (term.is_rare and not careful and not _is_a_verb(term))
        or capitalised
        or alone
        or term.words in words.ALSO_HANDLES
    )


def _is_a_verb(term: Term) -> bool:
    return len(term.words) > 5 and term.words.endswith(("ed", "ing"))


def read_people(text: str, terms: Sequence[Term], *, whole: bool, sure: bool) -> tuple[list[Mention], int]:
    """The people that these terms start with, and how many terms that is. `whole`: commas part the list."""
    people: list[Mention] = []
    seat: int | None = None  # told before its occupant
    at = 0
    while at < len(terms):
        term, end = terms[at], at + 1
        if number := _seat_number(term):
            if people and people[-1].seat is None:
                people[-1] = people[-1]._replace(seat=number)
            else:
                seat = number
        elif is_person(terms, at, sure=sure):
            while (
                not _is_described(term)
                and end < len(terms)
                and is_person(terms, end, sure=sure)
                and not _is_described(terms[end])
            ):
                end += 1
            first, *others = (
                [term.value] if _is_described(term) else _split_run(text, terms[at:end], whole=whole)
            )
            people += [first._replace(seat=seat or first.seat), *others]
            seat = None
        elif term.tag is Tag.NAMED and people and end < len(terms):
            people[-1], end = people[-1]._replace(name=typed(text, terms[end : end + 1])), end + 1
        elif people and term.tag in _WHEREABOUTS:
            while end < len(terms) and _is_whereabouts(terms[end]):
                end += 1
        elif not (
            (seat and term.words in ("is", ":"))
            or (term.tag is Tag.IS and leads_with(terms[end + 1 :], Tag.SEAT))
        ):
            break
        at = end
    return people, at


def _seat_number(term: Term) -> int | None:
    if term.tag is Tag.PERSON and not (term.value.name or term.value.descriptor):
        return term.value.seat  # type: ignore[no-any-return]
    return term.value if term.tag is Tag.SEAT else None


def _is_described(term: Term) -> bool:
    return term.tag is Tag.PERSON and bool(term.value.descriptor)


def _is_whereabouts(term: Term) -> bool:
    plain = term.tag is Tag.WORD and not term.is_rare and not term.is_capitalised
    return plain or term.tag in (*_WHEREABOUTS, *tags("THE MY AMOUNT OBJECT_ME TABLE"))


def _split_run(text: str, run: Sequence[Term], *, whole: bool) -> Iterator[Mention]:
    """One person where commas part the list; else one a word, but for "big sal", "Mike T" and "red cap"."""
    start = 0
    for end, term in enumerate(run, 1):
        following = run[end] if end < len(run) else None
        if following and ((whole and len(run) < 3) or _belong_together(term, following)):
            continue
        spelt = typed(text, run[start:end])
        yield Mention(descriptor=spelt) if looks.is_thing(term.words) else Mention(name=spelt)
        start = end


def _belong_together(first: Term, second: Term) -> bool:
    dressed = (
        looks.is_look_word(first.words)
        and not looks.is_thing(first.words)
        and looks.is_look_word(second.words)
    )
    return dressed or first.words in words.NICKNAMES or second.tokens[0].joined or len(second.words) == 1
