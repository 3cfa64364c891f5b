"""Starting, pausing and ending a session."""

from datetime import datetime, timedelta
from typing import Annotated

from pydantic import Field
from sqlmodel import col, select

from lyra.companion.ledger import Currency, enter, money, need_session, standing, use_currency
from lyra.companion.questions import THIS_CALL, Ask, Request, Unsure, confirm
from lyra.companion.snapshot import LEFT_OPEN, read_state
from lyra.companion.tools.registry import Context, Money, Result, tool
from lyra.companion.wording import clock, listed
from lyra.errors import LyraError
from lyra.language.amounts import read_amount, read_stakes
from lyra.language.tokens import tokenize
from lyra.poker.money import to_major, to_minor
from lyra.store.messages import last_activity, prefer
from lyra.store.results import set_blinds
from lyra.store.sessions import end_break, latest_session, open_session, time_played, tonight
from lyra.store.tables import Entry, Session

Game = Annotated[str, Field(pattern=r"^[A-Za-z0-9 ]{2,12}$")]
Venue = Annotated[str, Field(max_length=80)]


@tool("write")
def start_session(
    context: Context, stakes: str | None = None, buy_in: Money | None = None, venue: Venue | None = None,
    game: Game | None = None, currency: Currency | None = None,
) -> Result:  # fmt: skip
    """The player sat down. Stakes like "1/3"; buy_in is the first buy-in."""
    session = need_session(context)
    if session.stakes and session.invested is not None:
        raise LyraError(f"a {session.stakes} session is already open; cash out first")
    if stakes:
        _set_stakes(session, stakes)
    if venue:
        # As it was spelt before, so that results by venue add up.
        before = context.db.exec(
            select(Session)
            .where(col(Session.venue).collate("NOCASE") == venue, ~col(Session.undone))
            .order_by(col(Session.id).desc())
            .limit(1)
        ).first()
        session.venue = before.venue if before else venue
        if before and not currency and session.invested is session.stack is None:
            session.currency = before.currency
    session.game = game.upper() if game else session.game
    use_currency(context, session, currency)
    if buy_in is not None and session.invested is None:
        session.invested = enter(context, session, "buyin", buy_in)
        session.stack = session.invested if session.stack is None else session.stack
    where = " ".join(filter(None, [session.stakes, session.game, session.venue and f"at {session.venue}"]))
    paid = f", in for {money(session, session.invested)}" if session.invested is not None else ""
    ask = Ask("How much did you buy in for?", "amount", Request("add_buyin", {"first": True}))
    return Result(f"Session started: {where}{paid}.", ask=ask if session.stakes and not paid else None)


@tool("write")
def end_session(
    context: Context, amount: Money, currency: Currency | None = None, session_id: int | None = None
) -> Result:
    """The player cashed out for this amount."""
    db = context.db
    session = db.get(Session, session_id) if session_id else tonight(db, context.now) or need_session(context)
    if session is None or session.undone:
        raise LyraError(f"there is no session {session_id}")
    if session.cash_out is not None:
        _correct_cash_out(context, session, amount, confirmed=session_id is not None)
    if session.open:
        idle = context.now - last_activity(db, session) > LEFT_OPEN
        _close(session, last_activity(db, session) if idle else context.now)
    use_currency(context, session, currency)
    session.stack = session.cash_out = enter(context, session, "cashout", amount)
    session.net = None if session.invested is None else session.cash_out - session.invested
    if not open_session(db):
        prefer(db, "mode", "talk")
    result = (
        ""
        if session.net is None
        else f": {money(session, session.net, signed=True)} on {money(session, session.invested or 0)} in"
    )
    ask = Ask("How much were you in for?", "amount", Request("add_buyin", {"first": True}))
    return Result(
        f"Cashed out {money(session, session.cash_out)}{result}, {clock(time_played(session, context.now))}.",
        data={"session": session.id},
        ask=ask if session.net is None else None,
    )


def _correct_cash_out(context: Context, session: Session, amount: float, *, confirmed: bool) -> None:
    had = money(session, session.cash_out or 0)
    if session.cash_out == to_minor(amount):
        raise LyraError(f"you have already cashed out for {had}")
    if not confirmed:
        text = f"You cashed out for {had}. Change that to {money(session, to_minor(amount))}?"
        raise Unsure(confirm(text, Request(THIS_CALL, {"session_id": session.id})))
    for entry in context.db.exec(
        select(Entry).where(Entry.session_id == session.id, Entry.kind == "cashout")
    ):
        entry.undone = True


