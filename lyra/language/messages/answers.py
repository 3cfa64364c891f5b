"""Short answers: a yes, an amount, a person, one of several."""

from lyra.language.amounts import Amount
from lyra.language.messages import words
from lyra.language.messages.facts import Figure, Identity, Money, Unclear
from lyra.language.messages.people import Mention
from lyra.language.messages.perceive import Perception
from lyra.language.messages.terms import Term, typed
from lyra.language.messages.vocabulary import Tag, tags
from lyra.language.tokens import tokenize

_FRAME = tags("THING WAS IS THE LINK YES CORRECTION REQUEST ME BE")
_ORDINALS = ("first", "second", "third", "fourth")


def yes_or_no(told: Perception) -> bool | None:
    terms, first = told.terms, told.clauses[0]
    heard = {term.tag for term in terms}
    if (
        heard & {Tag.HEDGE, Tag.LATER}
        or first.mood == "question"
        or (first.says(("know", "idea", "sure")) and Tag.NOT in heard)
    ):
        return None
    if terms[0].tag in (Tag.YES, Tag.NO):
        # Not the "no" of "no rebuy tonight", or the "yeah" of "yeah I'm at 400".
        answers = len(first.terms) == 1 or first.has(*tags("SAME DIFFERENT PERSON THING THE REQUEST"))
        return terms[0].tag is Tag.YES if answers and not first.has(Tag.AMOUNT, Tag.PLAY, Tag.ACT) else None
    if len(terms) > 4 or not all(isinstance(fact, Identity | Unclear | Figure) for fact in told.facts):
        return None
    if Tag.DIFFERENT in heard or (Tag.NOT in heard and heard & {Tag.SAME, Tag.PERSON}):
        return False
    return True if Tag.SAME in heard or any(term.tokens[0].word == "same" for term in terms) else None


def declines(told: Perception) -> bool:
    return " ".join(term.words for term in told.terms) in words.DECLINING


def amount(told: Perception, *, of_a_cash_out: bool) -> Amount | None:
    terms = _gist(told)
    money = told.first(Money) if len(told.facts) == 1 else None
    if [term.words for term in terms] == ["nothing"] or (of_a_cash_out and money and money.kind == "bust"):
        return Amount.zero()
    cue = Tag.CASH_OUT if of_a_cash_out else Tag.ADD_ON
    if [term.tag for term in terms] not in ([Tag.AMOUNT], [cue, Tag.AMOUNT]) or told.clauses[
        -1
    ].mood == "question":
        return None
    found: Amount = terms[-1].value
    return None if found.unit or found.sign else found


def person(told: Perception) -> Mention | None:
    terms = _gist(told)
    if len(terms) == 1 and terms[0].tag in (Tag.PERSON, Tag.SEAT):
        who: Mention = terms[0].value if terms[0].tag is Tag.PERSON else Mention(seat=terms[0].value)
        return who if who.pronoun is None else None
    if 0 < len(terms) < 3 and not told.facts and terms[-1].is_rare:
        return Mention(name=typed(told.text, terms))
    return None


def chosen(told: Perception, options: list[str], *, numbered: bool) -> str | None:
    """The one option that the answer's words, or its number, pick out."""
    said = {token.word for term in _gist(told) for token in term.tokens}
    for number, (ordinal, option) in enumerate(zip(_ORDINALS, options, strict=False), 1):
        if numbered and said in ({str(number)}, {ordinal}, {ordinal, "one"}):
            return option
    said -= {"one", "guy", "the", "with", "in", "a"}
    fitting = [option for option in options if said and said <= {token.word for token in tokenize(option)}]
    return fitting[0] if len(fitting) == 1 else None


def _gist(told: Perception) -> list[Term]:
    return [term for term in told.terms if term.tag not in _FRAME]
