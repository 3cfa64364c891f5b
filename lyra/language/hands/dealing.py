"""Streets, and whose cards are whose: the board's, the hero's or a villain's."""

from typing import cast

from lyra.language.cards import Cards
from lyra.language.hands.facts import Made, Who
from lyra.language.hands.telling import Telling
from lyra.language.hands.terms import Term
from lyra.poker.hand import BOARD_SIZE, STREETS, Street

UNKNOWN = "??"
_FIRST_CARD = {"flop": 0, "turn": 3, "river": 4}
_NOT_THE_BOARD = ("kicker", "high", "kickers", "blocker")


def street(t: Telling) -> None:
    name = cast(Street, t.term.value)
    t.promised_after = len(t.acts)
    before, after = t.before(), t.after()
    is_a_verb = before.kind in ("subject", "person") and not t.term.article and t.term.word not in ("otf", "ott", "otr", "pre")
    if is_a_verb and name != "preflop":  # "he rivers a flush"
        t.governor, t.promised = Term("hit", word=t.term.word), name
        _advance(t, name)
        return
    act = t.act
    is_adverb = before("link", "in") or t.term.word in ("otf", "ott", "otr", "pre", "preflop") or before("verb")
    opens = _cards_follow(t) or after("bracket") or after("be")
    if act and is_adverb and act.street != name and not _closes_its_street(t, opens):
        for each in t.acts[-1 - len(t.others) :]:
            each.street, each.street_told = name, True
    elif act and act.street == name:
        act.street_told = True
    elif name != "preflop" and not (t.governor("result") or t.governor("hit") or t.governor("show")):
        t.make_subject(t.subject) if t.subject and not t.has_acted and before("link") else _new_street(t)
    if name != "preflop":
        t.promised = name
        t.run = t.run if t.before()("run") or t.before(2)("run") or t.twice else 0
    _advance(t, name)
    if name == "preflop" and (not t.acts or t.act is None and before.kind in ("stop", "bracket")):
        t.street = name


def board(t: Telling) -> None:
    if t.promised in ("turn", "river") and t.promised_after == len(t.acts) and t.term.value == "whole":
        return  # "the river pairs the board with a 9"
    t.promised, t.promised_after = t.term.value, len(t.acts)
    if t.term.value == "rest":
        t.end_clause()
        t.street = "river" if not t.after().cards else t.street


def run(t: Telling) -> None:
    t.promised_after = len(t.acts)
    t.run, t.promised = int(t.term.value) - 1, t.promised if t.promised in _FIRST_CARD and t.hand.double_board else "whole"
    t.end_clause()


def blank(t: Telling) -> None:
    target = _named_after(t) or t.promised
    is_told = t.term.word in ("low", "small", "rag", "rags") and target == "flop"
    if any(term.cards for term in (t.after(), t.after(2))) or is_told or t.before().cards:
        return
    if target in ("turn", "river") and _is_open(t, target):
        _deal(t, _FIRST_CARD[target], ("?" + (t.term.value or "?"),))
        t.promised = target
    elif not t.term.value and target in ("rest", "whole") and 3 <= len(t.hand.board) < 5:
        _deal(t, len(t.hand.board), (UNKNOWN,) * (5 - len(t.hand.board)))


def made(t: Telling) -> None:
    if t.after().word in ("draw", "draws", "blocker", "card") or t.after()("result", "holds"):
        return
    owned = t.before()("owner") or t.before()("object") or t.before().word == "'s" and t.before(2)("person")
    if owned and t.mentioned:
        who = t.mentioned
    elif t.subject and (t.governor.kind in ("hold", "show", "hit", "get", "do") or t.before()("link", "with", "for")):
        who = t.subject
    elif t.before()("link", "to", "vs") and t.governor("result"):
        who = t.mention(Who("he"))
    else:
        return
    is_over = t.street == "river" or t.governor("show") or t.governor("result")
    t.facts.append(Made(who, int(t.term.value), is_over))


