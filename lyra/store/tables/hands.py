"""Hands, who was in them, and what their reviews found."""

from datetime import datetime

from sqlmodel import Field

from lyra.poker.hand import Hand
from lyra.store.tables.base import Fact, Moment


class StoredHand(Fact, table=True):
    __tablename__ = "hand"

    session_id: int | None = Field(default=None, foreign_key="session.id", index=True)
    at: datetime = Field(sa_type=Moment, index=True)
    record: str = ""  # the Hand, as JSON; the columns below repeat what queries need
    hero_involved: bool = False
    net: int | None = None

    def read(self) -> Hand:
        return Hand.model_validate_json(self.record)

    def write(self, hand: Hand) -> None:
        self.record = hand.model_dump_json(exclude_defaults=True)
        self.hero_involved = hand.hero is not None
        self.net = hand.net


class HandVillain(Fact, table=True):
    __tablename__ = "hand_villain"

    hand_id: int = Field(foreign_key="hand.id", index=True)
    villain_id: int = Field(foreign_key="villain.id", index=True)
    actor: str  # what the hand's record calls them


class HandTag(Fact, table=True):
    __tablename__ = "hand_tag"

    hand_id: int = Field(foreign_key="hand.id", index=True)
    tag: str = Field(index=True)
    cost: int | None = None
