"""Whether a message tells a hand, or corrects the last one. The hand itself is read in language/hands."""

from collections.abc import Sequence

from lyra.language.hands.reader import amend, read_hand
from lyra.language.hands.table import Table
from lyra.language.messages.clauses import Clause
from lyra.language.messages.facts import ToldHand
from lyra.language.messages.people import Mention
from lyra.language.messages.vocabulary import HAND_TALK, Tag
from lyra.poker.hand import HERO, Hand

_OF_A_HAND = (Tag.CARDS, Tag.PLAY, Tag.ACT, Tag.STREET, Tag.PLACE)


def hand_clauses(clauses: Sequence[Clause]) -> range:
    """From the first clause that could be part of a hand to the last."""
    found = [index for index, clause in enumerate(clauses) if _in_a_hand(clause)]
    return range(found[0], found[-1] + 1) if found else range(0)


def _in_a_hand(clause: Clause) -> bool:
    return any(term.tag in _OF_A_HAND and term.words not in ("playing", "play") for term in clause.terms)


def read_told(text: str, clauses: Sequence[Clause], table: Table) -> ToldHand | None:
    told = [clause for clause in clauses if clause.mood in ("fact", "request", "negated")]
    if not any(
        clause.has(*_OF_A_HAND) or (clause.has(Tag.WAS, Tag.HAVE) and clause.has(Tag.POKER))
        for clause in told
    ):
        return None
    hand = read_hand(text, table)
    if hand.hero is None:
        return ToldHand(hand, text) if _is_watched(hand, clauses) else None
    return ToldHand(hand, text) if _is_heros(hand, clauses) else None


def _is_watched(hand: Hand, clauses: Sequence[Clause]) -> bool:
    actors = {action.actor for action in hand.actions}
    if any(clause.has(Tag.WATCHED) and clause.mood != "question" for clause in clauses):
        asked_for = any(
            term.words.startswith(("log", "record", "save")) for clause in clauses for term in clause.terms
        )
        return len(hand.players) > 1 and (asked_for or bool(hand.board) or len(hand.showdown) > 1)
    return (
        len(actors) > 1
        and len(hand.board) >= 3
        and len(hand.actions) > 3
        and not any(c.mood == "past" for c in clauses)
    )


def _is_heros(hand: Hand, clauses: Sequence[Clause]) -> bool:
    hero = hand.hero
    assert hero is not None
    acted = any(action.actor == HERO for action in hand.actions)
    own = [
        c
        for c in clauses
        if not (isinstance(c.subject, Mention) and c.explicit) and c.has(*_OF_A_HAND, Tag.POKER)
    ]
    if not any(clause.mood in ("fact", "request") for clause in own):
        return False
    if next((clause.mood for clause in own if clause.has(Tag.CARDS)), None) in (
        "past",
        "supposed",
    ) and not any(c.mood == "fact" and c.has(Tag.CARDS) for c in own):
        return False
    habit = (
        any(clause.has(Tag.HABIT) or clause.terms[0].words == "keep" for clause in own[:1]) and not hand.board
    )
    if hero.cards:
        asks = any(clause.mood == "question" for clause in clauses)
        played = acted or hand.outcome or hand.net is not None
        return bool(
            (played and not (habit and len(hand.actions) < 2))
            or (hand.board and (hand.actions or not asks))
            or (hero.position and not asks)
        )
    first = next(clause for clause in clauses if _in_a_hand(clause))
    if isinstance(first.subject, Mention) and first.explicit and len(hand.board) < 3:
        return False  # another player leads, and the hero shows no holding
    streets = {action.street for action in hand.actions}
    detail = sum(
        map(
            bool,
            [
                hero.position,
                hand.board,
                hand.outcome,
                hand.net is not None,
                len(hand.actions) > 2,
                streets - {"preflop"},
            ],
        )
    )
    return acted and not habit and detail >= 2


def read_amendment(
    text: str, clauses: Sequence[Clause], table: Table, last: Hand, *, fresh: bool
) -> ToldHand | None:
    """More of the last hand, or a correction to it. `fresh`: nothing else has been saved since."""
    told = [clause for clause in clauses if clause.mood in ("fact", "request", "negated")]
    named = any(clause.has(Tag.THAT_HAND) for clause in told)
    cued = any(clause.has(Tag.CORRECTION, Tag.UNDO) for clause in told) or (
        clauses[0].terms[0].tag is Tag.NO and fresh
    )
    denies = any(clause.has(Tag.NOT) and clause.has(Tag.PLACE, Tag.CARDS, Tag.STREET) for clause in told)
    short = sum(len(clause.terms) for clause in clauses) < 16
    if not told or not (fresh or named or (short and (cued or denies))):
        return None
    if not any(
        clause.has(*HAND_TALK, Tag.ACT, Tag.THAT_HAND) or clause.has(Tag.AMOUNT) and len(clause.terms) < 4
        for clause in told
    ):
        return None
    first = next((clause for clause in told if clause.has(*_OF_A_HAND)), told[0])
    if not (named or cued) or not short:
        new = read_hand(text, table)
        holds = new.hero is not None and new.hero.cards and last.hero is not None and last.hero.cards
        restarts = (
            any(a.street == "preflop" for a in new.actions)
            and not first.has(Tag.STREET)
            and (last.outcome or last.board)
        )
        if (holds and not (named and cued)) or (restarts and not named):
            return None
        if not (named or cued) and not _continues(first, last):
            return None
    amended = amend(last, text, table)
    return ToldHand(amended, text, amends=True) if amended else None


def _continues(first: Clause, last: Hand) -> bool:
    """With no word of correction: "turn was the 9d", "he had KQ", "I was on the button"."""
    if first.has(Tag.AGAIN, Tag.HABIT) or any(term.words == "again" for term in first.terms):
        return False
    if isinstance(first.subject, Mention) and first.explicit:
        involved = first.subject.pronoun is not None or any(
            v.name and v.name == first.subject.name for v in last.villains
        )
        reveals = any(
            term.words in ("had", "has", "showed", "shows", "tabled", "was") for term in first.terms[:2]
        )
        return involved and (
            reveals or (last.outcome is None and not last.winners and first.has(Tag.PLAY, Tag.ACT))
        )
    return first.has(Tag.STREET, Tag.WAS) or last.outcome is None or first.has(Tag.AMOUNT)
