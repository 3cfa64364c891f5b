"""Before the flop: the chart for the action so far, or equity and the price once stacks are at stake."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product

import numpy as np

from lyra.poker.equities.preflop import CLASS_LEADERS
from lyra.poker.ranges import CLASS_OF, Weights
from lyra.poker.strategy.betting import Spot, Turn
from lyra.poker.strategy.charts import Chart, chart, equities, playability, resize, share
from lyra.poker.strategy.plan import Plan, legal_size, rising, three_ways
from lyra.poker.strategy.player_types import PlayerType
from lyra.poker.strategy.seating import Seating

_EARLY = ("EP", "MP", "LJ", "HJ")
_SHOVE_DEPTH, _RESHOVE_DEPTH = 14, 25  # in big blinds
_COMMITTING = 0.42  # of the effective stack
# The raises that the charts expect, by how many there have been, as multiples of the bet before.
_USUAL_RAISE = {1: (2.0, 3.0), 2: (2.8, 6.5), 3: (1.8, 3.3)}
_LIVE_OPEN, _IN_POSITION_4_BET = 4.0, 2.15
_IMPLIED_ODDS = {"pairs": 15, "suited": 18}  # the stack, in calls, that such a hand needs to be worth a flop


class Preflop:
    def __init__(self, seating: Seating, types: Mapping[str, PlayerType]) -> None:
        self.seating, self.types = seating, types

    def plan(self, spot: Spot, ranges: Mapping[str, Weights]) -> Plan:
        if spot.raises and (spot.raises[-1].all_in or spot.bet > _COMMITTING * spot.effective):
            return self._by_price(spot, ranges)
        found = self._chart(spot)
        chip = self.seating.chip if spot.raises or self.seating.live else max(1, self.seating.big_blind // 10)
        to = legal_size(spot, min(found.size * spot.bet, spot.all_in), chip, _COMMITTING)
        return three_ways(spot, found.continues[CLASS_OF], found.raises[CLASS_OF], to, "chart")

    def likelihood(self, turn: Turn, ranges: Mapping[str, Weights]) -> Weights:
        """How often each combo takes this turn. Never zero, as people stray from any chart."""
        spot, kind = turn.spot, self.types[turn.actor]
        plan = self.plan(spot, ranges)
        choice, last = plan.matching(turn), plan.choices[-1]
        taken = choice.frequencies if choice else np.ones(1326)
        if turn.aggressive and plan.method == "chart" and turn.amount > 2 * last.amount and turn.all_in:
            taken = resize(self._overshove(spot), kind.raises)[CLASS_OF]
        elif turn.move == "call" and not spot.raises and self._role(turn.actor) not in ("SB", "BB"):
            limps = chart("open.limp").continues
            taken = np.where(limps > 0, limps, resize(limps, kind.plays**0.5))[CLASS_OF]
        elif not turn.aggressive and last.aggressive:
            taken = taken + 0.04 * last.frequencies  # a trap, now and then
        return taken + 0.001 * rising(playability(), 0.5, 0.03)[CLASS_OF]

    def _role(self, actor: str) -> str:
        return self.seating.seats[actor].role

    def _overshove(self, spot: Spot) -> Weights:
        """The hands that go all-in where a much smaller raise was usual."""
        depth, level = spot.effective / self.seating.unit, len(spot.raises)
        if level < 2 and depth <= 2 * (_RESHOVE_DEPTH if level else _SHOVE_DEPTH):
            return resize(self._shove_chart(spot).raises, 0.75)
        if level > 2:
            return self._chart(spot).raises
        return chart("all-in." + ("open", "3-bet", "4-bet")[level]).raises

    def _shove_chart(self, spot: Spot) -> Chart:
        if spot.raises:
            return chart(
                "short.reshove." + ("early" if self._role(spot.raises[0].actor) in _EARLY else "late")
            )
        roles = {"HJ": "middle", "CO": "middle", "BTN": "BTN", "SB": "SB", "BB": "BTN", "heads-up": "SB"}
        band = "tiny" if spot.effective <= 8 * self.seating.unit else "short"
        return chart(f"short.{band}.{roles.get(self._role(spot.actor), 'early')}")

    def _chart(self, spot: Spot) -> Chart:
        """The chart for this spot, fitted to the stacks, the price and the people."""
        depth, level, kind = spot.effective / self.seating.unit, len(spot.raises), self.types[spot.actor]
        if not level and depth <= _SHOVE_DEPTH:
            return self._shove_chart(spot).resized(kind.plays, kind.raises)
        found, width = (
            self._reraised(spot) if level > 1 else self._raised(spot) if level else self._unraised(spot)
        )
        if level == 1 and depth <= _RESHOVE_DEPTH:
            shoves = self._shove_chart(spot).raises
            found = Chart(
                shoves, np.maximum(shoves, found.continues * (self._role(spot.actor) == "BB")), np.inf
            )
        antes = sum(seat.ante for seat in self.seating.seats.values()) / self.seating.unit
        width *= (1 + min(antes, 3) / 1.5) ** (0.4 if level < 2 else 0)
        price = 1.0
        if level:
            width *= self.types[spot.raises[-1].actor].raises ** 0.6
            price = self._price(spot)
        found = found.resized(width * price * kind.plays, width * price**0.5 * kind.raises)
        return self._against_one_raise(spot, found) if level == 1 and depth > _RESHOVE_DEPTH else found

    def _against_one_raise(self, spot: Spot, found: Chart) -> Chart:
        """A large open is 3-bet by a smaller multiple, and live players pay off enough to draw against them."""
        large = max(1.0, spot.bet / self.seating.unit / 3)
        found = replace(found, size=max(3.0, found.size / large**0.6))
        placed = self._role(spot.actor) in ("CO", "BTN", "BB") or _callers(spot)
        for kind, odds in _IMPLIED_ODDS.items() if self.seating.live and placed else ():
            if spot.effective >= odds * spot.to_call:
                found = replace(
                    found, continues=np.maximum(found.continues, chart(f"speculative.{kind}").continues)
                )
        return found

    def _price(self, spot: Spot) -> float:
        """How much narrower to go on against a large raise, or wider against a small one."""
        last = spot.raises[-1]
        low, high = _USUAL_RAISE[min(len(spot.raises), 3)]
        multiple = last.amount / last.spot.bet
        high += _callers(last.spot)
        if len(spot.raises) == 1 and self._role(last.actor) not in ("SB", "BB"):
            high += 0.5 if self.seating.live else -0.5
        blind = len(spot.raises) == 1 and self._role(spot.actor) == "BB"
        return float((np.clip(multiple, low, high) / multiple) ** (1.2 if blind else 0.6))

    def _unraised(self, spot: Spot) -> tuple[Chart, float]:
        role, limpers = self._role(spot.actor), [turn.actor for turn in spot.earlier if turn.move == "call"]
        if not limpers and role != "BB":
            found = chart(f"open.{role}")
            return replace(found, size=_LIVE_OPEN) if self.seating.live else found, 1
        if role == "BB" and [self._role(actor) for actor in limpers] in (["SB"], ["heads-up"]):
            return chart("limped.blind-v-blind"), 1
        found = chart("limped." + (role if role in ("SB", "BB") else "early" if role in _EARLY else "late"))
        return replace(found, size=found.size + max(0, len(limpers) - 1) + 0.5 * self.seating.live), 1

    def _raised(self, spot: Spot) -> tuple[Chart, float]:
        role, opener, callers = self._role(spot.actor), self._role(spot.raises[0].actor), _callers(spot)
        if any(turn.actor == spot.actor for turn in spot.earlier):
            return chart("limped.raised.SB" if role in ("SB", "heads-up") else "limped.raised"), 1
        width = {"EP": 0.75, "MP": 0.88}.get(opener, 1) * 0.85 ** bool(_callers(spot.raises[0].spot))
        seat = role if role in ("BTN", "SB", "BB") else "middle"
        if callers:
            found = chart(
                f"squeeze.{seat}.{'early' if opener in _EARLY or seat not in ('SB', 'BB') else 'late'}"
            )
            width *= 0.88 ** (callers - 1) * (1.2 if opener == "BTN" else 1)
            return replace(found, size=found.size + (callers - 1) / 2), width
        charted = ["LJ", "HJ", "CO", "BTN", "SB", "heads-up"][
            : {"middle": 2, "BTN": 3, "SB": 4, "BB": 6}[seat]
        ]
        against = (
            opener if opener in charted else "LJ" if opener in _EARLY else charted[min(len(charted), 4) - 1]
        )
        return chart(f"facing-open.{seat}.{against}"), width

    def _reraised(self, spot: Spot) -> tuple[Chart, float]:
        raisers = [turn.actor for turn in spot.raises]
        side = "in" if self.seating.in_position(spot.actor, raisers[-1]) else "out"
        stage = "early" if self._role(raisers[0]) in _EARLY else "late"
        entered = any(turn.actor == spot.actor and turn.amount > self.seating.unit for turn in spot.earlier)
        reraised = raisers[-2] == spot.actor
        width = 0.85 ** _callers(spot)
        if len(raisers) > 3:
            return chart("facing-5bet." + ("4-bettor" if reraised else "other")), width
        if len(raisers) == 3:
            stage = stage if raisers[-1] == raisers[0] else "early"
            name = f"{stage}.{side}" if reraised else "sandwiched" if entered else "cold"
            return chart(f"facing-4bet.{name}"), width
        if not reraised:
            found = chart("facing-3bet." + ("caller" if entered else f"cold.{stage}"))
            return replace(found, size=_IN_POSITION_4_BET) if side == "in" else found, width
        seats = {"CO": "CO", "BTN": "BTN", "heads-up": "heads-up", "SB": "SB", "BB": "BTN"}
        seat = seats.get(self._role(spot.actor), "early")
        if seat not in ("early", "CO"):
            seat = "SB" if side == "out" else seat.replace("SB", "BTN")
        return chart(f"facing-3bet.{seat}.{side}"), width * 0.9 ** bool(_callers(spot.raises[-1].spot))

    def _by_price(self, spot: Spot, ranges: Mapping[str, Weights]) -> Plan:
        """Calling commits the stack, so equity decides. Players who have entered may come along."""
        shover = spot.raises[-1].actor
        covers = {each: spot.bets[each] + spot.behind[each] for each in spot.live}
        stake = min(spot.all_in, max(spot.bet, covers[shover]))
        against = {each: ranges[each][CLASS_LEADERS] for each in spot.opponents}
        chance = {each: 1.0 for each in against if spot.bets[each] == spot.bet or not spot.behind[each]}
        shover_equities = equities(against[shover])
        acted = {turn.actor for turn in spot.earlier}
        waiting = [each for each in against if each not in chance]
        for each in [each for each in waiting if each in acted][:3]:
            cost = min(stake, covers[each]) - spot.bets[each]
            price = cost / (spot.pot + cost + spot.to_call)
            calling = against[each] * rising(shover_equities, price + 0.13, 0.02)
            chance[each], against[each] = share(calling) / share(against[each]), calling + 1e-9
        versus = {each: shover_equities if each == shover else equities(against[each]) for each in chance}
        evs = np.zeros(169)
        for comes in product(*([True] if chance[each] == 1 else [True, False] for each in chance)):
            odds = np.prod(
                [chance[each] if come else 1 - chance[each] for each, come in zip(chance, comes, strict=True)]
            )
            callers = [each for each, come in zip(chance, comes, strict=True) if come]
            evs += odds * _showdown(spot, stake, {each: min(stake, covers[each]) for each in callers}, versus)
        cost = stake - spot.bets[spot.actor]
        evs -= cost * (1 + 0.025 * len(set(waiting) - acted))  # anyone yet to act may wake up with a hand
        loose = 0.06 * np.log(1 / self.types[spot.actor].folds)
        continues = rising(evs / (spot.at_stake + cost), -loose, 0.008)
        # With chips left on either side, a hand that goes on puts them in, unless it wants company.
        isolates = continues * (
            0.6 if spot.behind[shover] else 0.6 * (2 * spot.bet > _COMMITTING * spot.effective)
        )
        to = legal_size(spot, spot.all_in, 1, 0)
        return three_ways(spot, continues[CLASS_OF], isolates[CLASS_OF], to, "equity", evs[CLASS_OF])


def _callers(spot: Spot) -> int:
    """Of the current bet."""
    return sum(turn.move == "call" and turn.spot.bet == spot.bet for turn in spot.earlier)


def _showdown(spot: Spot, stake: int, stakes: dict[str, int], versus: Mapping[str, Weights]) -> Weights:
    """What each hand takes back from the main pot and the side pots."""
    totals = spot.bets | stakes | {spot.actor: stake}
    won, floor, dead = np.zeros(169), 0, spot.pot - sum(spot.bets.values())
    for level in sorted({stake, *stakes.values()}):
        layer = dead + sum(min(total, level) - min(total, floor) for total in totals.values())
        # Multiway equity from the heads-up figures: the odds against add up.
        odds = sum((1 / versus[each] - 1 for each in stakes if stakes[each] >= level), np.zeros(169))
        won += layer / (1 + odds)
        floor, dead = level, 0
    return won