@tool("housekeeping")
def update_session(
    context: Context, on_break: bool | None = None, break_minutes: Annotated[int, Field(ge=0, le=1440)] | None = None,
    stakes: str | None = None, game: Game | None = None, venue: Venue | None = None, stop_loss: Money | None = None,
    stop_loss_buy_ins: Annotated[int, Field(ge=1, le=100)] | None = None,
    hours: Annotated[float, Field(gt=0, le=100)] | None = None, stop_at: str | None = None, left_open: bool = False,
) -> Result:  # fmt: skip
    """A break or a return from one, a change of stakes, a stop-loss, or a time limit (hours, or stop_at like "1am")."""
    if left_open:
        return _close_left_open(context)
    session, said = need_session(context, resume=on_break is None), []
    if on_break is not None:
        said.append(
            _take_break(session, context.now, break_minutes) if on_break else _come_back(session, context.now)
        )
    if stakes or game or venue:
        if stakes:
            _set_stakes(session, stakes)
        session.game, session.venue = (game or session.game).upper(), venue or session.venue
        said.append(
            " ".join(
                filter(None, ["Now playing", session.stakes, session.game, venue and f"at {venue}."])
            ).removesuffix(".")
            + "."
        )
    if stop_loss_buy_ins:
        first = context.db.exec(
            select(Entry.amount).where(
                Entry.session_id == session.id, Entry.kind == "buyin", ~col(Entry.undone)
            )
        ).first()
        if first is None:
            raise Unsure(
                Ask("How much is that in money?", "amount", Request("update_session", {}), "stop_loss")
            )
        stop_loss = to_major(first * stop_loss_buy_ins)
    if stop_loss is not None:
        session.stop_loss = to_minor(stop_loss) or None
        said.append(
            f"Stop-loss: {money(session, session.stop_loss)}." if session.stop_loss else "No stop-loss."
        )
    if hours or stop_at:
        session.stop_at = (
            _next_time(stop_at, context.now) if stop_at else _hours_in(session, hours or 0, context.now)
        )
        said.append(f"Time limit: {session.stop_at:%H:%M}.")
    if not said:
        raise LyraError("update_session: nothing to change")
    return Result(" ".join(said))


@tool("lookup")
def session_state(context: Context) -> Result:
    """The stack, buy-ins, net, time played, alligator blood and who is seated."""
    session, state = latest_session(context.db), read_state(context.db, context.now)
    if session is None:
        return Result(
            answer="No session yet. Tell me the stakes and your buy-in when you sit down.", data=state
        )
    parts = [
        ("" if session.open else "Last session: ")
        + standing(session)
        + f", {clock(time_played(session, context.now))} played."
    ]
    parts += ["That count is from before your last hand."] * state["stale"] + ["Alligator blood is on."] * (
        session.gator and session.open
    )
    if session.open and state["roster"] and "who" in context.message.text.lower():
        parts.append(f"Seated: {listed(state['roster'])}.")
    return Result(answer=" ".join(parts), data={key: value for key, value in state.items() if key != "seats"})


def _set_stakes(session: Session, text: str) -> None:
    if not (stakes := read_stakes(tokenize(text), 0)):
        raise LyraError(f"cannot read the stakes {text!r}: write them like 1/3")
    set_blinds(session, stakes.blinds)


def _take_break(session: Session, now: datetime, minutes: int | None) -> str:
    end_break(session, now)
    session.break_since, session.break_until = now, now + timedelta(minutes=minutes) if minutes else None
    return f"Clock paused{f' for {minutes} min' if minutes else ''}."


def _come_back(session: Session, now: datetime) -> str:
    return f"Clock running again, after {clock(end_break(session, now))}."


def _close(session: Session, end: datetime) -> None:
    end_break(session, end)
    session.open, session.end = False, max(end, session.start)


def _close_left_open(context: Context) -> Result:
    if (session := open_session(context.db)) is None:
        raise LyraError("no session is open")
    _close(session, last_activity(context.db, session))
    return Result(f"Closed the session left open, at its last entry ({session.end:%a %H:%M}).")


def _hours_in(session: Session, hours: float, now: datetime) -> datetime:
    limit = session.start + timedelta(hours=hours)
    return limit if limit > now else now + timedelta(hours=hours)


def _next_time(text: str, now: datetime) -> datetime:
    """The next time that the clock shows this. With no am or pm, whichever comes first."""
    from dateutil import parser

    tokens = tokenize(text.replace("midnight", "12am").replace("noon", "12pm"))
    number = read_amount(tokens, 0)
    spelt = " ".join(token.word for token in tokens)
    if number:
        hour, minute = divmod(int(number.value), 100) if number.value > 24 else (int(number.value), 0)
        spelt = f"{hour}:{minute:02} " + " ".join(
            token.word for token in tokens[number.end :] if token.word in ("am", "pm")
        )
    try:
        told = parser.parse(spelt, default=now.replace(minute=0, second=0, microsecond=0))
    except (ValueError, OverflowError):
        raise LyraError(f"cannot read the time {text!r}: write it like 1:30am") from None
    step = timedelta(hours=24 if spelt.endswith(("am", "pm")) or told.hour > 12 else 12)
    return now + (told - now) % step
