"""What a turn yields, in the order that the player should see it."""

from typing import Literal, NamedTuple


class Event(NamedTuple):
    """
    receipt   a committed write
    notice    Lyra's own remark: a file on a villain, a refusal, a backend that is down
    text      a piece of the reply; pieces carry their own spacing, and join with nothing between
    question  what Lyra needs to know; the next message may answer it
    """

    kind: Literal["receipt", "notice", "text", "question"]
    text: str
