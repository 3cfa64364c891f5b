"""Sitting down: the stakes, the game, the venue and the first buy-in, wherever in the message they stand."""

from collections.abc import Sequence

from lyra.language.amounts import Amount
from lyra.language.messages.clauses import Clause
from lyra.language.messages.everyday import is_everyday
from lyra.language.messages.facts import Sitting
from lyra.language.messages.terms import Term
from lyra.language.messages.vocabulary import Tag

_PLAIN = (
    Tag.STAKES,
    Tag.AMOUNT,
    Tag.GAME,
    Tag.WORD,
    Tag.LINK,
    Tag.AT,
    Tag.THE,
    Tag.NOW,
    Tag.BE,
    Tag.ME,
    Tag.SEAT,
    Tag.COUNT,
)


def read_sitting(text: str, clauses: Sequence[Clause]) -> Sitting | None:
    told = [
        clause
        for clause in clauses
        if clause.happened and (clause.subject == "hero" or _is_impersonal(clause))
    ]
    arriving = any(_arrives(clause) for clause in told)
    waiting = {clause.sentence for clause in clauses if clause.has(Tag.WAITING)} if not arriving else set()
    told = [
        clause
        for clause in told
        if clause.sentence not in waiting and (arriving or not clause.has(Tag.TRAVEL))
    ]
    staked = next(
        (clause for clause in told if clause.has(Tag.STAKES) and (arriving or _states_stakes(clause))), None
    )
    if staked is None and not arriving:
        return None
    stakes = staked and staked.first(Tag.STAKES)
    games = " ".join(
        [term.words for clause in told for term in clause.terms if term.tag in (Tag.GAME, Tag.STAKES)]
    )
    game = (
        "PLO"
        if "plo" in games or "omaha" in games
        else "NLH"
        if "nl" in games or "hold" in games or "no limit" in games
        else None
    )
    switching = any(clause.has(Tag.NEW_STAKES, Tag.TABLE_CHANGE) for clause in told)
    places = [clause for clause in clauses if clause.happened and not clause.has(Tag.LINEUP)]
    return Sitting(
        stakes.value if stakes else None,
        game,
        _venue(text, places, staked),
        _buy_in(told),
        arriving,
        switching,
    )


def _is_impersonal(clause: Clause) -> bool:
    """ "It's a 1/3 game", "they put me in the 2/5"."""
    return clause.subject == "other" and (
        clause.has(Tag.OBJECT_ME, Tag.NEW_STAKES)
        or clause.terms[0].words in ("it", "we")
        or not clause.explicit
    )


def _arrives(clause: Clause) -> bool:
    terse = clause.terms[0].words == "in" and (
        len(clause.terms) == 1 or clause.terms[1].tag in (Tag.AMOUNT, Tag.STAKES, Tag.AT)
    )
    sits = [term for term in clause.terms if term.tag is Tag.SIT]
    if sits and sits[0].words in ("sat", "sitting", "started", "starting", "joined", "joining"):
        # Alone, these words start other things too: "starting to tilt", "sitting here bored".
        following = clause.after(sits[0])
        return all(term.tag in (*_PLAIN, Tag.BUY_IN, Tag.TRAVEL) for term in following) and (
            not following or clause.has(Tag.STAKES, Tag.AMOUNT, Tag.GAME, Tag.AT)
        )
    return bool(sits) or (terse and not clause.has(Tag.GOODS))


def _states_stakes(clause: Clause) -> bool:
    if clause.has(Tag.NEW_STAKES, Tag.BUY_IN, Tag.TABLE_CHANGE):
        return True
    rest = [
        t
        for t in clause.terms
        if t.tag not in _PLAIN
        and t.words not in ("playing", "it", "'s", "is", "are", "we", "blinds", "table", "put", "me", "they")
    ]
    stakes = next(term for term in clause.terms if term.tag is Tag.STAKES)
    remark = (
        any(t.tag is Tag.IS for t in clause.after(stakes))
        or sum(t.tag is Tag.WORD and is_everyday(t.words) for t in clause.terms) > 1
    )
    return not rest and not remark


def _buy_in(clauses: Sequence[Clause]) -> Amount | None:
    """The amount that a buy-in's own words lead to, or failing that the only one that could be it."""
    candidates: list[tuple[bool, Amount]] = []
    for clause in clauses:
        for index, term in enumerate(clause.terms):
            around = clause.terms[max(index - 2, 0) : index + 3]
            if (
                term.tag is not Tag.AMOUNT
                or term.value.sign
                or (term.value.value < 20 and not term.value.unit)
            ):
                continue
            lead = [other for other in clause.terms[:index] if other.tag not in (Tag.THE, Tag.LINK)][-1:]
            if (
                any(other.tag in (Tag.BUY_IN, Tag.SIT) for other in lead)
                and clause.terms[index - 1].words != "at"
            ):
                candidates.append((True, term.value))
            elif not any(
                t.tag
                in (
                    Tag.PLACE,
                    Tag.THING,
                    Tag.GOODS,
                    Tag.STOP_LOSS,
                    Tag.ACT,
                    Tag.CASH_OUT,
                    Tag.UP,
                    Tag.DOWN,
                    Tag.STANDING,
                )
                and t.words not in ("playing", "it")
                for t in around
            ):
                if not index or clause.terms[index - 1].tag is not Tag.AT:
                    candidates.append((clause.terms[index - 1].words in ("with", "for"), term.value))
    named = [amount for sure, amount in candidates if sure]
    return named[0] if named else candidates[0][1] if len(candidates) == 1 else None


def _venue(text: str, clauses: Sequence[Clause], staked: Clause | None) -> str | None:
    for clause in clauses:
        for term in clause.terms:
            if term.tag is Tag.AT or term.words in ("got to the", "made it to", "sitting at", "sat at"):
                if venue := _place_name(text, clause, clause.after(term), sure=True):
                    return venue
    # "1/3 Aria 300", "Aria, 1/3"
    nearby = [
        clause
        for clause in clauses
        if staked and (clause is staked or all(t.tag is Tag.WORD for t in clause.terms))
    ]
    for clause in nearby:
        first = next((index for index, term in enumerate(clause.terms) if term.tag is Tag.WORD), None)
        if first is not None and (venue := _place_name(text, clause, clause.terms[first:], sure=False)):
            return venue
    return None


def _place_name(text: str, clause: Clause, terms: list[Term], *, sure: bool) -> str | None:
    offset = clause.terms[0].start
    article = terms[:1] if terms and terms[0].words == "the" else []
    words: list[Term] = []
    for term in terms[len(article) : len(article) + 4]:
        token = clause.tokens[term.start - offset]
        proper = token.text.istitle() and token.word != "i" and term.tag not in (Tag.GAME, Tag.STAKES)
        if not (
            term.tag is Tag.WORD or proper or (words and term.words in ("casino", "'s", "card room", "river"))
        ):
            break
        words.append(term)
    if not words:
        return None
    name = text[clause.tokens[words[0].start - offset].start : clause.tokens[words[-1].end - 1 - offset].end]
    plain = all(is_everyday(term.words) for term in words) and (name.islower() or not sure)
    return None if plain else name
