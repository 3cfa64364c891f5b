"""Sitting down: the stakes, the game, the venue and the first buy-in, wherever in the message they stand."""

from collections.abc import Sequence
from itertools import takewhile

from lyra.language.amounts import Amount
from lyra.language.messages import words
from lyra.language.messages.clauses import Clause, any_of, leads_with
from lyra.language.messages.facts import Sitting
from lyra.language.messages.terms import Term, typed
from lyra.language.messages.vocabulary import Tag, tags

_PLAIN = tags("STAKES AMOUNT GAME WORD LINK AT THE NOW BE ME SEAT COUNT")
# Near one of these, an amount is a straddle, a price or a later count.
_NO_BUY_IN = tags("PLACE THING OUTSIDER GOODS STOP_LOSS ACT CASH_OUT UP DOWN STANDING REBUY")
_GAMES = {"plo": "PLO", "omaha": "PLO", "nl": "NLH", "hold": "NLH", "no limit": "NLH"}


def read_sitting(text: str, clauses: Sequence[Clause]) -> Sitting | None:
    anothers = {
        clause.sentence for clause in clauses if leads_with(clause.terms, Tag.OUTSIDER) and clause.has(Tag.IS)
    }
    told = [
        clause
        for clause in clauses
        if clause.happened
        and _is_of_the_hero(clause)
        and (clause.explicit or clause.sentence not in anothers)
    ]
    arriving = any(map(_arrives, told))
    if not (arriving or any(clause.has(Tag.BUY_IN) for clause in told)):
        waiting = {clause.sentence for clause in clauses if clause.has(Tag.WAITING, Tag.TRAVEL)}
        told = [clause for clause in told if clause.sentence not in waiting]
    staked = next(
        (clause for clause in told if clause.has(Tag.STAKES) and (arriving or _states_stakes(clause))), None
    )
    if staked is None and not arriving:
        return None
    said = " ".join(term.words for clause in told for term in clause.all(Tag.GAME, Tag.STAKES))
    return Sitting(
        stakes=staked.all(Tag.STAKES)[0].value if staked else None,
        game=next((game for word, game in _GAMES.items() if word in said), None),
        venue=_venue(
            text, [clause for clause in clauses if clause.happened and not clause.has(Tag.LINEUP)], staked
        ),
        buy_in=_buy_in(told),
        arriving=arriving,
    )


def _is_of_the_hero(clause: Clause) -> bool:
    """ "It's a 1/3 game" and "they put me in the 2/5" are too."""
    impersonal = (
        clause.has(Tag.OBJECT_ME, Tag.NEW_STAKES)
        or clause.terms[0].words in ("it", "we")
        or not clause.explicit
    )
    return clause.subject == "hero" or (clause.subject == "other" and impersonal)


def _arrives(clause: Clause) -> bool:
    if clause.says(("sat with",)) and clause.has(Tag.AMOUNT):
        return True
    if (sit := clause.first(Tag.SIT)) is None:
        terms = [term for term in clause.terms if term.tag not in (Tag.ME, Tag.BE)]
        into = [term for term in terms[1:] if term.tag is not Tag.THE]
        return [term.words for term in terms[:1]] == ["in"] and (
            not into or leads_with(into, Tag.AMOUNT, Tag.STAKES, Tag.AT)
        )
    if sit.words not in words.LOOSE_SITTING or not clause.after(sit):
        return not clause.has(Tag.TRAVEL, Tag.WE) or clause.has(Tag.STAKES, Tag.AMOUNT)
    # These start other things too: "starting to tilt", "sitting here bored".
    plain = not clause.after(sit, skipping=(*_PLAIN, Tag.BUY_IN, Tag.VENUE))
    return clause.has(Tag.STAKES) or (plain and clause.has(Tag.AMOUNT, Tag.GAME, Tag.AT))


def _states_stakes(clause: Clause) -> bool:
    """ "Playing 1/3" does; "the 1/3 here is soft" does not."""
    if clause.has(Tag.NEW_STAKES, Tag.BUY_IN, Tag.TABLE_CHANGE) or (clause.has(Tag.ME) and _buy_in([clause])):
        return True
    stakes, place = clause.all(Tag.STAKES)[0], clause.first(Tag.AT)
    if (
        clause.subject == "hero"
        and clause.in_past_tense
        and not clause.has(Tag.WAS, Tag.ACT)
        and _buy_in([clause])
    ):
        return True  # "plonked myself in the 2/5 for 750"
    if clause.has(Tag.IS) and clause.subject == "hero" and not clause.explicit:
        return False  # "the smallest game is 1/3"
    rest = [
        term
        for term in clause.terms
        if term.words not in words.STAKES_FRAME and not (place and term.at > place.at)
    ]
    chatter = sum(term.tag is Tag.WORD and not term.is_rare for term in rest)
    terse = all(term.tag in _PLAIN for term in rest) and not any_of(clause.after(stakes), Tag.IS)
    return terse and chatter < 1 + (clause.has(Tag.AMOUNT) or clause.explicit)


def _buy_in(clauses: Sequence[Clause]) -> Amount | None:
    """The amount that a buy-in's own words lead to, or failing that the only one that could be it."""
    cued: list[Amount] = []
    possible: list[Amount] = []
    for clause in clauses:
        for term in clause.all(Tag.AMOUNT):
            before = clause.before(term)
            link = before[-1].words if before else ""
            if term.value.sign or link == "at" or (term.value.value < 20 and not term.value.unit):
                continue
            near = [
                other
                for other in [*before[-2:], *clause.after(term)[:2]]
                if other.words not in words.STAKES_FRAME
            ]
            if any_of(clause.before(term, skipping=(Tag.THE, Tag.LINK))[-1:], Tag.BUY_IN, Tag.SIT):
                cued.append(term.value)
            elif not any_of(near, *_NO_BUY_IN):
                (cued if link in ("with", "for") else possible).append(term.value)
    return cued[0] if cued else possible[0] if len(possible) == 1 else None


def _venue(text: str, clauses: Sequence[Clause], staked: Clause | None) -> str | None:
    for clause in clauses:
        for term in clause.terms:
            if term.tag is Tag.AT or (term.tag is Tag.TRAVEL and term.words.endswith((" to", " to the"))):
                after = clause.after(term)
                place = _place(after[1:] if leads_with(after, Tag.THE) else after)
                # "At the Lodge" and "at the bike" are places; "at work" is not one to play in.
                if place and (
                    after[0].words == "the" or place[0].is_capitalised or len(place) > 1 or place[0].is_rare
                ):
                    return typed(text, place)
    # "1/3 Aria 300", "Aria, 1/3"
    for clause in clauses:
        start = next((index for index, term in enumerate(clause.terms) if term.is_rare), None)
        if start is not None and staked and (clause is staked or clause.tags == {Tag.WORD}):
            return typed(text, _place(clause.terms[start:]))
    return None


def _place(terms: list[Term]) -> list[Term]:
    def belongs(term: Term) -> bool:
        proper = term.is_capitalised and term.tag not in (Tag.GAME, Tag.STAKES)
        return (
            proper
            or term.tag is Tag.WORD
            or (term is not terms[0] and (term.tag is Tag.VENUE or term.words in ("'s", "river")))
        )

    return list(takewhile(belongs, terms[:4]))
