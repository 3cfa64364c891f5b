"""The maths of a spot."""

from typing import Annotated

from pydantic import Field
from sqlmodel import col, select

from lyra.companion.tools.registry import Context, Money, Result, tool
from lyra.errors import LyraError
from lyra.poker.hand import Hand, Street
from lyra.store.sessions import open_session
from lyra.store.tables import StoredHand


@tool("lookup")
def analyze_spot(
    context: Context,
    hero: Annotated[str, Field(description="Cards or a range: AhKh, AKo, TT+")] = "",
    villains: Annotated[
        list[str], Field(description='One each: QsQd, "TT+,AQs+", 20%, random, set, top pair')
    ] = [],  # noqa: B006
    board: Annotated[str, Field(description='Jh7h2c, or "K72 rainbow". Never make up a suit')] = "",
    dead: str = "",
    pot: Annotated[
        Money | None, Field(description="Before `bet`; with `to_call` alone, including the bet")
    ] = None,
    bet: Money | None = None,
    bet_share: Annotated[
        float | None, Field(gt=0, le=100, description="The bet as a share of the pot: 0.5")
    ] = None,
    to_call: Money | None = None,
    stack: Annotated[Money | None, Field(description="Effective")] = None,
    street: Street | None = None,
    last_hand: Annotated[bool, Field(description="Take the cards from the last hand logged")] = False,
    hand_id: Annotated[int | None, Field(ge=1, lt=2**63)] = None,
) -> Result:
    """Exact hold'em equity, outs, pot odds and the EV of a call. Use it for every such figure."""
    from lyra.poker.spot import answers
    from lyra.poker.spot.price import price

    session = open_session(context.db)
    currency = session.currency if session else context.settings.currency
    told = price(pot, bet, to_call, stack, bet_share)
    if hand_id or (last_hand and not hero):
        answer = answers.about_hand(_hand(context, hand_id), street, villains, told)
    else:
        answer = answers.about_spot(hero, villains, board, dead, street, told, currency)
    return Result(answer=answer.text, data=answer.data)


def _hand(context: Context, hand_id: int | None) -> Hand:
    query = select(StoredHand).where(~col(StoredHand.undone))
    if hand_id:
        query = query.where(StoredHand.id == hand_id)
    else:
        query = query.where(StoredHand.hero_involved).order_by(
            col(StoredHand.at).desc(), col(StoredHand.id).desc()
        )
    if not (stored := context.db.exec(query.limit(1)).first()):
        raise LyraError(
            f"there is no hand {hand_id}" if hand_id else "no hand is logged yet: tell me the cards"
        )
    return stored.read()
