"""Tokens to terms: each word or phrase gets its part in the grammar, and figures become cards or money."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from lyra.language.amounts import Amount, Stakes, read_amount, read_stakes
from lyra.language.cards import Cards, read_cards
from lyra.language.hands.people import Person, acts_next, read_handle, read_person
from lyra.language.hands.table import Table
from lyra.language.hands.vocabulary import VOCABULARY, Kind
from lyra.language.tokens import Token, tokenize

_PUNCTUATION: dict[str, Kind] = {
    **dict.fromkeys(".!?;|•", "stop"),
    **dict.fromkeys(",-—/→", "comma"),
    **dict.fromkeys("()[]:", "bracket"),
}
_SIZED = re.compile(r"(b|r|c|cb|xr|xc|x/r|x/c|x/f|bet|raise|call|[345]b)(\$?\d+(?:\.\d+)?(?:%|k|bb|x)?)")
_POT_SHARE = re.compile(r"(\d?\.\d\d?|\d)x?(?:pot|psb)")
_CARDS_WANTED = {"flop": 3, "turn": 1, "river": 1, "whole": 5, "rest": 5, "1": 5, "2": 5}
_LONGEST_VALUE = 24  # tokens
_WRAPPED_LINE = 50  # characters: a line this long may have been broken by an editor


@dataclass(slots=True)
class Term:
    kind: Kind
    value: str = ""
    word: str = ""  # its first word
    last: str = ""  # its last word
    end: int = 0
    article: str = ""  # "a" or "the", where one leads the phrase that this term is in
    cards: Cards | None = None
    amount: Amount | None = None
    stakes: Stakes | None = None
    person: Person | None = None
    bare: str | None = None  # "b33", as typed
    joined: bool = False

    def __call__(self, kind: Kind, *values: str) -> bool:
        """Whether the term is of this kind and, if any are given, has one of these values."""
        return self.kind == kind and (not values or self.value in values)

    @property
    def is_money(self) -> bool:
        return self.amount is not None and not (self.cards and self.cards.sure)

    @property
    def is_third_person(self) -> bool:
        return any(word.endswith("s") and len(word) > 2 for word in (self.word, self.last))

    @property
    def is_past(self) -> bool:
        return self.word.endswith("ed") or self.last.endswith("ed") or self.word in ("made", "went", "led", "got")


EDGE = Term("stop")


def scan(text: str, table: Table) -> list[Term]:
    return _Scanner(tokenize(text), table).scan()


class _Scanner:
    def __init__(self, tokens: list[Token], table: Table) -> None:
        self.tokens, self.table = tokens, table
        self.terms: list[Term] = []
        self.wanted = 0  # how many board cards the last words promised
        self.omaha = table.game != "NLH"
        self.article = ""
        self.line_start = 0
        self.streets: set[str] = set()

    def scan(self) -> list[Term]:
        at = 0
        while at < len(self.tokens):
            for term in self._sized(at) or [self._term(at)]:
                term.word, term.last = term.word or self.tokens[at].word, self.tokens[term.end - 1].word
                term.joined = self.tokens[at].joined
                self._add(term)
            at = term.end
        return self.terms

    def _add(self, term: Term) -> None:
        if term("article"):
            self.article = term.value
        if term.kind in ("article", "filler"):
            return
        term.article = "" if term("position") and self._before("other") else self.article
        if not (term("other") or term("size") or (term.amount and not term.cards)):
            self.article = ""
        if term.kind in ("street", "board", "run"):
            self.wanted = _CARDS_WANTED.get(term.value, 0)
            self.streets.add(term.value)
        elif term.kind in ("verb", "hold", "show", "result", "blank") or term("link", "vs"):
            self.wanted = 0
        elif term.cards and not term.amount and self.wanted in (len(term.cards.cards), 5):
            self.wanted = self.wanted if self._word(term.end) in ("and", "/", "|") else 0
        self.omaha = self.omaha or (term("game") and term.value != "NLH")
        self.terms.append(term)

    def _word(self, at: int) -> str:
        return self.tokens[at].word if 0 <= at < len(self.tokens) else ""

    def _meaning(self, at: int) -> Term:
        (kind, value), end = VOCABULARY.match(self.tokens, at) or (("other", ""), at + 1)
        return Term(kind, value, end=end)

    @property
    def _before(self) -> Term:
        return self.terms[-1] if self.terms else EDGE

    def _sized(self, at: int) -> list[Term] | None:
        """A move and its size in one word: "b33", "r200", "x/c45"."""
        found = _SIZED.fullmatch(self.tokens[at].word)
        if not found:
            return None
        verb, size = ([self.tokens[at]._replace(word=part)] for part in found.groups())
        (kind, value), _ = VOCABULARY.match(verb, 0) or (("other", ""), 0)
        bare = self.tokens[at].text if value == "bet" and found[2].isdigit() else None
        return [
            Term(kind, value, found[1], end=at + 1),
            Term("value", end=at + 1, amount=read_amount(size, 0), bare=bare),
        ]

    def _term(self, at: int) -> Term:
        token = self.tokens[at]
        if token.word == "\n":
            return Term("filler" if self._is_wrapped(at) else "stop", end=at + 1)
        term = self._meaning(at)
        is_known = term.end > at + 1 or not term("other") or bool(term.value)
        value = self._value(at) if token.is_word or token.word in "$£€" else None
        if (handle := read_handle(self.tokens, at, self.table.seated)) and self._is_handle(at, handle, term, value):
            return Term("person", end=handle.end, person=handle)
        is_plain = not is_known and token.word not in ("too", "tree", "ate", "tin")
        if value and (is_plain or self._outranks(value, term, at)):
            return value
        if is_known:
            return self._in_context(term, at)
        if not token.is_word:
            return Term(_PUNCTUATION.get(token.word[0], "filler"), token.word, end=at + 1)
        if share := _POT_SHARE.fullmatch(token.word):
            return Term("size", f"{Decimal(share[1]) * 100:.0f}", end=at + 1)
        if token.word.endswith("ly") and (self.article or not token.text.istitle() or not acts_next(self.tokens, at + 1)):
            return Term("filler", end=at + 1)
        if person := read_person(self.tokens, at, self.table.seated):
            return Term("person", end=person.end, person=person)
        return term

    def _is_wrapped(self, at: int) -> bool:
        length, self.line_start = self.tokens[at].start - self.line_start, self.tokens[at].end
        runs_on = self._word(at + 1) and self.tokens[at + 1].text.islower()
        return bool(self.article) or self._before("link") or (length > _WRAPPED_LINE and bool(runs_on))

    def _in_context(self, term: Term, at: int) -> Term:
        """Words with two parts to play."""
        before, word = self._before, self.tokens[at].word
        if term("verb") and word in ("x", "xx") and before.kind in ("street", "be") and self.wanted == 1:
            acts = self._meaning(term.end)("verb") or self._word(term.end + 1) in ("x", "b", "c")
            return term if acts or word == "xx" else Term("blank", end=term.end)
        if term("verb", "limp") and word.startswith("complete") and "flop" in self.streets:
            return Term("other", end=term.end)
        if term("position", "UTG+1", "UTG+2") and word[0] == "+" and "flop" in self.streets and self._is_last(at):
            return Term("value", end=at + 1, amount=read_amount(self.tokens, at))
        if before.kind in ("street", "board") and word in ("had", "has") and not before.word.startswith("ot"):
            return Term("be", end=term.end)
        if term("money", "pot") and word == "pot" and before("subject"):
            return Term("verb", "pot", end=term.end)
        if term("hold") and word in ("hold", "held") and not read_cards(self.tokens, term.end):
            return Term("result", "holds", end=term.end)
        if term("result", "holds") and word == "holds" and read_cards(self.tokens, term.end):
            return Term("hold", end=term.end)
        if term("show") and word == "i":
            self._add(Term("subject", "hero", word, word, at + 1))
        return term

    def _is_last(self, at: int) -> bool:
        return self._word(at + 1) in ("", ".", "\n")

    def _is_handle(self, at: int, handle: Person, term: Term, value: Term | None) -> bool:
        """Whether a word such as River, Will, AJ or ace means the player here."""
        if handle.end > max(term.end, at + 1) or (term("other") and not value):
            return True
        if self.article or term.end > handle.end or (value and value.end > handle.end):
            return False
        before, after = self._before, self._meaning(handle.end)
        if term("street"):
            next_street = {"turn": "flop", "river": "turn"}.get(term.value, "")
            is_due = next_street in self.streets and term.value not in self.streets
            if read_cards(self.tokens, handle.end) or (is_due and (after("verb", "checks around") or not after("verb"))):
                return False
        elif value and (before("hold") or before("show") or before("link", "with") or self.wanted == 1):
            return False
        elif before("subject"):
            return False
        acts = acts_next(self.tokens, handle.end) or (after("verb") and (after.value != "call" or not term("modal")))
        return (
            acts
            or self._word(handle.end) == "'s"
            or (before("link", "from", "by", "vs") and not value)
            or (before("link", "from", "by"))
            or (not value and self.tokens[at].text.istitle() and before.kind not in ("stop", "comma") and not term("street"))
        )

    def _outranks(self, value: Term, term: Term, at: int) -> bool:
        """Whether words that are in the vocabulary are cards or money here: "at", "a", "ace high", "to"."""
        if term("made", "0") and self.wanted == 3 and self._before.kind in ("street", "be", "other"):
            return bool(value.cards) and not self.article
        if term("verb", "reraise") and self.wanted and term.end > at + 1 and not self.tokens[at + 1].joined:
            return self._before.kind in ("street", "be", "value") or bool(self.article)  # "turn 5 bet 40"
        if term.end > at + 1 or term.kind in ("verb", "position", "size"):
            return value.end > term.end and not term("verb")
        if value.amount and not value.cards:
            return value.end > term.end
        if value.cards is None:
            return False
        following = self._meaning(value.end)
        if len(value.cards.cards) > 1:
            if value.end > at + 1:
                is_article = term("article") and self.tokens[at].text != "A" and not self.tokens[at + 1].joined
                return not is_article or value.cards.suited is not None or (self.wanted > 1 and len(value.cards.cards) > 2)
            is_held = self._before.kind in ("hold", "get") or self._before("link", "with")
            return value.cards.sure or (is_held and self._before.word != "look" and following.kind in ("link", "position"))
        closes = following.kind in ("subject", "verb", "position", "street", "but", "and") or not self._word(value.end)[:1].isalnum()
        is_ace = self.tokens[at].text == "A" and (bool(self.article) or not self._before("stop"))
        if term("article"):
            return not read_cards(self.tokens, at + 1) and ((closes and self.wanted == 1) or (is_ace and (closes or following("link"))))
        return self.wanted == 1 and closes and (bool(self.article) or self._before("street") or self._before("be"))

    def _value(self, at: int) -> Term | None:
        window = self._window(at)
        if stakes := self._stakes(window, at):
            return Term("stakes", end=at + stakes.end, stakes=stakes)
        amount, cards = read_amount(window, 0), self._cards(window, at)
        if amount and self._is_big_blinds(amount, at + amount.end):
            amount = amount._replace(unit=amount.unit or "bb", end=self._meaning(at + amount.end).end - at)
        if amount and cards:
            is_promised = self.wanted == len(cards.cards) or (self.wanted == 5 and cards.end >= amount.end)
            if self._before.word == "(" and not cards.sure or self._before("money", "pot") and not cards.sure:
                cards = None
            elif is_promised and (self.wanted > 1 or amount.end == 1 or cards.sure):
                amount = None if self.wanted != 5 or len(cards.cards) != 2 else amount
            elif cards.end > amount.end and not self._before("link", "to", "for"):
                amount = None
            elif cards.end != amount.end:
                cards = None
        if found := cards or amount:
            return Term("value", end=at + found.end, cards=cards, amount=amount)
        return None

    def _window(self, at: int) -> Sequence[Token]:
        """The tokens that one value may span: it stops short of "three bet", "two pair" and "2 callers"."""
        for end in range(at + 1, min(at + _LONGEST_VALUE, len(self.tokens))):
            word = self.tokens[end].word
            if word.isdigit() or word in ("two", "three", "four", "five", "six", "one"):
                phrase = self._meaning(end)
                if (phrase.end > end + 1 and not (self.wanted and phrase("verb"))) or self._meaning(end + 1)("count"):
                    return self.tokens[at:end]
            elif word == "\n" or (len(word) > 9 and word != "double"):
                return self.tokens[at:end]
        return self.tokens[at : at + _LONGEST_VALUE]

    def _cards(self, window: Sequence[Token], at: int) -> Cards | None:
        if self._meaning(at + 1)("count"):
            return None
        if self.wanted:
            return read_cards(window, 0, self.wanted, expected=self.wanted < 5)
        is_held = self._before.kind in ("hold", "show", "get") or self._before("link", "with")
        for most in (6, 5, 4, 3) if self.omaha else (4, 3):
            run = read_cards(window, 0, most)
            if run is None:
                break
            is_even = run.end >= len(run.cards) or all(card[1] != "?" for card in run.cards)
            is_flop = self._meaning(at + run.end)("street", "flop") or self._word(at + run.end) == "board"
            is_flop = is_flop or (most == 3 and self._before.word == "on")
            is_due = not is_held or most > 3
            if len(run.cards) == most and (is_even or self.omaha and is_held) and is_due and (run.sure or is_flop or self.omaha):
                return run
        return read_cards(window, 0, 2, expected=is_held and not self._before("get"))

    def _stakes(self, window: Sequence[Token], at: int) -> Stakes | None:
        if self._before.kind in ("verb", "street") or self._before("link", "to") or "flop" in self.streets:
            return None
        if not (window[0].word[0] in "$£€.0123456789" or window[0].word in ("one", "two", "five", "ten")):
            return None
        stakes = read_stakes(window, 0)
        if stakes is None or "/" in window[0].word or stakes.currency:
            return stakes
        is_named = self._meaning(at + stakes.end)("game") or self._word(at + stakes.end) in ("game", "table", "cash")
        opens = not self.terms and (self.tokens[at + 1].joined or stakes.blinds[0] <= 200)
        return stakes if is_named or opens or self._word(at - 1) in ("playing", "at", "blinds") else None

    def _is_big_blinds(self, amount: Amount, end: int) -> bool:
        """Whether the "bb" after a figure is its unit, and not the player in the big blind."""
        unit = self._meaning(end)
        if not unit("position", "BB") or amount.currency or amount.unit not in (None, "x"):
            return False
        after = self._meaning(unit.end)
        if after("money", "effective", "stack") or amount.unit:
            return not after("verb")
        if (holding := read_cards(self.tokens, unit.end, 2)) and len(holding.cards) == 2 and amount.value > 6:
            return False
        is_a_sum = self._before.kind in ("verb", "link", "result", "money", "bracket") or amount.sign or amount.value > 99
        return bool(is_a_sum) and not (after("verb") or after("be") or self._before("verb", "call", "limp") or self.wanted or self._before("link", "with"))
