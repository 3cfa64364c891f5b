"""Questions about equity, outs and pot odds, as arguments for the tool `analyze_spot`."""

from collections.abc import Sequence
from typing import Any

from lyra.language.lexicon import Lexicon
from lyra.language.spot_reader import Spot, read_told_spot
from lyra.language.tokens import Token, tokenize

_CUES = Lexicon(
    {
        "equity": "equity|equities|eq, win percentage|probability|%",
        "outs": "outs, drawing dead",
        "price": """pot odds, what price, the? right price, priced in, odds am|was i getting, odds to call, spr
            break even, breakeven, ev of a|the? call|calling, need|needs|have|has to work|fold
            need to be good|right, need to call, fold equity""",
        "ahead": """ahead|behind|favorite|favourite|favored|favoured|fav|fave|underdog|dog|winning|flipping
            am|was i good, in front, best hand, in good|bad shape""",
        # These ask about equity only when two hands are named.
        "match": """odds|chance|chances|percent|percentage|%|flip|coinflip|matchup|probability, how often
            how does|do|is|are|'s|would|did|am|good|bad|well, win|wins|beat|beats|better, should i call""",
        "other": "equity realization|realisation|denial, realize|realise|deny my|his? equity, home|private equity",
    }
)
_ASKS = frozenset("what how who which am is are was were do does did should can could would".split())
_REQUESTS = frozenset("calculate calc compute run give show tell check".split())
_LEAD_INS = frozenset("so and but ok hey lyra please quick btw also then well um now just".split())
_ABOUT_ME = frozenset("my i we our me there that last".split())
_ABOUT_A_HAND = frozenset("there hand pre preflop flop turn river when vs against".split())
_THEORY = frozenset(
    "mean means explain learn calculate count improve usually generally typically always tonight session".split()
)
_RESULTS = frozenset(
    "won lost lose scooped chopped held holds doubled stacked busted cracked sucked mucked mucks rivered binked bricked".split()
)


def read_spot(text: str) -> dict[str, Any] | None:
    """The arguments for `analyze_spot`, or None unless the text asks for what it gives."""
    tokens = tokenize(text)
    cues = {found[0] for at in range(len(tokens)) if (found := _CUES.match(tokens, at))}
    if "other" in cues or not (cues or any(token.word in ("vs", "v", "against") for token in tokens)):
        return None
    asked = [token for sentence in _sentences(tokens) for token in _asking_part(sentence)]
    asked_cues = {found[0] for at in range(len(asked)) if (found := _CUES.match(asked, at))}
    spot, words = read_told_spot(text, tokens), {token.word for token in asked}
    if not _RESULTS.isdisjoint(token.word for token in tokens if token not in asked):
        wanted = bool(asked_cues - {"match"})  # a story is a question only if it goes on to ask one
    else:
        # "equity AK vs QQ" and "AK vs QQ" need no question mark, as long as they say little else.
        terse = spot.unread <= (3 if cues & {"equity", "outs", "price"} else 1 if cues else 0)
        asked_cues |= (cues | {"match"}) if terse else set()
        wanted = bool(asked_cues)
        words |= {token.word for token in tokens} if terse else set()
    if not wanted:
        return None
    if _is_whole(spot, asked_cues):
        return spot.arguments()
    if _is_about_the_last_hand(spot, asked_cues, words):
        return spot.arguments() | {"last_hand": True}
    return None


def _is_whole(spot: Spot, cues: set[str]) -> bool:
    """Whether the text itself gives all that its question needs."""
    if len(spot.hands) > 1:
        return True
    if spot.hero and (cues & {"equity", "outs"} or ("ahead" in cues and spot.board)):
        return True
    return (
        bool(cues & {"price", "equity", "match"})
        and bool(cues - {"match"} or spot.says_odds)
        and spot.has_price
    )


def _is_about_the_last_hand(spot: Spot, cues: set[str], words: set[str]) -> bool:
    if spot.hero or words & _THEORY or ("with" in words and not spot.hands):
        return False
    if cues & {"equity", "outs", "price"}:
        return bool(
            words & _ABOUT_ME or spot.street or spot.hands or spot.hand_id or words == {"equity", "?"}
        )
    return "ahead" in cues and bool(words & _ABOUT_A_HAND) and bool(words & {"was", "were"} or spot.hands)


def _sentences(tokens: Sequence[Token]) -> list[list[Token]]:
    sentences: list[list[Token]] = [[]]
    for token in tokens:
        sentences[-1].append(token)
        if token.word in (".", "!", "?", "\n", "..."):
            sentences.append([])
    return sentences


def _asking_part(sentence: list[Token]) -> list[Token]:
    """From where a sentence starts to ask: dictated text has no stops, so that may be anywhere in it."""
    opening = True
    for at, token in enumerate(sentence):
        following = sentence[at + 1].word if at + 1 < len(sentence) else ""
        if (opening and token.word in _ASKS | _REQUESTS and following not in ("not", "raise", "call")) or (
            token.word in ("what", "how", "who")
            and following in ("'s", "is", "was", "are", "were", "many", "much", "odds", "price", "equity")
        ):
            return sentence[at:]
        opening = not token.is_word or (opening and token.word in _LEAD_INS)
    return sentence if sentence and sentence[-1].word == "?" else []
