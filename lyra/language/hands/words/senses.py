"""Words with a second sense, and when they have it. Each rule gives the other term, or None."""

from collections.abc import Callable
from dataclasses import replace

from lyra.language.amounts import NUMBER_WORDS, read_amount
from lyra.language.cards import read_cards
from lyra.language.hands.table import Seated
from lyra.language.hands.words.context import Context
from lyra.language.hands.words.people import acts_next
from lyra.language.hands.words.terms import Person, Term

_STREETS = {"p": "preflop", "f": "flop", "t": "turn", "r": "river"}
_BLINDS = {"small": "SB", "big": "BB"}
_RUNS = {"first": "first", "top": "first", "second": "second", "bottom": "second"}


def second_sense(c: Context, at: int) -> Term | None:
    term = c.meaning(at)
    rule = _RULES.get(term.word)
    return rule(c, at, term) if rule and (term.end == at + 1 or term.last in ("been", "jack")) else None


def _heading(c: Context, at: int, term: Term) -> Term | None:
    """The "T" of a line that opens "T ($94):"."""
    is_a_heading = c.before.kind == "stop" and c.word(at + 1) in ("(", ":", "[")
    return replace(term, kind="street", value=_STREETS[term.word]) if is_a_heading else None


def _blind(c: Context, at: int, term: Term) -> Term | None:
    """I am "in the big"."""
    after = c.meaning(at + 1)
    acts = after.is_("verb show") and after.is_("third_person past")
    is_a_noun = c.article == "the" and (acts or after.is_("link:with and") or not after.word.isalnum())
    return replace(term, kind="position", value=_BLINDS[term.word]) if is_a_noun else None


def _run(c: Context, at: int, term: Term) -> Term | None:
    """The "second" of "second 4s 8d"."""
    cards = read_cards(c.tokens, at + 1) if "flop" in c.streets else None
    return replace(term, kind="run", value=_RUNS[term.word]) if cards and cards.sure else None


def _blank(c: Context, at: int, term: Term) -> Term | None:
    """The x of "turn x" is a card, unless more checks and bets follow."""
    acts = c.meaning(at + 1).kind == "verb" or c.word(at + 2) in ("x", "b", "c")
    is_due = c.wanted == 1 and c.before.is_("street be")
    return replace(term, kind="blank", value="") if is_due and not acts else None


def _completes(c: Context, at: int, term: Term) -> Term | None:
    """After the flop it is a draw that completes, not the small blind."""
    return replace(term, kind="other") if "flop" in c.streets else None


def _small_win(c: Context, at: int, term: Term) -> Term | None:
    """A closing "+2" is the net, not a seat."""
    is_last = "flop" in c.streets and c.word(at + 1) in ("", ".", "\n")
    return replace(term, kind="value", amount=read_amount(c.tokens, at)) if is_last else None


def _had(c: Context, at: int, term: Term) -> Term | None:
    """The flop "had an ace"; a player "had just stacked me", in another hand."""
    if c.before.is_("street board") and not c.before.is_("'otf|ott|otr"):
        return replace(term, kind="be", value="")
    verb = c.meaning(at + 1 + (c.meaning(at + 1).kind == "filler"))
    is_history = term.word == "had" and verb.kind == "result" and c.before.is_("someone")
    return replace(term, kind="earlier") if is_history else None


def _contracted_had(c: Context, at: int, term: Term) -> Term | None:
    """With no verb after it, the 'd of "I'd the button" and "he'd kings" is "had"."""
    is_owned = c.meaning(at + 1).is_("article") or read_cards(c.tokens, at + 1)
    return replace(term, kind="hold") if is_owned and c.tokens[at].text.lower().endswith("'d") else None


def _must(c: Context, at: int, term: Term) -> Term | None:
    """Who says "I must fold" has folded, and "I must have been the cutoff" is a memory."""
    if c.before.is_("teller") and (c.word(at + 1), c.word(at + 2)) == ("have", "been"):
        return replace(term, kind="be", end=at + 3)
    is_done = c.before.is_("teller") and c.meaning(at + 1).is_("verb:fold|call")
    return replace(term, kind="filler") if is_done else None


def _pays(c: Context, at: int, term: Term) -> Term | None:
    """On the Continent, to pay is to call."""
    is_bare = not c.word(at + 1).isalpha() or c.meaning(at + 1).is_("link:from|with and")
    return replace(term, kind="verb", value="call") if c.before.is_("someone") and is_bare else None


def _one(c: Context, at: int, term: Term) -> Term | None:
    """Dictation's "I one about forty"."""
    is_a_verb = c.before.is_("'i|we") and c.word(at + 1) not in NUMBER_WORDS
    return replace(term, kind="result", value="won", word="won") if is_a_verb else None


