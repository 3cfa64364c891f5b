"""Sessions, their money, and the player's notes to self. Money is in minor units."""

from datetime import datetime

from sqlmodel import Field

from lyra.store.tables.base import Fact, Moment


class Session(Fact, table=True):
    start: datetime = Field(sa_type=Moment, index=True)
    end: datetime | None = Field(default=None, sa_type=Moment)
    open: bool = Field(default=False, index=True)
    venue: str | None = None
    game: str = "NLH"
    stakes: str | None = None  # as shown: "1/3", "2/5/10"
    small_blind: int | None = None
    big_blind: int | None = None
    currency: str
    tournament: bool = False  # only from an import; kept out of cash-game results
    origin: str | None = None  # how the imported row read, so that it is known again after a correction
    invested: int | None = None  # all buy-ins
    stack: int | None = None  # the last count, plus buy-ins since
    stack_stale: bool = False  # a hand has been told since the count
    cash_out: int | None = None
    net: int | None = None  # set on closing; None where the result is not known
    break_seconds: int = 0
    break_since: datetime | None = Field(default=None, sa_type=Moment)
    break_until: datetime | None = Field(default=None, sa_type=Moment)  # where its end was told
    hero_seat: int | None = None
    gator: bool = False
    stop_loss: int | None = None
    stop_at: datetime | None = Field(default=None, sa_type=Moment)


class Entry(Fact, table=True):
    """One line of the ledger."""

    session_id: int | None = Field(default=None, foreign_key="session.id", index=True)
    at: datetime = Field(sa_type=Moment)
    # buyin, stack, cashout; and apart from winnings: expense, tip, jackpot, deposit, withdrawal
    kind: str = Field(index=True)
    amount: int
    currency: str
    note: str | None = None


class Note(Fact, table=True):
    session_id: int | None = Field(default=None, foreign_key="session.id", index=True)
    hand_id: int | None = Field(default=None, foreign_key="hand.id")
    at: datetime = Field(sa_type=Moment)
    kind: str = Field(index=True)  # note, scar, confidence, reset
    text: str
    verdict: str | None = None  # of a scar: punt, cooler or standard
