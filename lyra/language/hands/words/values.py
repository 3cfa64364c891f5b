"""Whether "99", "at" or "two three" is cards, money or stakes, as far as the words before it tell."""

from collections.abc import Sequence

from lyra.language.amounts import NUMBER_WORDS, Amount, Stakes, read_amount, read_stakes
from lyra.language.cards import Cards, may_start_cards, read_cards
from lyra.language.hands.words.context import WHOLE_BOARD, Context
from lyra.language.hands.words.terms import Term
from lyra.language.tokens import Token

_LONGEST_VALUE = 24  # tokens
_HELD = "hold show get link:with"
_SOUND_ALIKES = ("too", "tree", "ate", "tin")


def read_value(c: Context, at: int) -> Term | None:
    """The cards, money or stakes at this token, unless its meaning in the vocabulary is the likelier one."""
    word = c.word(at)
    if not (may_start_cards(c.tokens, at) or not word[0].isalpha() or word in NUMBER_WORDS or word == "half"):
        return None
    if c.wanted and (named := read_cards(c.tokens, at, 2)) and c.word(named.end) == "hand":
        return Term("scope", "hand", word, end=named.end + 1)  # "the turn in that ace king hand"
    value = _value(c, at)
    is_free = c.meaning(at).kind == "other" and not c.meaning(at).value and c.word(at) not in _SOUND_ALIKES
    return value if value and (is_free or _outranks(c, at, value)) else None


def _value(c: Context, at: int) -> Term | None:
    window = _window(c, at)
    if stakes := _stakes(c, window, at):
        return Term("stakes", word=c.word(at), end=at + stakes.end, stakes=stakes)
    amount, cards = read_amount(window, 0), _cards(c, window, at)
    if amount and _is_a_compound(c, at + amount.end):
        amount = None
    if amount and _is_in_big_blinds(c, amount, at + amount.end):
        amount = amount._replace(unit=amount.unit or "bb", end=c.meaning(at + amount.end).end - at)
    if amount and cards:
        amount, cards = _likelier(c, amount, cards)
    if (found := cards or amount) is None:
        return None
    end = at + found.end
    return Term("value", "", c.word(at), c.word(end - 1), end, cards=cards, amount=amount)


def _is_a_compound(c: Context, end: int) -> bool:
    """Whether a figure is part of a word: "20-something", "60-year-old"."""
    return c.is_plain(end) and c.tokens[end].joined


def _window(c: Context, at: int) -> Sequence[Token]:
    """The tokens that one value may span: it stops short of "three bet", "two pair" and "2 callers"."""
    for end in range(at + 1, min(at + _LONGEST_VALUE, len(c.tokens))):
        word, phrase = c.word(end), c.meaning(end)
        if word.isdigit() or word in NUMBER_WORDS:
            is_a_phrase = phrase.end > end + 1 and not (c.wanted and phrase.kind == "verb")
            if is_a_phrase or c.meaning(end + 1).kind == "count":
                return c.tokens[at:end]
        elif word == "\n" or phrase.is_("subject street position"):
            return c.tokens[at:end]
    return c.tokens[at : at + _LONGEST_VALUE]


def _likelier(c: Context, amount: Amount, cards: Cards) -> tuple[Amount | None, Cards | None]:
    """Keep one reading where the words before decide it, and both where only the grammar can."""
    size = len(cards.cards)
    is_no_pot = c.wanted == size == 1 and not may_start_cards(c.tokens, c.before.end + 2)  # "the turn (8)"
    if not (cards.sure or c.article or is_no_pot or cards.end > 2) and c.before.is_("'( money:pot"):
        return amount, None
    if c.wanted == WHOLE_BOARD and cards.end >= amount.end:
        return amount if size == 2 else None, cards
    if c.wanted == size and (size > 1 or amount.end == 1 or cards.sure):
        return None, cards
    if cards.end > amount.end and not c.before.is_("link:to|for"):
        return None, cards
    return amount, cards if cards.end == amount.end else None


def _cards(c: Context, window: Sequence[Token], at: int) -> Cards | None:
    if c.meaning(at + 1).kind == "count" and (c.word(at).isdigit() or c.word(at) in NUMBER_WORDS):
        return None
    if c.wanted == 1 and (so_far := read_cards(window, 0)) and len(so_far.cards) > 3 and _has_suits(so_far):
        return so_far  # the board so far, and then the new card
    if c.wanted:
        return read_cards(window, 0, c.wanted, expected=c.wanted < WHOLE_BOARD)
    is_held = c.before.is_(_HELD)
    longest = read_cards(window, 0, 6 if c.omaha else WHOLE_BOARD)
    for most in range(len(longest.cards) if longest else 0, 2, -1):
        run = read_cards(window, 0, most)
        if run and len(run.cards) == most and _belong_together(c, run, at, is_held=is_held):
            return run
    return read_cards(window, 0, 2, expected=is_held and c.before.kind != "get" and not c.article)


def _has_suits(run: Cards) -> bool:
    return all(card[1] != "?" for card in run.cards)


