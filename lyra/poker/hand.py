"""The one hand record, for told, imported and engine-played hands. What is not known is None."""

from typing import Any, Literal, get_args

from pydantic import BaseModel

from lyra.poker.money import to_major

HERO = "hero"

Street = Literal["preflop", "flop", "turn", "river"]
Position = Literal["UTG", "UTG+1", "UTG+2", "EP", "MP", "LJ", "HJ", "CO", "LP", "BTN", "SB", "BB", "STRADDLE"]
Move = Literal["fold", "check", "call", "bet", "raise"]
Outcome = Literal["won", "lost", "folded", "chopped"]

STREETS: tuple[Street, ...] = get_args(Street)
BOARD_SIZE: dict[Street, int] = {"preflop": 0, "flop": 3, "turn": 4, "river": 5}


class Record(BaseModel, defer_build=True):
    """Validators are built on first use, to keep them off the path to the first prompt."""


class Player(Record):
    actor: str  # unique in the hand, and what its actions say: HERO, else a handle, look or position
    name: str | None = None  # a real handle
    descriptor: str | None = None  # a look
    position: Position | None = None
    seat: int | None = None
    stack: int | None = None  # at the start of the hand
    cards: list[str] = []
    suited: bool | None = None
    stated_range: str | None = None  # what the hero put them on, in range notation
    ante: int = 0  # dead money posted
    blind: int | None = None  # a live blind or straddle posted, where the position alone does not say
    net: int | None = None  # as told, or as the imported file states


class Action(Record):
    street: Street
    actor: str
    action: Move
    amount: int | None = None  # the player's total on this street
    all_in: bool = False
    size: str | None = None  # a size told as a share of the pot or in big blinds: "33%", "3bb"


class Hand(Record):
    game: str = "NLH"
    currency: str | None = None
    small_blind: int | None = None
    big_blind: int | None = None
    straddles: list[int | None] = []
    bomb_pot: bool = False
    table_size: int | None = None
    effective_stack: int | None = None
    players: list[Player] = []
    board: list[str] = []
    board_suits: str | None = None  # the flop's suits, told without naming each: "rainbow", "two hearts"
    other_boards: list[list[str]] = []  # whole boards of further runs, or the second board
    double_board: bool = False
    actions: list[Action] = []
    winners: list[str] = []  # actors
    outcome: Outcome | None = None
    computed_net: int | None = None  # the hero's, from the engine's replay
    pot: int | None = None  # the final pot, as told or stated
    rake: int | None = None
    jackpot_drop: int | None = None
    tip: int | None = None
    text: str = ""

    def player(self, actor: str) -> Player | None:
        return next((player for player in self.players if player.actor == actor), None)

    @property
    def hero(self) -> Player | None:
        return self.player(HERO)

    @property
    def villains(self) -> list[Player]:
        return [player for player in self.players if player.actor != HERO]

    @property
    def net(self) -> int | None:
        """The hero's profit. A told net wins over a computed one."""
        hero = self.hero
        return hero.net if hero and hero.net is not None else self.computed_net

    def missing(self) -> list[str]:
        """What a full history would hold and this one does not."""
        return ["effective stack"] if self.effective_stack is None else []

    def public(self, hand_id: int | None = None) -> dict[str, Any]:
        """The hand as users' scripts see it."""
        hero = self.hero
        return {
            "id": hand_id,
            "game": self.game,
            "hero_involved": hero is not None,
            "hero": hero and {"position": hero.position, "cards": hero.cards or None, "suited": hero.suited},
            "board": self.board,
            "actions": [
                {"street": a.street, "actor": a.actor, "action": a.action, "amount": to_major(a.amount)}
                for a in self.actions
            ],
            "outcome": self.outcome,
            "net": to_major(self.net),
            "missing": self.missing(),
        }
