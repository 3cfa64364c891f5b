"""Tokens to terms: each word or phrase gets its part in the grammar."""

import re
from dataclasses import replace
from decimal import Decimal

from lyra.language.amounts import read_amount
from lyra.language.cards import read_cards, read_texture
from lyra.language.hands.table import Seated, Table
from lyra.language.hands.words.context import Context
from lyra.language.hands.words.people import acts_next, read_handle, read_person
from lyra.language.hands.words.terms import Kind, Person, Term
from lyra.language.hands.words.values import read_value
from lyra.language.hands.words.vocabulary import VOCABULARY
from lyra.language.tokens import tokenize

_PUNCTUATION: dict[str, Kind] = {
    **dict.fromkeys(".…!?;|•", "stop"),
    **dict.fromkeys(",-—/→", "comma"),
    **dict.fromkeys("()[]:", "bracket"),
}
_STREET_LETTERS = {"p": "preflop", "f": "flop", "t": "turn", "r": "river"}
_BLINDS = {"small": "SB", "big": "BB"}  # "I am in the big"
_SIZED = re.compile(r"([a-z/]{1,5}|[345]b)([$£€]?\d{1,7}(?:\.\d\d?)?(?:%|k|bb|x)?)")
_POT_SHARE = re.compile(r"(\d?\.\d\d?|\d)x?(?:pot|psb)")
_WRAPPED_LINE = 50  # characters: a line this long may have been broken by an editor


def scan(text: str, table: Table) -> list[Term]:
    c = Context(tokenize(text), table)
    at = 0
    while at < len(c.tokens):
        terms = _sized_move(c, at) or [_term(c, at, text)]
        for term in terms:
            term.joined = c.tokens[at].joined
            c.add(term)
        at = terms[-1].end
    return c.terms


def _sized_move(c: Context, at: int) -> list[Term] | None:
    """A move and its size in one word: "b33", "r200", "x/c45"."""
    token = c.tokens[at]
    if not (found := _SIZED.fullmatch(token.word)) or c.meaning(at).kind != "other" or found[1] in ("x", "f"):
        return None
    verb, size = ([token._replace(word=part)] for part in found.groups())
    (kind, value), _ = VOCABULARY.match(verb, 0) or (("other", ""), 0)
    if kind != "verb":
        return None
    bare = token.text if found[1] in ("b", "cb") and found[2].isdigit() else None
    return [
        Term(kind, value, found[1], end=at + 1),
        Term("value", word=found[2], end=at + 1, amount=read_amount(size, 0), bare=bare),
    ]


def _term(c: Context, at: int, text: str) -> Term:
    token, term = c.tokens[at], c.meaning(at)
    if token.word == "\n":
        return Term("filler" if _is_wrapped(c, at, text) else "stop", end=at + 1)
    if token.word in _STREET_LETTERS and c.before.kind == "stop" and c.word(at + 1) in ("(", ":", "["):
        return Term("street", _STREET_LETTERS[token.word], token.word, end=at + 1)
    if token.word == "." and c.word(at - 1) in ("vs", "approx"):
        return Term("filler", end=at + 1)
    if texture := read_texture(c.tokens, at):
        return Term("texture", texture[0], token.word, end=texture[1])
    value = read_value(c, at) if token.is_word else None
    if handle := read_handle(c, at, value):
        return Term("person", word=token.word, end=handle.end, person=handle)
    if value:
        return value
    if token.text in ("Will", "May") and acts_next(c, at + 1):
        return Term("person", word=token.word, end=at + 1, person=Person(at + 1, Seated(token.text)))
    if term.kind != "other" or term.value or term.is_("'first|second|top|bottom|no"):
        return _in_context(c, at, term)
    return _unlisted(c, at, term)


def _unlisted(c: Context, at: int, term: Term) -> Term:
    token = c.tokens[at]
    if not token.is_word:
        return replace(term, kind=_PUNCTUATION.get(token.word[0], "filler"))
    if token.word in _BLINDS and c.article == "the" and _ends_a_noun(c, at + 1):
        return replace(term, kind="position", value=_BLINDS[token.word])
    if share := _POT_SHARE.fullmatch(token.word):
        return replace(term, kind="size", value=f"{Decimal(share[1]) * 100:.0f}")
    is_a_name = token.text.istitle() and not c.article and acts_next(c, at + 1)  # Sally, not Sadly
    if token.word.endswith("ly") and not is_a_name and token.word not in ("elderly", "curly"):
        return replace(term, kind="filler")
    if person := read_person(c, at):
        return Term("person", word=token.word, end=person.end, person=person)
    return term


def _ends_a_noun(c: Context, at: int) -> bool:
    term = c.meaning(at)
    is_its_verb = term.is_("verb show") and term.is_("third_person past")
    return is_its_verb or term.is_("link:with and") or not term.word.isalnum()


def _is_wrapped(c: Context, at: int, text: str) -> bool:
    """Whether a sentence runs on past the end of a line."""
    start = c.tokens[at].start
    is_long = start > _WRAPPED_LINE and "\n" not in text[start - _WRAPPED_LINE : start]
    is_prose = c.word(at + 1).isalpha() and not c.meaning(at + 1).is_("street board position 'v|h")
    runs_on = bool(c.word(at + 1)) and c.tokens[at + 1].text.islower()
    return (
        bool(c.article) or c.before.is_("link:to|with|for|of modal and") or (is_long and runs_on and is_prose)
    )


def _in_context(c: Context, at: int, term: Term) -> Term:
    """Words with two parts to play."""
    before, after = c.before, c.meaning(term.end)
    cards_follow = term.is_("hold result:holds 'v") and read_cards(c.tokens, term.end) is not None
    if term.is_("'x") and before.is_("street be") and c.wanted == 1 and not _acts_soon(c, term.end):
        return replace(term, kind="blank", value="")
    if term.is_("'completes|completed|complete") and "flop" in c.streets:
        return replace(term, kind="other")
    if term.is_("'+1|+2") and "flop" in c.streets and after.word in ("", ".", "\n"):
        return replace(term, kind="value", amount=read_amount(c.tokens, at))
    if term.is_("'had|has") and before.is_("street board") and not before.is_("'otf|ott|otr"):
        return replace(term, kind="be", value="")
    if term.is_("'pot") and term.is_("money:pot") and before.is_("subject"):
        return replace(term, kind="verb")
    if term.is_("'hold|holds|held") and term.end == at + 1:
        return (
            replace(term, kind="hold", value="")
            if cards_follow
            else replace(term, kind="result", value="holds")
        )
    if term.is_("'v") and before.cards and cards_follow:
        return replace(term, kind="link", value="vs")
    if term.is_("'first|second|top|bottom") and term.end == at + 1 and "flop" in c.streets:
        is_a_run = (found := read_cards(c.tokens, at + 1)) and found.sure
        return (
            replace(term, kind="run", value="first" if term.is_("'first|top") else "second")
            if is_a_run
            else term
        )
    if term.is_("'no") and term.kind == "other" and after.is_("position ',|it"):
        return replace(term, kind="correct")
    if (
        term.is_("'had")
        and c.meaning(term.end + (after.kind == "filler")).is_("result")
        and before.is_("someone")
    ):
        return replace(term, kind="earlier")  # "he had just stacked me"
    if term.is_("'table") and before.is_("subject:hero|we"):
        return replace(term, kind="show")
    if term.kind == "person":
        return replace(term, person=Person(term.end, Seated(), term.value.replace("_", " ")))
    return term


def _acts_soon(c: Context, at: int) -> bool:
    return c.meaning(at).is_("verb") or c.word(at + 1) in ("x", "b", "c")
