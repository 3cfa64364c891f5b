"""Whether a message tells a hand, or corrects the last one. The hand itself is read in language/hands."""

from collections.abc import Sequence

from lyra.language.hands.reader import amend, read_hand
from lyra.language.hands.table import Table
from lyra.language.messages import words
from lyra.language.messages.clauses import Clause, leads_with
from lyra.language.messages.facts import ToldHand
from lyra.language.messages.vocabulary import HAND_TALK, Tag, tags
from lyra.poker.hand import HERO, Hand, Player

_OF_A_HAND = tags("CARDS PLAY ACT STREET PLACE")
_A_SHORT_MESSAGE = 16  # terms


def hand_clauses(clauses: Sequence[Clause]) -> range:
    """From the first clause that could be part of a hand to the last."""
    found = [index for index, clause in enumerate(clauses) if _is_of_a_hand(clause)]
    return range(found[0], found[-1] + 1) if found else range(0)


def read_told(text: str, clauses: Sequence[Clause], table: Table) -> ToldHand | None:
    if not any(
        clause.has(*_OF_A_HAND) or (clause.has(Tag.WAS, Tag.HAVE) and clause.has(Tag.POKER))
        for clause in _told(clauses)
    ):
        return None
    hand = read_hand(text, table)
    is_one = _is_heros(hand, hand.hero, clauses) if hand.hero else _is_watched(hand, clauses)
    return ToldHand(hand, text) if is_one else None


def read_amendment(
    text: str, clauses: Sequence[Clause], table: Table, last: Hand, *, fresh: bool
) -> ToldHand | None:
    """More of the last hand, or a correction to it. `fresh`: nothing else has been saved since."""
    told = [clause for clause in _told(clauses) if clause.has(*HAND_TALK, Tag.ACT) or _is_a_result(clause)]
    if not told:
        return None
    named = any(clause.has(Tag.THAT_HAND) for clause in clauses)
    cued = any(map(_corrects, clauses))
    short = sum(len(clause.terms) for clause in clauses) < _A_SHORT_MESSAGE
    if not (named or (cued and (short or fresh)) or (fresh and _continues(told[0], last))):
        return None
    if not (named and cued) and _tells_another(
        read_hand(text, table), last, told[0], corrected=cued and short
    ):
        return None
    amended = amend(last, text, table)
    return ToldHand(amended, text, amends=True) if amended else None


def _is_a_result(clause: Clause) -> bool:
    """A signed amount alone: "-180"."""
    signed = any(term.value.sign for term in clause.all(Tag.AMOUNT))
    return signed and clause.tags <= {Tag.AMOUNT, Tag.THAT_HAND, Tag.LINK, Tag.CORRECTION}


def _corrects(clause: Clause) -> bool:
    """ "Actually…", "no, …", "SB not BB"."""
    denial = clause.first(Tag.NOT)
    denies = denial and leads_with(clause.after(denial, skipping=(Tag.LINK, Tag.THE)), Tag.PLACE, Tag.CARDS)
    return (
        bool(denies)
        or clause.has(Tag.CORRECTION, Tag.UNDO)
        or (clause.opener is None and clause.tags == {Tag.NO})
    )


def _told(clauses: Sequence[Clause]) -> list[Clause]:
    return [clause for clause in clauses if clause.happened or clause.mood == "negated"]


def _is_of_a_hand(clause: Clause) -> bool:
    return any(term.words not in ("playing", "play") for term in clause.all(*_OF_A_HAND))


def _is_watched(hand: Hand, clauses: Sequence[Clause]) -> bool:
    """One player's move is a read; it takes two, and a board or the player's say-so, to make a hand."""
    if any(clause.mood == "past" for clause in clauses):
        return False
    cues = [term.words for clause in clauses if clause.mood != "question" for term in clause.all(Tag.WATCHED)]
    if cues and (len(hand.players) > 1 or len(hand.board) == 5):
        return bool(hand.board or hand.showdown) or any(
            cue.startswith(("log", "record", "save")) for cue in cues
        )
    return (
        len({action.actor for action in hand.actions}) > 1 and len(hand.board) >= 3 and len(hand.actions) > 3
    )


def _is_heros(hand: Hand, hero: Player, clauses: Sequence[Clause]) -> bool:
    of_it = [clause for clause in clauses if clause.has(*_OF_A_HAND, Tag.POKER)]
    speaks_of_self = any(clause.has(Tag.ME, Tag.MY) and not clause.villain for clause in of_it)
    if (
        of_it
        and of_it[0].villain
        and not speaks_of_self
        and not any(clause.subject == "hero" for clause in of_it)
    ):
        return False
    own = [clause for clause in of_it if not clause.villain]
    holding = [clause.mood for clause in own if clause.has(Tag.CARDS)]
    if not any(clause.happened for clause in own) or (
        holding[:1] in (["past"], ["supposed"]) and "fact" not in holding
    ):
        return False
    acted = any(action.actor == HERO for action in hand.actions)
    habit = not hand.board and (own[0].has(Tag.HABIT) or own[0].says(("keep",)))  # "I keep folding AJ"
    if hero.cards:
        if acted or hand.outcome or hand.net is not None:
            return not habit or len(hand.actions) > 1
        asks = any(clause.mood == "question" for clause in clauses)
        return bool(hand.board and hand.actions) or (not asks and bool(hand.board or hero.position))
    if next((clause.villain for clause in clauses if _is_of_a_hand(clause)), None) and len(hand.board) < 3:
        return False  # another player leads, and the hero shows no holding
    postflop = any(action.street != "preflop" for action in hand.actions)
    details = [hero.position, hand.board, hand.outcome, hand.net is not None, len(hand.actions) > 2, postflop]
    return acted and not habit and sum(map(bool, details)) >= 2


def _tells_another(new: Hand, last: Hand, first: Clause, *, corrected: bool) -> bool:
    """Whether the message is a hand of its own. In a correction, other hole cards alone do not make it one."""
    dealt_again = bool(new.hero and new.hero.cards and last.hero and last.hero.cards)
    bets_again = any(action.street == "preflop" for action in new.actions) and not first.has(Tag.STREET)
    if corrected:
        return dealt_again and bets_again
    return dealt_again or (bets_again and bool(last.outcome or last.board))


def _continues(first: Clause, last: Hand) -> bool:
    """With no word of correction: "turn was the 9d", "he had KQ", "I was on the button"."""
    if first.has(Tag.AGAIN, Tag.HABIT) or first.says(("again",)):
        return False
    if (who := first.villain) is None:
        return first.has(Tag.STREET, Tag.WAS, Tag.AMOUNT) or last.outcome is None
    was_in_it = who.pronoun is not None or any(
        who.name and villain.name == who.name for villain in last.villains
    )
    unfinished = last.outcome is None and not last.winners
    reveals = any(term.words in words.REVEALS for term in first.terms[:2])
    return was_in_it and (
        reveals or (unfinished and who.pronoun is not None and first.has(Tag.PLAY, Tag.ACT))
    )