def cards(t: Telling) -> bool:
    """Place this term's cards, and say whether they were cards."""
    found = t.term.cards
    assert found
    if t.governor("range") and t.mentioned:
        return _stated_range(t, found)
    if _correction(t, found) or _on_the_board(t, found):
        return True
    if len(found.cards) == 1:
        return _one_card_shown(t, found)
    return len(found.cards) in (2, 4, 5, 6) and _held(t, found)


def _new_street(t: Telling) -> None:
    t.end_clause()
    t.subject, t.others, t.has_acted = None, [], False


def _advance(t: Telling, name: Street) -> None:
    """Move on to a street. A street that is only looked back on does not take the story back there."""
    looks_back = t.before()("link") or t.before()("verb") or t.governor("hit") or t.term.article and not t.after()("be")
    if STREETS.index(name) >= STREETS.index(t.street) or t.amends or not (looks_back or name == "preflop" or t.after().cards or t.after()("be")):
        t.street, t.street_told = name, True


def _cards_follow(t: Telling) -> bool:
    return any(term.cards and not term.amount or term("blank") for term in (t.after(), t.after(2) if t.after().kind in ("be", "other", "bracket") else t.after()))


def _closes_its_street(t: Telling, opens: bool) -> bool:
    """Whether this clause's act belongs to the street before: "he calls turn 4", "I call on the turn he bets"."""
    assert t.act
    if opens and not (t.term.article and t.act.verb in ("check", "bet") and t.after().cards):
        return t.term.word not in ("pre", "preflop") and (not t.before()("link", "in") or t.act.verb == "call")
    previous = t.acts[-2] if len(t.acts) > 1 else None
    answers = previous and previous.street == t.act.street and previous.verb in ("bet", "raise", "open", "reraise", "shove")
    if t.term.value == "preflop":
        return False
    return bool(answers and t.act.verb == "call" and t.after()("subject")) or (t.act.street == "preflop" and t.act.verb in ("open", "limp", "reraise"))


def _is_open(t: Telling, name: str) -> bool:
    start = _FIRST_CARD[name]
    told = _board(t)[start : BOARD_SIZE[cast(Street, name)]]
    return not told or any(card[0] == "?" for card in told)


def _board(t: Telling) -> list[str]:
    if t.run and not t.hand.other_boards:
        t.hand.other_boards.append([])
    return t.hand.other_boards[0] if t.run else t.hand.board


def _deal(t: Telling, start: int, told: tuple[str, ...], texture: str | None = None) -> None:
    cards = _board(t)
    if t.run and not t.hand.double_board and len(cards) < start:
        cards += t.hand.board[len(cards) : start]
    cards += [UNKNOWN] * (start + len(told) - len(cards))
    for at, card in enumerate(told, start):
        adds_a_suit = cards[at][0] == card[0] and card[1] != "?"
        if cards[at][0] == "?" or adds_a_suit or (t.corrects and card[0] not in ("?", cards[at][0])):
            cards[at] = card
    if texture and not t.run:
        t.hand.board_suits = texture
    t.dealt, t.promised = (start, len(told)), None
    reached = next(name for name in STREETS if BOARD_SIZE[name] >= start + len(told))
    if len(told) in (1, 3) or not t.acts:
        reached = "flop" if start == 0 and len(told) > 3 else reached
        t.street = max(t.street, reached, key=STREETS.index)


def _named_after(t: Telling) -> str | None:
    """The street of "9 ott", "a king on the river" or "a K72 flop"."""
    for steps in range(1, 4):
        term = t.after(steps)
        if term.kind in ("street", "board") and term.value != "preflop":
            is_tied = term.word in ("otf", "ott", "otr", "on") or t.after(steps - 1)("link", "in") and steps > 1
            following = t.after(steps + 1)
            is_adjective = steps == 1 and not (following.cards or following("be") or following("blank") or following("bracket")) and not term.article and not t.before(1)("be") and bool(t.term.article or t.promised is None and t.term.cards and len(t.term.cards.cards) == 3)
            return term.value if is_tied or is_adjective else None
        if not (term("link", "in") or (term("other") and bool(t.term.article)) or term("hit") or term("texture") or term.word in ("peels", "comes")):
            return None
    return None


