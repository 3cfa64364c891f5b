"""People as a teller points them out: by handle, by look or by seat."""

from lyra.language import looks
from lyra.language.amounts import read_amount
from lyra.language.cards import read_cards
from lyra.language.everyday import is_everyday
from lyra.language.hands.table import Seated
from lyra.language.hands.words.context import Context, words_of
from lyra.language.hands.words.terms import Person, Term

# A way of playing names someone within a hand, but is no look to know them by.
_TYPES = frozenset(
    """reg regular fish whale nit pro rec maniac donkey station grinder tourist drunk unknown crusher shark
    gambler shortstack shorty newbie omc lag tag punter v1 v2 v3 v4 villain1 villain2""".split()
)
_STYLES = frozenset(
    """tight loose aggressive aggro passive solid good bad decent competent splashy sticky nitty weak strong
    wild crazy spewy fishy new same fun recreational thinking winning losing tricky active random short big
    straightforward main super lone one first last best worst nice""".split()
)
_NO_HANDLE = frozenset(
    """dealer floor table hand game card cards here lol lmao omg ugh wow damn yes no yep nope later once
    off too standard typical showdown spoiler postflop you chips sizing range please be been where onto
    soon already blind turbo mr fml gg ffs hi hey image kicker pair pairs these those its
    whatever whoever anybody anyone quite""".split()
)
_NOUNS = (looks.NOUNS | _TYPES | {"mate", "friend", "buddy", "neighbor", "neighbour"}) - {"timer", "bro"}
_UNTELLING = _NOUNS | _STYLES | _NO_HANDLE | {"with", "in", "a", "an", "the", "wearing"}
_LONGEST_LOOK = 4  # words on either side of the noun
_SEATS = range(1, 11)
_DEEDS = "verb show hold result setup hit do"


def read_person(c: Context, at: int) -> Person | None:
    return _seat(c, at) or _described(c, at) or _by_known_look(c, at) or _stranger(c, at)


def read_handle(c: Context, at: int, value: Term | None) -> Person | None:
    """A seated player's handle, unless River, Will, AJ or ace has its other meaning here."""
    fits = [
        (len(words), player)
        for words, player in c.handles.get(c.word(at), {}).items()
        if words == _words_at(c, at, len(words))
    ]
    if not fits:
        return None
    length, player = max(fits, key=lambda fit: fit[0])
    handle = Person(at + length, player)
    rival = value or c.meaning(at)
    if handle.end > rival.end or (c.is_plain(at) and value is None):
        return handle
    return handle if handle.end == rival.end and not c.article and _is_the_player(c, at, rival) else None


def looks_the_same(told: str, known: str | None) -> bool:
    return known is not None and looks.likeness(looks.read_look(told), looks.read_look(known)) == 1


def acts_next(c: Context, at: int) -> bool:
    """Whether a verb in the third person or the past comes next, as it does after a name."""
    for _ in range(3):
        term = c.meaning(at)
        if term.is_(_DEEDS):
            return term.is_("third_person past 'bet|let|put")
        if not (term.is_("filler") or term.word.endswith("ly")):
            return False
        at = term.end
    return False


def _is_the_player(c: Context, at: int, rival: Term) -> bool:
    after = c.meaning(rival.end)
    if rival.kind == "street":
        previous = {"turn": "flop", "river": "turn"}.get(rival.value)
        is_due = previous in c.streets and rival.value not in c.streets
        if c.before.cards and c.before.article:
            return False  # "the K river"
        if read_cards(c.tokens, rival.end) or (is_due and not after.is_("third_person past")):
            return False
        if is_due and (after.is_("verb:checks_around") or not after.is_("verb show")):
            return False
    elif c.before.is_("subject") or (rival.cards and (c.before.is_("hold show link:with") or c.wanted == 1)):
        return False
    if acts_next(c, _past_a_position(c, rival.end)) or after.word == "'s" or c.before.is_("link:from|by"):
        return True
    if rival.cards or rival.kind == "street":
        return rival.kind == "street" and (after.kind == "verb" or c.before.is_("link:vs"))
    is_mid_sentence = c.tokens[at].text.istitle() and not c.before.is_("stop")
    return (
        is_mid_sentence or c.before.is_("link:vs") or (after.kind == "verb" and not rival.is_("modal filler"))
    )


def _past_a_position(c: Context, at: int) -> int:
    """The index after "in the cutoff", or `at` where no position is told."""
    for start in range(at, at + 3):
        if c.meaning(start).kind == "position":
            return c.meaning(start).end
        if not c.meaning(start).is_("link:in|from article"):
            break
    return at


def _words_at(c: Context, at: int, count: int) -> tuple[str, ...]:
    return tuple(token.word for token in c.tokens[at : at + count])


