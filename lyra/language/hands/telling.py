"""The state of the grammar as it walks through the terms of a told hand."""

from collections.abc import Iterator

from lyra.language.hands.facts import Act, Fact, Who
from lyra.language.hands.table import Table
from lyra.language.hands.terms import EDGE, Term
from lyra.poker.hand import BOARD_SIZE, STREETS, Hand, Street

_ENDS_A_CLAUSE = ("stop", "comma", "and", "but")


class Telling:
    """Boards and stakes go straight into the hand. What players do and hold is gathered as facts."""

    def __init__(self, terms: list[Term], hand: Hand, table: Table, *, amends: bool = False) -> None:
        self.terms, self.hand, self.table, self.amends = terms, hand, table, amends
        self.at = 0
        self.facts: list[Fact] = []
        self.acts: list[Act] = []
        self.watched = False
        self.hero_cards = bool(hand.hero and hand.hero.cards)
        self.hero_placed = bool(hand.hero and hand.hero.position)
        self.street: Street = max(
            [street for street in STREETS if BOARD_SIZE[street] <= len(hand.board)]
            + [action.street for action in hand.actions],
            key=STREETS.index,
        )
        self.street_told = False
        self.promised: str | None = None  # the street or board whose cards should come next
        self.promised_after = 0  # how many acts had been told by then
        self.guessed: set[int] = set()  # places on the board filled with no street named
        self.run = 0  # which board is being told
        self.twice = bool(hand.other_boards) and not hand.double_board
        self.dealt: tuple[int, int] | None = None  # where the last cards went on the board, and how many
        self.sized: Act | None = None  # the last act to be given a size
        self.subject: Who | None = None
        self.others: list[Who] = []  # who share its verb: "the button and the big blind call"
        self.mentioned: Who | None = None
        self.mentioned_at = -2
        self.has_acted = False  # the subject has had a verb
        self.act: Act | None = None  # the act of this clause
        self.governor: Term = EDGE  # the verb, or word like one, of this clause
        self.corrects = amends
        self.sums_up = False  # the rest of the sentence sums the hand up: "+530 utg AA 3b"

    @property
    def term(self) -> Term:
        return self.terms[self.at]

    def before(self, steps: int = 1) -> Term:
        return self.terms[self.at - steps] if self.at >= steps else EDGE

    def after(self, steps: int = 1) -> Term:
        return self.terms[self.at + steps] if self.at + steps < len(self.terms) else EDGE

    def clause_ahead(self) -> Iterator[Term]:
        """The next few terms, up to the end of the clause or the next subject."""
        for steps in range(1, 9):
            term = self.after(steps)
            if term.kind in _ENDS_A_CLAUSE or term("subject"):
                return
            yield term

    def follows_a_correction(self) -> bool:
        """Whether this term is the 8 of "no wait, it was an 8"."""
        for steps in range(1, 5):
            term = self.before(steps)
            if not (term.kind in ("comma", "stop", "be") or term("link", "which")):
                return term("correct")
        return False

    def mention(self, who: Who) -> Who:
        who.corrects = self.corrects
        self.facts.append(who)
        self.mentioned, self.mentioned_at = who, self.at
        return who

    def make_subject(self, who: Who) -> Who:
        self.end_clause()
        self.subject, self.others, self.has_acted = who, [], False
        return who

    def current_subject(self) -> Who:
        return self.subject or self.unsaid_subject()

    def unsaid_subject(self) -> Who:
        self.subject, self.others = self.mention(Who("unsaid", follows=self.subject)), []
        self.has_acted = False
        return self.subject

    def add(self, act: Act) -> Act:
        act.street_told, act.corrects = self.street_told, self.corrects
        self.facts.append(act)
        self.acts.append(act)
        return act

    def end_clause(self) -> None:
        self.act, self.governor = None, EDGE

    def end_sentence(self) -> None:
        self.end_clause()
        self.subject, self.others, self.has_acted = None, [], False
        self.sums_up = False
        self.corrects = self.amends or self.before()("correct")