def _stacks(c: Context, at: int, term: Term) -> Term | None:
    """In "Lena stacks Duke" nobody counts chips."""
    has_a_victim = c.is_plain(at + 1) or c.meaning(at + 1).is_("article:the position")
    return replace(term, kind="result", value="beats") if c.before.is_("someone") and has_a_victim else None


def _arrow(c: Context, at: int, term: Term) -> Term | None:
    """The arrow of "co -> btn" leads to what is right; in "AA -> flop K72" it only leads on."""
    if c.word(at - 1) != "-" and not c.tokens[at].joined:
        return None
    return replace(term, kind="correct" if c.meaning(at + 1).kind == "position" else "comma", value="")


def _holds(c: Context, at: int, term: Term) -> Term | None:
    """With no cards after it, to hold is to win."""
    return None if read_cards(c.tokens, at + 1) else replace(term, kind="result", value="holds")


def _versus(c: Context, at: int, term: Term) -> Term | None:
    """In "AK v 99", v is no villain."""
    is_between = (c.before.cards and read_cards(c.tokens, at + 1)) or c.meaning(at + 1).is_("article made")
    return replace(term, kind="link", value="vs") if is_between else None


def _into(c: Context, at: int, term: Term) -> Term | None:
    """I ran "KK into AA", but bet "30 into 45"."""
    cards = read_cards(c.tokens, at + 1) if c.before.is_("holding") and not c.before.amount else None
    return replace(term, kind="link", value="vs") if cards and len(cards.cards) == 2 else None


def _ran(c: Context, at: int, term: Term) -> Term | None:
    """I "ran kings into aces"; a board runs out."""
    cards = read_cards(c.tokens, at + 1, 2)
    return replace(term, kind="hold", value="") if cards and c.word(cards.end) == "into" else None


def _high(c: Context, at: int, term: Term) -> Term | None:
    """A flop that is "jack high, jack six three" has no hijack in it."""
    return Term("other", word="high", end=at + 1) if c.wanted == 3 and c.before.cards else None


def _done(c: Context, at: int, term: Term) -> Term | None:
    """Facing a bet, "I'm done" and "I'm out" are folds; "I'm out 260" is a loss."""
    if term.word == "out" and c.before.is_("'am") and read_amount(c.tokens, at + 1):
        return replace(term, kind="money", value="loss")
    is_said = c.before.is_("'am|'s|was") and not c.word(at + 1).isalnum()
    return replace(term, kind="verb", value="surrender") if is_said else None


def _no(c: Context, at: int, term: Term) -> Term | None:
    return replace(term, kind="correct") if c.meaning(at + 1).is_("position ',|it") else None


def _pots(c: Context, at: int, term: Term) -> Term | None:
    """I "pot", or "pot again"; to "bet pot" is to give a size."""
    if c.before.is_("wager") and not c.meaning(at + 1).is_("be") and not read_amount(c.tokens, at + 1):
        return replace(term, kind="size", value="100")
    return replace(term, kind="verb") if c.before.is_("subject") or c.word(at + 1) == "again" else None


def _tables(c: Context, at: int, term: Term) -> Term | None:
    return replace(term, kind="show") if c.before.is_("subject") else None


def _name(c: Context, at: int, term: Term) -> Term | None:
    """Will and May are people where a verb in the past or the third person follows."""
    text = c.tokens[at].text
    is_named = text.istitle() and acts_next(c, at + 1)
    return replace(term, kind="person", person=Person(at + 1, Seated(text))) if is_named else None


def _abbreviation(c: Context, at: int, term: Term) -> Term | None:
    return replace(term, kind="filler") if c.word(at - 1) in ("vs", "approx") else None


_RULES: dict[str, Callable[[Context, int, Term], Term | None]] = {
    word: rule
    for words, rule in [
        (_STREETS, _heading),
        (_BLINDS, _blind),
        (_RUNS, _run),
        (["x"], _blank),
        (["complete", "completes", "completed"], _completes),
        (["+1", "+2"], _small_win),
        (["had", "has"], _had),
        (["hold", "holds", "held"], _holds),
        (["would"], _contracted_had),
        (["must"], _must),
        (["one"], _one),
        (["pay", "pays", "paid"], _pays),
        (["stacks"], _stacks),
        ([">"], _arrow),
        (["v"], _versus),
        (["into"], _into),
        (["run", "runs", "ran"], _ran),
        (["high"], _high),
        (["done", "out"], _done),
        (["no"], _no),
        (["pot"], _pots),
        (["table"], _tables),
        (["will", "may"], _name),
        (["."], _abbreviation),
    ]
    for word in words
}