def _correction(t: Telling, found: Cards) -> bool:
    """ "The turn was a 9, no wait, an 8"."""
    if not (t.follows_a_correction() and t.promised is None and t.dealt and t.dealt[1] == len(found.cards)):
        return False
    _deal(t, t.dealt[0], found.cards, found.texture)
    return True


def _on_the_board(t: Telling, found: Cards) -> bool:
    size, target = len(found.cards), _named_after(t)
    is_sized = t.term.amount and t.act and t.act.size is None and not t.term.article
    is_held = t.governor.kind in ("hold", "show") and t.governor.word != "see" or t.before()("owner")
    if is_sized or t.after().word in _NOT_THE_BOARD and t.promised != "flop":
        return False
    if target is None and not is_held and not (t.before()("link", "with", "vs", "to", "for", "of") and size != 3 and not t.before(2)("board")):
        is_fresh = t.act is None and t.promised_after == len(t.acts)
        target = t.promised if found.sure or is_fresh or t.term.article or (size == 3 and t.before()("link", "in")) else None
    is_held = is_held and not (size == 3 and found.sure and t.hero_cards)
    if size >= 3 and target not in ("whole", "rest") and (target or not is_held and (size == 3 or t.hero_cards)):
        return _flop(t, found, target)
    if target is None:
        return size == 1 and not is_held and _next_card(t, found)
    if target in ("whole", "rest"):
        return _run_of_cards(t, found, target)
    if size == 1 and target != "flop":
        return _single(t, found, target)
    is_one_of_three = size == 1 and (t.term.article or t.term.last == "high") and not t.before()("link")
    if target == "flop" and is_one_of_three and not t.hand.board:
        _deal(t, 0, (found.cards[0], UNKNOWN, UNKNOWN))
        t.promised = "flop"
        return True
    return False


def _flop(t: Telling, found: Cards, target: str | None) -> bool:
    if not (found.sure or target or t.before().word == "on"):
        return False
    if len(found.cards) > 5 or target is None and len(found.cards) == 4:
        return False
    told = [card[0] for card in _board(t)[:3] if card != UNKNOWN]
    if len(told) == 3 and sorted(told) != sorted(found.ranks[:3]):
        if t.before().kind in ("and", "comma") and t.hand.double_board and not t.hand.other_boards or t.promised == "flop" and t.hand.double_board and not t.corrects:
            t.run = 1
        elif not t.corrects:
            return True
    elif len(told) == 3 and target in ("turn", "river"):  # the board so far, then the new card
        _deal(t, 3, found.cards[3:]) if len(found.cards) > 3 else None
        t.promised = target if _is_open(t, target) else None
        return True
    elif len(told) < 3:
        _board(t)[:3] = [UNKNOWN] * 3
    if t.act and t.act.street == "preflop" and t.act.verb in ("bet", "check", "check raise", "check call", "check fold"):
        t.act.street = "flop"  # "check-raised a 664 flop"
    _deal(t, 0, found.cards, found.texture)
    return True


def _single(t: Telling, found: Cards, target: str) -> bool:
    has_two = t.twice or t.hand.double_board
    if has_two and not t.run and not _is_open(t, target) and not t.corrects:
        t.run = 1
    if _FIRST_CARD[target] in t.guessed and not t.run:
        t.hand.board[_FIRST_CARD[target]] = UNKNOWN
    t.guessed.discard(_FIRST_CARD[target])
    if t.corrects or _is_open(t, target):
        _deal(t, _FIRST_CARD[target], found.cards)
    if has_two and t.after().kind in ("and", "comma") and t.after(2).cards:
        t.promised = target
    return True


