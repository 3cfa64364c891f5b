"""Money facts to calls. "Up 120" and "topped up to 1k" need the running totals, so a Purse keeps them."""

from lyra.companion.capture.plan import Plan, make_request
from lyra.companion.questions import Ask, Request, confirm
from lyra.companion.snapshot import Snapshot
from lyra.language.amounts import Amount
from lyra.language.messages import facts
from lyra.language.messages.perceive import Perception, perceive
from lyra.poker.money import format_money, to_major

_AMOUNT_ARGUMENT = {
    "log_stack": "amount",
    "add_buyin": "amount",
    "end_session": "amount",
    "add_expense": "amount",
    "add_jackpot": "amount",
    "start_session": "buy_in",
}
AboutMoney = facts.Money | facts.Sitting | facts.Apart | facts.Limit | facts.Figure


class Purse:
    def __init__(self, plan: Plan, snapshot: Snapshot, perception: Perception) -> None:
        self.plan, self.snapshot = plan, snapshot
        self.told = perception.all(facts.Money)
        self.alone = len(perception.facts) == 1
        ending = any(fact.kind == "cash_out" for fact in self.told) and not perception.first(facts.Sitting)
        session = self.session = snapshot.session if ending else snapshot.playing
        self.open = session is not None
        self.stack, self.invested = (session.stack, session.invested) if session else (None, None)
        self.big_blind = session.big_blind if session else None
        self.currency = session.currency if session else snapshot.settings.currency
        self.stale = bool(session and session.stack_stale)
        self.busted = self.counted = False
        self.hand_told = next((told.hand for told in perception.all(facts.ToldHand)), None)
        self.opening: Amount | None = None  # the buy-in that this message started the session with
        if perception.first(facts.SecondThought):
            # An undo comes first, and may take back a buy-in or a count.
            undone = [call.tool for call in snapshot.last_write.requests] if snapshot.last_write else []
            self.stale = True
            self.invested = None if {"add_buyin", "start_session"} & set(undone) else self.invested

    def take(self, fact: AboutMoney) -> None:
        match fact:
            case facts.Sitting():
                self._sit(fact)
            case facts.Apart("jackpot", amount, note):
                self.plan.call("add_jackpot", amount=to_major(amount.minor), note=note)
            case facts.Apart():
                self._spend(fact)
            case facts.Figure(amount):
                self._recount(amount)
            case facts.Limit(loss, buy_ins, minutes, clock):
                stop_loss = to_major(self._minor(loss)) if loss else None
                self.plan.call(
                    "update_session",
                    stop_loss=stop_loss,
                    stop_loss_buy_ins=buy_ins,
                    hours=minutes and minutes / 60,
                    stop_at=clock,
                )
            case facts.Money("bust"):
                self.stack, self.stale, self.busted = 0, False, True
            case facts.Money(kind, amount) if kind != "cash_out" and (
                amount is None or amount is not self.opening
            ):
                if kind == "rebuy" and amount and not self.counted and (fact.busted or self._was_stacked()):
                    self.stack, self.busted = 0, True
                self._move(kind, amount)

    def settle(self) -> None:
        """What waits for the whole message: a bust with no rebuy after it, and the cash-out."""
        outs = [fact.amount for fact in self.told if fact.kind == "cash_out"]
        told = next((amount for amount in outs if amount and not amount.sign), None) or next(
            filter(None, outs), None
        )
        if told:
            minor = self._after(told) if told.sign else self._minor(told)
            if minor is None:
                self.plan.wonder(Ask("What did you cash out for?", "amount", Request("end_session", {})))
            else:
                self.plan.call("end_session", amount=to_major(minor), currency=told.currency)
        elif outs and (self.busted or self.counted):
            self.plan.call("end_session", amount=to_major(self.stack))
        elif outs and self.open and (self.session is None or self.session.open):
            self.plan.wonder(Ask("What did you cash out for?", "amount", Request("end_session", {})))
        elif self.busted:
            self.plan.call("log_stack", amount=0)

    def _was_stacked(self) -> bool:
        """A rebuy straight after losing an all-in is a rebuy from nothing."""
        scene = self.snapshot.scene()
        told = self.hand_told or (scene.last_hand if scene.hand_is_fresh else None)
        return bool(
            self.stale and told and told.outcome == "lost" and any(action.all_in for action in told.actions)
        )

    def _spend(self, spent: facts.Apart) -> None:
        amount, tip = spent.amount, spent.kind == "tip" or None
        request = make_request(
            "add_expense", amount=to_major(amount.minor), note=spent.note, tip=tip, currency=amount.currency
        )
        if spent.sure:
            self.plan.requests.append(request)
        else:
            self.plan.wonder(confirm(f"Did you spend {self._money(amount.minor)} on that?", request))

    def _recount(self, amount: Amount) -> None:
        """Straight after a count was taken back, a message's one figure is the right count."""
        minor = self._minor(amount)
        if (
            self.snapshot.just_undone == ["log_stack"]
            and minor
            and not amount.sign
            and self._could_be_stack(minor)
        ):
            self.plan.unlogged = False
            self._count(minor, amount, derived=False)

    def _sit(self, sitting: facts.Sitting) -> None:
        stakes, session = sitting.stakes, self.session
        blinds = stakes and "/".join(f"{to_major(blind)}" for blind in stakes.blinds)
        self.big_blind = stakes.blinds[1] if stakes else self.big_blind
        currency = (stakes and stakes.currency) or (sitting.buy_in and sitting.buy_in.currency) or None
        if session and session.stakes and session.invested is not None:
            elsewhere = sitting.venue and session.venue and sitting.venue.lower() not in session.venue.lower()
            if not (elsewhere and sitting.arriving and stakes):
                if blinds and (blinds != session.stakes or sitting.game not in (None, session.game)):
                    self.plan.call("update_session", stakes=blinds, game=sitting.game)
                return
            self.plan.call("update_session", left_open=True)
            self.plan.wonder(
                Ask(
                    f"What did you cash out for at {session.venue}?",
                    "amount",
                    Request("end_session", {"session_id": session.id}),
                )
            )
            self.stack = self.invested = None
        if not (
            stakes or sitting.buy_in or (sitting.arriving and not session and (sitting.venue or self.alone))
        ):
            return
        buy_in = self._minor(sitting.buy_in) if sitting.buy_in and self.invested is None else None
        self.plan.call(
            "start_session",
            stakes=blinds,
            venue=sitting.venue,
            buy_in=to_major(buy_in),
            game=sitting.game,
            currency=currency,
        )
        self.open, self.opening = True, sitting.buy_in
        if buy_in is not None:
            self.invested, self.stack = buy_in, buy_in if self.stack is None else self.stack

    def _move(self, kind: facts.MoneyKind, amount: Amount | None) -> None:
        if amount is None:
            if not self.opening and not any(
                fact.amount for fact in self.told if fact.kind not in ("count", "net")
            ):
                self.plan.wonder(Ask("For how much?", "amount", Request("add_buyin", {})))
            return
        minor = self._after(amount) if kind == "net" else self._minor(amount)
        if minor is None or (kind == "bare" and (amount.sign or not self._could_be_stack(minor))):
            self._doubt(kind, amount)
        elif kind in ("count", "net", "bare"):
            self._count(minor, amount, derived=kind == "net")
        elif kind == "fill":
            self._fill(minor, amount)
        elif not self.open and kind in ("buy_in", "total"):
            self._sit(facts.Sitting(None, None, None, amount, arriving=True))
        elif (
            kind in ("buy_in", "total")
            and self.invested
            and not self.busted
            and (kind == "total" or minor == self.invested)
        ):
            self._restated(minor)
        else:
            self._buy(minor, amount, first=self.invested is None and kind in ("buy_in", "total"))

    def _count(self, minor: int, amount: Amount, *, derived: bool) -> None:
        repeats = derived and self.counted
        if not repeats:
            self.stack, self.stale, self.busted, self.counted = minor, False, False, True
        if not repeats and not any(fact.kind == "cash_out" for fact in self.told):
            self.plan.call("log_stack", amount=to_major(minor), currency=amount.currency)

    def _buy(self, minor: int, amount: Amount, *, first: bool = False) -> None:
        self.plan.requests.append(
            make_request(
                "add_buyin",
                amount=to_major(minor),
                busted=self.busted or None,
                first=first or None,
                currency=amount.currency,
            )
        )
        self.stack = self.stack if first and self.stack is not None else (self.stack or 0) + minor
        self.invested = (self.invested or 0) + minor
        self.open, self.busted = True, False

    def _fill(self, target: int, amount: Amount) -> None:
        if any(request.tool == "add_buyin" for request in self.plan.requests):
            self._count(target, amount, derived=False)  # "added 200, topped up to 500"
        elif self.stack is None or self.stale or target <= self.stack:
            request = make_request("add_buyin", stack_after=to_major(target))
            self.plan.wonder(Ask(f"How much did you add to get to {self._money(target)}?", "amount", request))
        else:
            self._buy(target - self.stack, amount)

    def _restated(self, total: int) -> None:
        """ "In for 600" may be the total so far, which is already on record."""
        invested = self.invested or 0
        if total > invested:
            text = f"I have you in for {self._money(invested)}. Add {self._money(total - invested)} to make it {self._money(total)}?"
            self.plan.wonder(confirm(text, make_request("add_buyin", amount=to_major(total - invested))))
        elif self.alone:
            text = f"I have you in for {self._money(invested)}. Is this {self._money(total)} on top of that?"
            self.plan.wonder(confirm(text, make_request("add_buyin", amount=to_major(total))))

    def _doubt(self, kind: facts.MoneyKind, amount: Amount) -> None:
        after = self._after(amount) if amount.sign else self._minor(amount)
        if kind == "bare" and after is not None and self.open:
            text = (
                f"Is that {self._money(amount.minor * amount.sign, signed=True)} on the night?"
                if amount.sign
                else f"Is {self._money(after)} your stack?"
            )
            self.plan.wonder(confirm(text, make_request("log_stack", amount=to_major(after))))
        elif self.open:
            self.plan.wonder(Ask("What is your stack now?", "amount", Request("log_stack", {})))
        else:
            self.plan.unlogged = True

    def _could_be_stack(self, minor: int) -> bool:
        """A number alone is the stack, unless it could be a pair, or is out of scale with the game."""
        scale = self.invested or self.stack
        return bool(
            self.open and scale and scale / 20 <= minor <= scale * 8 and minor not in range(2200, 10000, 1100)
        )

    def _minor(self, amount: Amount) -> int | None:
        if amount.unit == "bb":
            return None if self.big_blind is None else round(amount.value * self.big_blind)
        return amount.minor

    def _after(self, result: Amount) -> int | None:
        """The stack that being up or down by this much means."""
        minor = self._minor(result)
        stack = None if minor is None or self.invested is None else self.invested + result.sign * minor
        return stack if stack is None or stack >= 0 else None

    def _money(self, minor: int, *, signed: bool = False) -> str:
        return format_money(minor, self.currency, signed=signed)


def correct_amount(plan: Plan, snapshot: Snapshot, meant: Amount) -> None:
    """ "I meant 405": undo the last message, and make its calls again with the right amount."""
    last = snapshot.last_write
    calls = [call for call in last.requests if call.tool != "undo_last"] if last and last.distance < 3 else []
    moneyed = [call for call in calls if _AMOUNT_ARGUMENT.get(call.tool) in call.args]
    if last is None or len(moneyed) != 1 or meant.unit:
        plan.unlogged = True
        return
    wrong, argument = moneyed[0], _AMOUNT_ARGUMENT[moneyed[0].tool]
    # Where the call's amount was worked out ("up 120"), it moves by as much as the told one did.
    told = [
        fact
        for fact in perceive(last.text).all(facts.Money)
        if fact.amount and (fact.kind in ("net", "fill") or fact.amount.sign)
    ]
    right: float = to_major(meant.minor)
    if told and told[0].amount:
        right = wrong.args[argument] + to_major(
            (meant.minor - told[0].amount.minor) * (told[0].amount.sign or 1)
        )
    plan.requests += [
        Request("undo_last", {}),
        *(Request(c.tool, c.args | {argument: right}) if c is wrong else c for c in calls),
    ]