def _belong_together(c: Context, run: Cards, at: int, *, is_held: bool) -> bool:
    """Whether three or more cards with no street named are one group: "10 AK" is a size and a hand."""
    is_a_list = any(token.word == "and" for token in c.tokens[at : at + run.end])
    if is_a_list and not c.omaha and (len(run.cards) == 4 or c.before.is_("link:vs")):
        return False  # "ace-king and ace-queen"
    if is_held:
        return len(run.cards) > 3 and (c.omaha or (len(run.cards) == 4 and run.sure and run.end != 3))
    if not _has_suits(run) and len(c.word(at)) == 2 and c.word(at) != "10" and run.end > 1:
        return False  # "QQ-AA"
    is_a_board = c.before.word == "on" or c.meaning(at + run.end).is_("street:flop board")
    if len(run.cards) == WHOLE_BOARD and run.end == len(c.word(at)) == 3 and c.before.is_("break"):
        return True  # "962 4 K"
    is_even = run.end >= len(run.cards) or _has_suits(run)
    has_commas = c.before.is_("comma") and c.word(at + run.end) == "," and run.end == len(run.cards)
    is_set_apart = c.before.is_("stop") or has_commas or c.tokens[at + run.end - 1].joined
    return (is_a_board and (bool(c.article) or not c.before.is_("verb"))) or (
        is_even and (run.sure or is_set_apart or c.omaha)
    )


def _stakes(c: Context, window: Sequence[Token], at: int) -> Stakes | None:
    word = c.word(at)
    if (
        c.before.is_("street link:to")
        or c.wanted
        or not (word[0] in "$£€.0123456789" or word in NUMBER_WORDS)
    ):
        return None
    stakes = read_stakes(window, 0)
    if stakes is None or "/" in word:
        return stakes
    if c.before.kind == "verb" or "flop" in c.streets:
        return None
    end = at + stakes.end
    is_named = c.meaning(end).kind == "game" or c.word(end) in ("game", "table", "cash")
    is_led = c.word(at - 1) in ("playing", "at", "blinds") or (c.before.kind == "game" and not c.before.cards)
    opens = not c.terms and (c.tokens[at + 1].joined or stakes.blinds[0] <= 200)
    return stakes if stakes.currency or is_named or is_led or opens else None


def _is_in_big_blinds(c: Context, amount: Amount, end: int) -> bool:
    """Whether the "bb" after a figure is its unit, and not the player in the big blind."""
    unit = c.meaning(end)
    if not unit.is_("position:BB") or amount.currency or amount.unit not in (None, "x"):
        return False
    after = c.meaning(unit.end)
    if after.is_("verb be") or c.wanted:
        return False
    if amount.unit or after.is_("money:effective|stack"):
        return True
    holding = read_cards(c.tokens, unit.end, 2)
    if amount.value > 6 and ((holding and len(holding.cards) == 2) or after.is_("link:with")):
        return False
    is_a_sum = c.before.is_("wager link:to|for result money bracket") or amount.sign or amount.value > 99
    is_a_stack = c.before.is_("hold link:with") and not set(str(amount.value)).isdisjoint(
        "01"
    )  # 12 is no hand
    return bool(is_a_sum or is_a_stack)


def _outranks(c: Context, at: int, value: Term) -> bool:
    """Whether words that are in the vocabulary are cards or money here: "at", "a", "king high", "to"."""
    term = c.meaning(at)
    if term.is_("made:0") and c.wanted == 3:
        return value.cards is not None
    if term.is_("verb:reraise") and c.wanted and term.end > at + 1 and not c.tokens[at + 1].joined:
        return c.before.is_("street be value") or bool(c.article)  # "turn 5 bet 40"
    if term.kind == "verb":
        return c.wanted == 3 and value.end > term.end and term.word == "x"
    if term.end > at + 1 or term.is_("position size") or value.cards is None:
        return value.end > term.end
    if len(value.cards.cards) == 1:
        return _is_one_card(c, at, value)
    if value.end == at + 1:  # "at", "ats"
        is_held = c.before.is_(_HELD) and c.before.word != "look"
        return value.cards.sure or (is_held and c.meaning(value.end).is_("link position"))
    opens_a_sentence = c.before.kind == "stop" and not any(
        c.meaning(value.end + step).is_("position") for step in range(3)
    )
    is_a_capital = c.tokens[at].text == "A" and not (opens_a_sentence and len(value.cards.cards) == 2)
    is_article = term.kind == "article" and not is_a_capital and not c.tokens[at + 1].joined
    is_a_list = c.wanted == WHOLE_BOARD and c.word(at + 2) == "and"  # "a two and a seven"
    is_a_board = c.wanted > 1 and len(value.cards.cards) > 2 and not is_a_list
    return not is_article or value.cards.suited is not None or is_a_board


def _is_one_card(c: Context, at: int, value: Term) -> bool:
    """An "a", "as", "to" or "for" is a card only where one is due and the clause ends with it."""
    following = c.meaning(value.end)
    closes = (
        following.is_("subject verb result position street but and link:which")
        or not following.word[:1].isalnum()
    )
    if c.meaning(at).kind != "article":
        return c.wanted == 1 and closes and (bool(c.article) or c.before.is_("street be"))
    if following.kind == "verb" and c.before.is_("stop" if c.tokens[at].text == "A" else "be"):
        return False  # "the turn is a check"
    is_ace = c.tokens[at].text == "A" and (bool(c.article) or c.before.kind != "stop")
    is_due = (c.wanted == 1 and closes) or (is_ace and (closes or following.kind == "link"))
    return (is_due or following.is_("'ott|otr")) and (
        following.word == "x" or not read_cards(c.tokens, at + 1)
    )
