"""Tokens to terms: each phrase, figure and person gets a tag, and filler is dropped."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from lyra.language import looks
from lyra.language.amounts import NUMBER_WORDS, Amount, read_amount, read_stakes
from lyra.language.cards import read_cards
from lyra.language.hands.table import Seated
from lyra.language.lexicon import Lexicon
from lyra.language.messages import people
from lyra.language.messages.everyday import is_everyday
from lyra.language.messages.people import Mention
from lyra.language.messages.vocabulary import VERBS, VOCABULARY, Tag
from lyra.language.tokens import Token

# What makes the number before it something other than money. Durations are in minutes.
_MEASURES: Lexicon[int | Tag] = Lexicon(
    {
        1: "min|mins|minute|minutes",
        60: "hour|hours|hr|hrs",
        Tag.CLOCK: "am|pm|oclock|o'clock, a|p . m, in the morning|evening|afternoon, at night",
        Tag.COUNT: """
            people|players|guys|names|others|ppl|handed|way|ways|callers|limpers|of us|them, hands|pots|orbits|outs
            tables|seats|times|streets|days|weeks|months|years|nights|sessions|miles|degrees|seconds|beers|drinks
            coffees|racks|points|kids|bullets|barrels|buyins|bis|pair|high|max, buy ins|in, on the list|waitlist|board
            in line, in the queue, ahead of me, more players|people|hands|orbits|hours|minutes|orbit|hand
        """,
    }
)
_MEASURES_NOTHING = Lexicon({True: "am i"})
_CLOCK = re.compile(r"\d{1,2}:\d\d(am|pm|a|p|ish)?|\d{1,2}(\.?\d\d)?(am|pm)|midnight|noon")
_DURATION = re.compile(r"(\d{1,3}(?:\.\d)?)(m|mins?|h|hrs?)")
_SHORTHAND = re.compile(r"([xlcb]/(r|rr|c|f|x|jam)|[345]b(et)?|[br]\d+%?|xr|cb)(s|ted|ting|ing|'d|'ed|'ing)?")
_USUAL_STAKES = {
    (1, 1),
    (1, 2),
    (1, 3),
    (2, 2),
    (2, 3),
    (2, 4),
    (2, 5),
    (3, 5),
    (5, 5),
    (5, 10),
    (10, 20),
    (10, 25),
    (25, 50),
}
# Words that people also go by, and that start no sentence of their own with a verb like "limped".
HANDLE_WORDS = frozenset(
    "will may river ace king queen jack nit tag lag omc gto fish rock shark whale max".split()
)
_NICKNAMES = frozenset(
    "big little lil old young fat skinny crazy tall short mr mrs ms dr uncle auntie lucky slow fast mad".split()
)
_PUNCTUATION = (
    {"?": Tag.QUESTION_MARK} | dict.fromkeys(".!\n", Tag.STOP) | dict.fromkeys(",;()-—/|", Tag.PAUSE)
)


class Term(NamedTuple):
    tag: Tag
    start: int  # in tokens
    end: int
    words: str  # plainly spelt
    value: Any = None

    @property
    def is_rare(self) -> bool:
        """A word that means nothing at a table or in everyday speech, so may be a name."""
        return self.tag is Tag.WORD and not is_everyday(self.words)


def read_terms(text: str, tokens: Sequence[Token], met: Sequence[Seated]) -> list[Term]:
    terms: list[Term] = []
    at = 0
    while at < len(tokens):
        tag, end, value = _read_term(text, tokens, at, met, terms[-1] if terms else None)
        if tag is not Tag.FILLER:
            terms.append(Term(tag, at, end, " ".join(token.word for token in tokens[at:end]), value))
        at = end
    return _with_strangers(text, tokens, terms)


def is_nickname(word: str) -> bool:
    """Whether a word is the first half of a handle like Big Sal."""
    return word in _NICKNAMES


def _read_term(
    text: str, tokens: Sequence[Token], at: int, met: Sequence[Seated], previous: Term | None
) -> tuple[Tag, int, Any]:
    word = tokens[at].word
    if word in _PUNCTUATION or word.startswith(".."):
        return _PUNCTUATION.get(word, Tag.STOP), at + 1, None
    phrase = VOCABULARY.match(tokens, at)
    handle = people.read_handle(tokens, at, met)
    described = people.read_description(
        text, tokens, at, after_name=bool(previous and previous.tag is Tag.WORD)
    )
    if handle and (not described or described[1] <= handle[1]) and _is_meant(tokens, at, handle[1], previous):
        return Tag.PERSON, handle[1], handle[0]
    # The longest reading wins, and the first of equals.
    readings: list[tuple[Tag, int, Any]] = [(*phrase, None)] if phrase else []
    if described:
        readings.insert(
            0 if phrase and phrase[0] is Tag.TRAIT else 1, (Tag.PERSON, described[1], described[0])
        )
    if (look := people.read_bare_look(text, tokens, at, met)) and (
        look[0].known or _verb_at(tokens, look[1])
    ):
        readings.append((Tag.PERSON, look[1], look[0]))
    if figure := _read_figure(tokens, at, previous):
        readings.append(figure)
    if word in people.PRONOUNS:
        readings.append((Tag.PERSON, at + 1, Mention(pronoun=people.PRONOUNS[word])))
    if readings:
        return max(readings, key=lambda reading: reading[1])
    # An emoji ends a thought as a full stop does; a quotation mark is nothing.
    return (Tag.WORD if tokens[at].is_word else Tag.STOP if word > "\u2600" else Tag.FILLER), at + 1, None


def _next_phrase(tokens: Sequence[Token], at: int) -> tuple[Tag | None, str]:
    """The tag and first word of what comes next, filler aside."""
    while (found := VOCABULARY.match(tokens, at)) and found[0] in (Tag.FILLER, Tag.HABIT):
        at = found[1]
    word = tokens[at].word if at < len(tokens) else ""
    return (Tag.PLAY if _SHORTHAND.fullmatch(word) else found and found[0]), word


def _verb_at(tokens: Sequence[Token], at: int) -> bool:
    return _next_phrase(tokens, at)[0] in VERBS


def _is_meant(tokens: Sequence[Token], at: int, end: int, previous: Term | None) -> bool:
    """Whether a handle that is also a word (Will, River, AJ, Chip) means the person here."""
    word = tokens[at].word
    if end - at > 1 or not (
        VOCABULARY.match(tokens, at) or read_cards(tokens, at) or word in ("chip", "tank")
    ):
        return True
    if previous and previous.tag in (Tag.THE, Tag.ME, Tag.MY, Tag.WE):
        return False
    if previous and previous.tag in (Tag.PROFILE, Tag.READ, Tag.UNSEAT, Tag.SEAT_VERB):
        return True
    tag, following = _next_phrase(tokens, end)
    if word in ("will", "may") and following in (
        "call",
        "fold",
        "raise",
        "bet",
        "rebuy",
        "top",
        "add",
        "cash",
        "do",
        "have",
        "not",
        "be",
    ):
        return False
    if previous and (previous.tag is Tag.PERSON or previous.words in ("with", "had", "has", "have")):
        return False
    alone = not previous and following in ("", "?", ":")
    asked_about = previous is not None and previous.tag in (Tag.IS, Tag.DO, Tag.WILL)
    return (
        alone
        or asked_about
        or tag in (*VERBS, Tag.NOT, Tag.WILL, Tag.PLAN, Tag.OUT, Tag.JOIN, Tag.TRAIT, Tag.SEAT_VERB)
    )


def _read_figure(tokens: Sequence[Token], at: int, previous: Term | None) -> tuple[Tag, int, Any] | None:
    word = tokens[at].word
    if _CLOCK.fullmatch(word):
        return Tag.CLOCK, at + 1 + (_word(tokens, at + 1) in ("am", "pm")), None
    if _SHORTHAND.fullmatch(word):
        return Tag.PLAY, at + 1, None
    if (timed := _DURATION.fullmatch(word)) and (timed[2] != "h" or not read_cards(tokens, at + 1)):
        return Tag.DURATION, at + 1, round(float(timed[1]) * (60 if timed[2][0] == "h" else 1))
    if re.fullmatch(r"s(10|[1-9])|seat(10|[1-9])", word):
        return Tag.SEAT, at + 1, int(word.lstrip("seat"))
    if word in ("seat", "table", "number", "#", "half", "quarter"):
        return _read_numbered(tokens, at)
    cards = read_cards(tokens, at)
    if cards and cards.sure and len(cards.cards) > 1:
        return Tag.CARDS, cards.end, cards
    amount = read_amount(tokens, at)
    if (stakes := read_stakes(tokens, at)) and _word(tokens, stakes.end) in ("pot", "hour"):
        return Tag.COUNT, stakes.end + 1, None
    if stakes and _are_stakes(tokens, at, stakes.blinds, stakes.end, amount):
        return Tag.STAKES, stakes.end, stakes
    if amount is None:
        return (
            (Tag.CARDS, cards.end, cards) if cards and len(cards.cards) > 1 and _is_held(previous) else None
        )
    return _measured(tokens, amount)


def _is_held(previous: Term | None) -> bool:
    return previous is not None and (
        previous.words == "with" or previous.tag in (Tag.PLAY, Tag.ACT, Tag.WAS, Tag.HAVE)
    )


def _read_numbered(tokens: Sequence[Token], at: int) -> tuple[Tag, int, Any] | None:
    """ "Seat 3", "table 12", "half past nine": the number belongs to the word before it."""
    word = tokens[at].word
    after = at + 1 + (_word(tokens, at + 1) in ("number", "#", "past", "to"))
    number = read_amount(tokens[: after + 1], after)
    if number is None or number.currency or number.sign or number.value > 99:
        return None
    if word == "seat":
        return (Tag.SEAT, number.end, int(number.value)) if 1 <= number.value <= 10 else None
    return (Tag.CLOCK if word in ("half", "quarter") else Tag.COUNT), number.end, None


def _are_stakes(
    tokens: Sequence[Token], at: int, blinds: tuple[int, ...], end: int, amount: Amount | None
) -> bool:
    if _MEASURES.match(tokens, end) and _word(tokens, end) in (
        "min",
        "mins",
        "minutes",
        "hours",
        "people",
        "times",
    ):
        return False
    if any("/" in token.word for token in tokens[at:end]):
        return True
    if (blinds[0] / 100, blinds[1] / 100) not in _USUAL_STAKES:
        return False
    # "Five ten" is also 510.
    tag, following = _next_phrase(tokens, end)
    return (
        amount is None or amount.end < end or tag is Tag.GAME or following in ("with", "at", "table", "list")
    )


def _measured(tokens: Sequence[Token], amount: Amount) -> tuple[Tag, int, Any]:
    end = amount.end
    if _word(tokens, end) == "seat" and 1 <= amount.value <= 10 and not read_amount(tokens, end + 1):
        return Tag.SEAT, end + 1, int(amount.value)
    measure = (
        None if amount.currency or _MEASURES_NOTHING.match(tokens, end) else _MEASURES.match(tokens, end)
    )
    if measure and isinstance(measure[0], int):
        return Tag.DURATION, measure[1], round(amount.value * measure[0])
    if measure and isinstance(measure[0], Tag):
        return measure[0], measure[1], amount
    # Number words that add up to no one number are not cut short to the first: "three nine five".
    if amount.unit in ("%", "x") or (
        _word(tokens, end) in NUMBER_WORDS and tokens[end - 1].word in NUMBER_WORDS
    ):
        while _word(tokens, end) in NUMBER_WORDS:
            end += 1
        return Tag.COUNT, end, None
    return Tag.AMOUNT, end, amount


def _word(tokens: Sequence[Token], at: int) -> str:
    return tokens[at].word if at < len(tokens) else ""


def _with_strangers(text: str, tokens: Sequence[Token], terms: list[Term]) -> list[Term]:
    """A seat, or a word that is no everyday one, is a person where it does what people do."""
    result: list[Term] = []
    for index, term in enumerate(terms):
        previous = result[-1] if result else None
        if (
            term.tag is Tag.SEAT
            and _verb_at(tokens, term.end)
            and not (previous and previous.tag is Tag.LINK)
        ):
            if previous and previous.tag is Tag.PERSON:
                result[-1] = previous._replace(end=term.end, value=previous.value._replace(seat=term.value))
                continue
            term = term._replace(tag=Tag.PERSON, value=Mention(seat=term.value))
        elif _is_stranger(tokens, term, previous, terms[index + 1 : index + 2]):
            start = term.start
            while result and len(tokens[start : term.end]) < 3 and _extends_name(tokens, result[-1], start):
                start = result.pop().start
            name = text[tokens[start].start : tokens[term.end - 1].end]
            term = Term(Tag.PERSON, start, term.end, name.lower(), Mention(name=name))
        result.append(term)
    return result


def _is_stranger(tokens: Sequence[Token], term: Term, previous: Term | None, following: list[Term]) -> bool:
    token = tokens[term.start]
    if term.end - term.start > 1 or term.tag is Tag.PERSON or not people.could_be_handle(token):
        return False
    if previous and previous.tag in (Tag.THE, Tag.ME, Tag.MY, Tag.PERSON, Tag.BE, Tag.AT, Tag.WE):
        return False
    tag, verb = _next_phrase(tokens, term.end)
    first = previous is None or previous.tag in (Tag.STOP, Tag.PAUSE, Tag.CUT, Tag.JOIN, Tag.QUESTION_MARK)
    if term.tag is Tag.WORD and not is_everyday(token.word) and not looks.is_look_word(token.word):
        habit = bool(following) and following[0].tag in (Tag.NOT, Tag.WILL) and following[0].words != "not"
        return (tag in VERBS or habit) and (first or previous is None or previous.tag is not Tag.LINK)
    # "Will limped", "AJ 3bet me", but not "river checked through" or "will shove".
    inflected = (
        verb.endswith(("ed", "s", "'d")) or verb[:1].isdigit() or verb in ("three", "four", "cold", "limp")
    )
    initials = (
        term.tag is Tag.CARDS and token.text.isalpha() and token.text.isupper() and verb.startswith("limp")
    )
    acts = tag is Tag.PLAY or (tag in VERBS and token.word not in ("river", "ace", "king", "queen", "jack"))
    return first and inflected and acts and (token.word in HANDLE_WORDS or initials)


def _extends_name(tokens: Sequence[Token], term: Term, start: int) -> bool:
    token = tokens[term.start]
    if term.end != start or term.end - term.start > 1:
        return False
    both_capitals = token.text.istitle() and tokens[start].text[0].isupper() and not is_everyday(token.word)
    initial = len(tokens[start].word) == 1
    return tokens[start].joined or (
        term.tag is Tag.WORD and (is_nickname(token.word) or both_capitals or initial)
    )
