"""Tokens to terms: each phrase, figure and person gets a tag, and filler is dropped."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lyra.language import looks
from lyra.language.cards import read_cards
from lyra.language.everyday import is_everyday
from lyra.language.hands.table import Seated
from lyra.language.lexicon import word_at
from lyra.language.messages import people, words
from lyra.language.messages.figures import SHORTHAND, Reading, read_figure
from lyra.language.messages.people import Mention
from lyra.language.messages.vocabulary import VERBS, VOCABULARY, Tag, tags
from lyra.language.tokens import Token

_PUNCTUATION = (
    {"?": Tag.QUESTION_MARK} | dict.fromkeys(".!\n", Tag.STOP) | dict.fromkeys(",;()-—/|", Tag.PAUSE)
)
_BEFORE_A_SUBJECT = tags("STOP PAUSE CUT JOIN QUESTION_MARK")
_BEFORE_A_NAME = tags("PAUSE JOIN LINEUP SEAT_VERB WORD HAVE IS")
_ALSO_NAMES = tags("IF WILL PLAN ACT TIP THING FILLER MOMENT")
_BEFORE_A_THING = tags("THE ME MY WE PERSON BE AT")
_BEFORE_A_PERSON = tags("PROFILE READ UNSEAT SEAT_VERB IS DO WILL")
_AFTER_A_PERSON = (*VERBS, *tags("NOT WILL PLAN OUT JOIN TRAIT SEAT_VERB PROFILE"))


class Term(NamedTuple):
    tag: Tag
    tokens: Sequence[Token]
    at: int  # the index of its first token
    words: str  # plainly spelt
    value: Any = None

    @property
    def end(self) -> int:
        return self.at + len(self.tokens)

    @property
    def is_rare(self) -> bool:
        """A word that means nothing at a table or in everyday speech, so may be a name."""
        return self.tag is Tag.WORD and not is_everyday(self.words) and people.could_be_handle(self.tokens[0])

    @property
    def is_capitalised(self) -> bool:
        return self.tokens[0].text[0].isupper() and self.tag is not Tag.ME


def typed(text: str, terms: Sequence[Term]) -> str:
    """From the first of these terms to the last, as the player wrote it."""
    return text[terms[0].tokens[0].start : terms[-1].tokens[-1].end]


def read_terms(text: str, tokens: Sequence[Token], met: Sequence[Seated]) -> list[Term]:
    terms: list[Term] = []
    at = 0
    while at < len(tokens):
        tag, end, value = _read_term(text, tokens, at, met, terms[-1] if terms else None)
        if tag is not Tag.FILLER:
            _append(text, tokens, terms, _term(tag, tokens, at, end, value))
        at = end
    return terms


def _term(tag: Tag, tokens: Sequence[Token], at: int, end: int, value: Any) -> Term:
    return Term(tag, tokens[at:end], at, " ".join(token.word for token in tokens[at:end]), value)


def _read_term(
    text: str, tokens: Sequence[Token], at: int, met: Sequence[Seated], previous: Term | None
) -> Reading:
    word = tokens[at].word
    if word == "." and previous and previous.words in ("mr", "mrs", "ms", "dr"):
        return Reading(Tag.FILLER, at + 1)
    if word in _PUNCTUATION or word.startswith(".."):
        return Reading(_PUNCTUATION.get(word, Tag.STOP), at + 1)
    if (handle := people.read_handle(tokens, at, met)) and _means_the_person(tokens, at, handle[1], previous):
        return Reading(Tag.PERSON, handle[1], handle[0])
    # The longest reading wins, and the first of equals.
    phrase = VOCABULARY.match(tokens, at)
    readings = [Reading(*phrase)] if phrase and not _is_a_proper_noun(tokens, at, phrase, previous) else []
    if described := people.read_description(text, tokens, at, after_name=bool(previous and previous.is_rare)):
        readings.append(Reading(Tag.PERSON, described[1], described[0]))
    if (look := people.read_bare_look(text, tokens, at, met)) and (
        look[0].known or _next(tokens, look[1])[0] in VERBS
    ):
        readings.append(Reading(Tag.PERSON, look[1], look[0]))
    held = previous is not None and (
        previous.words == "with" or previous.tag in (Tag.PLAY, Tag.ACT, Tag.WAS, Tag.HAVE)
    )
    readings += filter(None, [read_figure(tokens, at, cards_likely=held)])
    if word in people.PRONOUNS:
        readings.append(Reading(Tag.PERSON, at + 1, Mention(pronoun=people.PRONOUNS[word])))
    # An emoji ends a thought as a full stop does; a quotation mark is nothing.
    plain = Tag.WORD if tokens[at].is_word else Tag.STOP if word > "\u2600" else Tag.FILLER
    return max(readings, key=lambda reading: reading.end, default=Reading(plain, at + 1))


def _is_a_proper_noun(
    tokens: Sequence[Token], at: int, phrase: tuple[Tag, int], previous: Term | None
) -> bool:
    """Hope, May and Chase in the middle of a list are not the words that they spell."""
    listed = previous is not None and (previous.tag in _BEFORE_A_NAME or previous.words == ":")
    return listed and phrase[1] == at + 1 and phrase[0] in _ALSO_NAMES and tokens[at].text.istitle()


def _next(tokens: Sequence[Token], at: int) -> tuple[Tag | None, str]:
    """The tag and first word of what comes next, adverbs aside."""
    for _ in range(6):
        found = VOCABULARY.match(tokens, at)
        if not found or found[0] not in (Tag.FILLER, Tag.HABIT):
            break
        at = found[1]
    word = word_at(tokens, at)
    return (Tag.PLAY if SHORTHAND.fullmatch(word) else found and found[0]), word


def _means_the_person(tokens: Sequence[Token], at: int, end: int, previous: Term | None) -> bool:
    """Whether a handle that is also a word (Will, River, AJ, Chip) means its owner here."""
    word = tokens[at].word
    if end - at > 1 or not (
        word in words.ALSO_HANDLES or VOCABULARY.match(tokens, at) or read_cards(tokens, at)
    ):
        return True
    tag, following = _next(tokens, end)
    if previous and previous.tag is Tag.PERSON:
        return tag in VERBS and previous.value.pronoun is None and word not in ("will", "may")
    if previous and (previous.tag in _BEFORE_A_THING or previous.words in ("with", "had", "has", "have")):
        return previous.words in ("with", "that") and tokens[at].text.istitle()
    if word in ("will", "may") and following in words.BARE_VERBS:
        return False
    if previous is None:
        inflected = (
            tag is None and following.endswith(("s", "ed")) and not read_cards(tokens, end)
        )  # "AJ goes"
        return tag in _AFTER_A_PERSON or inflected or following in ("", "?", ":", ",")
    proper = (
        tokens[at].text.istitle()
        and previous.tag not in (Tag.STOP, Tag.QUESTION_MARK)
        and not read_cards(tokens, end)
    )
    return (
        proper
        or tag in _AFTER_A_PERSON
        or previous.tag in _BEFORE_A_PERSON
        or previous.words in ("about", "take")
    )


def _append(text: str, tokens: Sequence[Token], terms: list[Term], term: Term) -> None:
    """A seat, or a word that is no everyday one, becomes a person where it does what people do."""
    previous = terms[-1] if terms else None
    if (
        term.words == "called"
        and previous
        and previous.tag is Tag.PERSON
        and _is_called(tokens, previous, term)
    ):
        term = term._replace(tag=Tag.NAMED)
    elif term.tag is Tag.AMOUNT:
        _drop_misspoken(tokens, terms, term)
    elif (
        term.tag is Tag.SEAT
        and _next(tokens, term.end)[0] in VERBS
        and not (previous and previous.tag is Tag.LINK)
    ):
        if previous and previous.tag is Tag.PERSON:
            term = _term(
                Tag.PERSON, tokens, terms.pop().at, term.end, previous.value._replace(seat=term.value)
            )
        else:
            term = term._replace(tag=Tag.PERSON, value=Mention(seat=term.value))
    elif _is_stranger(tokens, term, previous):
        name = [term]
        while terms and len(name) < 3 and _is_first_name(terms[-1], name[0]):
            name.insert(0, terms.pop())
        term = _term(Tag.PERSON, tokens, name[0].at, term.end, Mention(name=typed(text, name)))
    terms.append(term)


def _is_called(tokens: Sequence[Token], person: Term, called: Term) -> bool:
    """ "A lad called Fintan" is a name, not a call."""
    name = tokens[called.end : called.end + 1]
    unknown = bool(name) and not VOCABULARY.match(tokens, called.end) and not read_cards(tokens, called.end)
    return (
        looks.is_new(person.value.descriptor)
        and unknown
        and people.could_be_handle(name[0])
        and not is_everyday(name[0].word)
    )


def _drop_misspoken(tokens: Sequence[Token], terms: list[Term], meant: Term) -> None:
    """In "at 1430 no sorry 1340", the second amount takes the place of the first."""
    slip = next((term for term in reversed(terms[-6:]) if term.tag is Tag.AMOUNT), None)
    between = {token.word for token in tokens[slip.end : meant.at] if token.is_word} if slip else set()
    if slip and between & words.TAKING_BACK and between <= words.TAKING_BACK | words.HESITATING:
        del terms[terms.index(slip) :]


def _is_stranger(tokens: Sequence[Token], term: Term, previous: Term | None) -> bool:
    if (
        len(term.tokens) > 1
        or term.tag is Tag.PERSON
        or (previous and previous.tag in (*_BEFORE_A_THING, Tag.LINK))
    ):
        return False
    tag, verb = _next(tokens, term.end)
    if term.is_rare and not looks.is_look_word(term.words):
        return (tag in (*VERBS, Tag.WILL) and verb not in ("are", "were")) or verb == "never"
    # "Will limped" and "AJ limps", but not "river checked through" or "will shove".
    initials = (
        term.tag is Tag.CARDS
        and term.tokens[0].text.isupper()
        and term.words.isalpha()
        and verb.startswith("limp")
    )
    if not (term.words in words.ALSO_HANDLES or initials) or (
        previous and previous.tag not in _BEFORE_A_SUBJECT
    ):
        return False
    inflected = (
        verb.endswith(("ed", "s", "'d"))
        or verb[:1].isdigit()
        or verb in ("three", "four", "cold", "limp", "left")
    )
    return inflected and (tag is Tag.PLAY or (tag in VERBS and term.words not in words.OF_THE_DECK))


def _is_first_name(term: Term, rest: Term) -> bool:
    """The first half of Big Sal, Mike T, Mary Jane or Button-Down."""
    if term.end != rest.at or len(term.tokens) > 1:
        return False
    if rest.tokens[0].joined or term.words in words.NICKNAMES:
        return True
    return term.is_rare and (len(rest.words) == 1 or (term.is_capitalised and rest.is_capitalised))