def _run_of_cards(t: Telling, found: Cards, target: str) -> bool:
    size, known = len(found.cards), len(t.hand.board)
    if size >= 3:
        if known >= 3 and t.twice and not t.run and sorted(found.ranks) != sorted(card[0] for card in t.hand.board[:size]) and known == 5:
            t.run = 1
        if t.corrects and size == 5 or UNKNOWN in _board(t)[:3]:
            _board(t)[:size] = [card if card[0] == new[0] else UNKNOWN for card, new in zip(_board(t), found.cards, strict=False)]
        start = 0
    elif t.run and not t.hand.double_board:
        start = 5 - size
    elif target == "rest" and size == 2:
        t.run, start = int(t.twice and known == 5), 3
    elif 3 <= len(_board(t)) <= 5 - size and (found.sure or t.act is None):
        start = len(_board(t)) if not t.twice or t.hand.double_board else 5 - size
    else:
        return False
    _deal(t, start, found.cards, found.texture)
    if t.after().kind in ("and", "comma", "value", "blank") and (start + size < 5 or t.twice):
        t.promised = target
    elif start + size == 5 and size != 5 or t.acts:
        t.street = max(t.street, "river" if start + size == 5 else "flop", key=STREETS.index)
    return True


def _next_card(t: Telling, found: Cards) -> bool:
    """A lone card that opens a clause is the next street's: "K72 x b30 c / 9 x x"."""
    known, before = len(t.hand.board), t.before()
    follows_the_board = t.dealt and before.cards and sum(t.dealt) == known
    opens = before.kind in ("stop", "comma", "and", "bracket") or before("verb", "call", "checks around") and found.sure
    is_a_card = found.sure or not t.term.amount or t.after().kind in ("verb", "subject", "bracket", "comma", "position")
    if known not in (3, 4) or not (follows_the_board or opens and is_a_card) or found.cards == (UNKNOWN,):
        return False
    if t.after()("count") or t.after()("verb") and t.term.word in ("one", "two", "three", "four") and t.after().value in ("call", "fold"):
        return False
    _new_street(t)
    _deal(t, known, found.cards)
    t.guessed.add(known)
    return True


def _stated_range(t: Telling, found: Cards) -> bool:
    assert t.mentioned
    if len(found.cards) == 2 and "?" not in found.ranks:
        kind = "" if found.suited is None or len(set(found.ranks)) == 1 else "s" if found.suited else "o"
        more = "+" if t.after().word in ("+", "plus") else ""
        so_far = t.mentioned.stated_range
        t.mentioned.stated_range = (so_far + ("-" if t.term.joined else ",") if so_far else "") + found.ranks + kind + more
    return True


def _held(t: Telling, found: Cards) -> bool:
    before, after = t.before(), t.after()
    is_theirs = t.mentioned and t.mentioned_at == t.at - 1
    if after("result", "holds", "beats", "won", "lost") and not is_theirs and before.word != "'s" and (t.hero_cards or t.has_acted) and not (t.governor.kind in ("hold", "show") or before("link", "with")):
        t.make_subject(t.mention(Who("holder", cards=found)))
        return True
    if not found.sure and not _reads_as_a_holding(t, found):
        return False
    who = _holder(t)
    if who is None:
        return found.sure
    if who.cards is None or t.corrects or (found.sure and not who.cards.sure) or t.governor("show"):
        who.cards, who.corrects = found, t.corrects
        who.shown, who.cards_are_figures = t.governor("show"), t.term.amount is not None and not found.sure
    t.mentioned_at = t.at if who is t.mentioned and not t.governor.kind in ("hold", "show", "verb") else t.mentioned_at
    t.hero_cards |= who.is_hero or who.kind == "unsaid"
    return True


