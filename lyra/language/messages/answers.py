"""Short answers: a yes, an amount, a person, one of several."""

from lyra.language.amounts import Amount
from lyra.language.messages.facts import Identity, Money, Unclear
from lyra.language.messages.people import Mention, could_be_handle
from lyra.language.messages.perceive import Perception
from lyra.language.messages.terms import Term
from lyra.language.messages.vocabulary import Tag
from lyra.language.tokens import tokenize

_FRAME = (Tag.THING, Tag.WAS, Tag.IS, Tag.THE, Tag.LINK, Tag.YES, Tag.CORRECTION, Tag.REQUEST)
_ORDINALS = ("first", "second", "third", "fourth")


def _terms(told: Perception) -> list[Term]:
    return [term for clause in told.clauses for term in clause.terms]


def yes_or_no(told: Perception) -> bool | None:
    terms = _terms(told)
    tags = {term.tag for term in terms}
    other_news = any(not isinstance(fact, Identity | Unclear) for fact in told.facts)
    if (
        tags & {Tag.HEDGE, Tag.LATER}
        or told.clauses[0].mood == "question"
        or "know" in {term.words for term in terms}
    ):
        return None
    if terms[0].tag in (Tag.YES, Tag.NO):
        alone = len(told.clauses[0].terms) == 1 or bool(
            tags & {Tag.SAME, Tag.DIFFERENT, Tag.PERSON, Tag.THING, Tag.THE, Tag.REQUEST}
        )
        return terms[0].tag is Tag.YES if alone and not told.all(Money) else None
    if len(terms) > 4 or other_news:
        return None
    if Tag.DIFFERENT in tags or (Tag.NOT in tags and tags & {Tag.SAME, Tag.PERSON}):
        return False
    return True if Tag.SAME in tags else None


def declines(told: Perception) -> bool:
    words = " ".join(term.words for term in _terms(told))
    return words in (
        "no",
        "nope",
        "nah",
        "never mind",
        "skip",
        "skip it",
        "i do not know",
        "not sure",
        "do not know",
        "no idea",
    )


def amount(told: Perception, of_a_cash_out: bool | None) -> Amount | None:
    terms = [term for term in _terms(told) if term.tag not in _FRAME]
    if (
        of_a_cash_out
        and len(told.facts) == 1
        and (money := told.first(Money))
        and money.kind in ("cash_out", "bust")
    ):
        return (
            money.amount
            if money.kind == "cash_out" and not (money.amount and money.amount.sign)
            else Amount.zero()
            if money.kind == "bust"
            else None
        )
    if [term.words for term in terms] == ["nothing"]:
        return Amount.zero()
    if [term.tag for term in terms] in (
        [Tag.AMOUNT],
        [Tag.ADD_ON, Tag.AMOUNT],
        [Tag.ME, Tag.ADD_ON, Tag.AMOUNT],
    ):
        found: Amount = terms[-1].value
        return None if found.unit or found.sign or told.clauses[-1].mood == "question" else found
    return None


def person(told: Perception) -> Mention | None:
    terms = [term for term in _terms(told) if term.tag not in _FRAME]
    if len(terms) == 1 and terms[0].tag in (Tag.PERSON, Tag.SEAT):
        who: Mention = terms[0].value if terms[0].tag is Tag.PERSON else Mention(seat=terms[0].value)
        return who if who.pronoun is None else None
    tokens = [token for clause in told.clauses for token in clause.tokens]
    if (
        0 < len(terms) < 3
        and not told.facts
        and all(term.is_rare for term in terms)
        and could_be_handle(tokens[-1])
    ):
        return Mention(name=told.text[tokens[-len(terms)].start : tokens[-1].end])
    return None


def chosen(told: Perception, options: list[str], *, numbered: bool) -> str | None:
    """The one option that the answer's words, or its number, pick out."""
    words = {token.word for token in tokenize(told.text) if token.is_word} - {
        "the",
        "one",
        "in",
        "with",
        "i",
        "am",
        "guy",
    }
    if numbered:
        for number, option in enumerate(options[: len(_ORDINALS)], 1):
            if words in ({str(number)}, {_ORDINALS[number - 1]}):
                return option
    fitting = [option for option in options if words and words <= {token.word for token in tokenize(option)}]
    return fitting[0] if len(fitting) == 1 else None