def _seat(c: Context, at: int) -> Person | None:
    word = c.word(at)
    number = read_amount(c.tokens[at + 1 : at + 2], 0) if word == "seat" else None
    if number and number.value in _SEATS:
        seat, end = int(number.value), at + 2
    elif word[0] == "s" and word[1:] in map(str, _SEATS):
        seat, end = int(word[1:]), at + 1
    else:
        return None
    return Person(end, next((player for player in c.table.seated if player.seat == seat), Seated(seat=seat)))


def _is_an_adjective(c: Context, at: int) -> bool:
    return c.is_plain(at) and not (read_cards(c.tokens, at, 1) or read_amount(c.tokens, at))


def _described(c: Context, at: int) -> Person | None:
    """Someone by look or by type: "old guy with a hearing aid", "tight reg"."""
    noun = at
    while c.word(noun) not in _NOUNS:
        is_ordinary = c.word(noun) in _NO_HANDLE or (is_everyday(c.word(noun)) and not c.article)
        is_a_look = looks.is_look_word(c.word(noun)) or c.word(noun) in _STYLES
        if noun == at + _LONGEST_LOOK or not _is_an_adjective(c, noun) or (is_ordinary and not is_a_look):
            return None
        noun += 1
    while c.word(noun + 1) in _NOUNS and noun < at + _LONGEST_LOOK:
        noun += 1
    if c.meaning(noun + 1).kind == "game":
        return None  # "regular PLO"
    end = _end_of_look(c, noun + 1)
    if set(_words_at(c, at, end - at)) - _UNTELLING:
        descriptor = " ".join(token.text for token in c.tokens[at:end])
        known = [player for player in c.table.seated if looks_the_same(descriptor, player.descriptor)]
        return Person(end, known[0] if len(known) == 1 else Seated(descriptor=descriptor))
    token = c.tokens[noun]
    if token.text.isupper() and token.word.isalpha() and not (c.article or c.before.is_("be bracket")):
        return Person(end, Seated(name=token.text))  # TAG is a person
    return Person(end, Seated(), token.word if token.word in _TYPES else None)


def _end_of_look(c: Context, at: int) -> int:
    if c.word(at) not in ("with", "in", "wearing"):
        return at
    start = end = at + 1 + (c.meaning(at + 1).kind == "article")
    while end < start + _LONGEST_LOOK and _is_an_adjective(c, end) and not c.word(end).endswith("ly"):
        end += 1
    is_telling = set(_words_at(c, start, end - start)) - _UNTELLING and c.word(start) != "seat"
    return end if is_telling else at


def _by_known_look(c: Context, at: int) -> Person | None:
    """One word of a seated player's look is enough: "Rolex opens"."""
    known = [player for player in c.table.seated if c.word(at) in words_of(player.descriptor or "")]
    if len(known) != 1 or c.word(at) in _UNTELLING:
        return None
    end = at + 1
    while c.is_plain(end) and c.word(end) in words_of(known[0].descriptor or ""):
        end += 1
    return Person(end, known[0])


def _stranger(c: Context, at: int) -> Person | None:
    """A handle that is not at the table. Once met, it is known for the rest of the text."""
    token = c.tokens[at]
    if c.is_plain(at + 1) and (token.word in ("mr", "mrs") or (token.word == "big" and acts_next(c, at + 2))):
        return Person(at + 2, Seated(name=f"{token.text} {c.tokens[at + 1].text}"))
    if (
        not token.word[0].isalpha()
        or token.word in _UNTELLING
        or token.word.endswith("ing")
        or c.article == "a"
    ):
        return None
    end = at + 1
    while end < min(at + 3, len(c.tokens)) and c.tokens[end].joined and c.tokens[end].text.istitle():
        end += 1
    if not _stands_as_a_name(c, at, end):
        return None
    name = "-".join(part.text.removesuffix("'s").removesuffix("’s") for part in c.tokens[at:end])
    if c.article:
        return Person(end, Seated(), name.lower())
    c.meet(Seated(name))
    return Person(end, Seated(name))


def _stands_as_a_name(c: Context, at: int, end: int) -> bool:
    """An unknown word that acts or that a bet comes from. A capital in mid-sentence counts for much."""
    token, after = c.tokens[at], c.meaning(end)
    if c.before.is_("subject owner be"):  # "the villain was Marcy"
        return c.before.kind == "be" and c.terms[-2:][0].is_("subject:he|she") and token.text.istitle()
    is_marked = token.text[0].isupper() and c.before.kind != "stop"
    if is_everyday(token.word) and not is_marked:
        return False
    acts = acts_next(c, _past_a_position(c, end))
    if not token.text[0].isupper():
        return acts and not c.is_plain(at - 1)
    if after.kind == "verb" and (is_marked or c.meaning(after.end).is_("object value link:to")):
        return True
    return acts or after.is_("position ''s|(") or c.before.is_("link:vs|from|by|after")