def _one_card_shown(t: Telling, found: Cards) -> bool:
    """ "He shows a king"."""
    who, before = t.subject, t.before()
    is_over = before("show") or t.street == "river" and bool(t.acts) and t.acts[-1].verb in ("call", "check", "checks around", "pay")
    if not (who and t.term.article and is_over and (before.kind in ("hold", "show") or before("link", "with"))):
        return False
    if not who.is_hero and who.kind != "unsaid" and who.cards is None and t.after().word not in _NOT_THE_BOARD:
        who.cards = found._replace(cards=(*found.cards, UNKNOWN), sure=False)
    return True


def _holder(t: Telling) -> Who | None:
    before, last, subject = t.before(), t.mentioned, t.subject
    if last and (before("owner") or before.word == "'s" and t.mentioned_at == t.at - 2):
        return last
    beaten_by = t.governor("result") and before("link", "to", "by") or before("result", "beats")
    if before("link", "vs") or beaten_by:
        villain_speaks = subject and not subject.is_hero and subject.kind not in ("unsaid", "holder")
        return t.mention(Who("hero" if villain_speaks and not t.hero_cards and not beaten_by else "holder" if villain_speaks or beaten_by else "rival"))
    if last and last is not subject and t.mentioned_at >= t.at - 2 and (last.is_hero or t.hero_cards or before("bracket")):
        return last
    if t.act and t.act.who is not subject and t.act.who.kind != "crowd" and (t.hero_cards or before("link", "by")):
        return t.act.who  # "get called by KQ"
    if before("comma") and subject and not subject.is_hero and subject.kind != "unsaid" and not t.hero_cards and t.has_acted:
        return t.unsaid_subject()
    is_governed = t.governor.kind in ("hold", "show", "get") or before("link", "with") or before.kind in ("position", "person", "subject", "bracket", "verb") or t.act
    if t.hero_cards and not (is_governed or t.corrects):
        return None
    return t.current_subject()


def _reads_as_a_holding(t: Telling, found: Cards) -> bool:
    """Whether "99", "aces" or "ten nine" is a hand here."""
    before, after, who = t.before(), t.after(), t.subject
    if after.kind in ("money", "scope", "count") and not after("money", "effective", "stack") or after.word == "left" or t.term.amount and after("money"):
        return False
    if before("link", "in") or (before("link", "for", "of") and t.term.amount) or before("money"):
        return False
    is_heros = who is None or who.is_hero or who.kind == "unsaid"
    is_pair = len(set(found.ranks)) == 1
    if before("link", "vs") or t.governor("result") and before("link", "to", "by", "with") or before("owner") or before.word == "'s" and t.before(2)("person"):
        return not (t.term.word == "pair" and t.street != "preflop")
    if t.term.word in ("pair", "two") and t.street != "preflop" and not t.corrects:
        return False
    if is_heros and t.hero_cards and not t.corrects:
        return False
    if before.kind in ("hold", "show", "get") or before("link", "with"):
        return is_heros or is_pair or not t.term.amount or t.street != "preflop" or before("show") or t.has_acted
    if not t.term.amount:
        return t.street == "preflop" and (is_pair or before.kind in ("verb", "position", "stop", "comma"))
    if t.street != "preflop" or before("link"):
        return False
    if t.act and t.act.size is None and t.act.faced is None:
        sized_later = any(term.amount for term in t.clause_ahead() if not term.cards or not term.cards.sure)
        cards_later = any(term.cards and len(term.cards.cards) == 2 and (term.cards.sure or len(set(term.cards.ranks)) == 1) for term in t.clause_ahead())
        needs_no_size = t.act.verb in ("fold", "muck", "limp", "limp call", "check") or t.governor.word.startswith("defend")
        return not cards_later and (sized_later or needs_no_size or is_pair and found.ranks != "55" and is_heros)
    return is_heros and (is_pair or before("position") or after("position") or after("link", "in") and t.after(2)("position")) and not (t.act and t.act.verb == "call" and t.act.size is None and before("verb"))
