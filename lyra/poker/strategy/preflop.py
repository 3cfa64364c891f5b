"""Before the flop: the chart for the action so far, fitted to the table."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from lyra.poker.ranges import CLASS_OF, Weights
from lyra.poker.strategy.betting import Spot, Turn
from lyra.poker.strategy.charts import Chart, chart, playability, resize
from lyra.poker.strategy.plan import Plan, legal_size, rising, three_ways
from lyra.poker.strategy.player_types import PlayerType
from lyra.poker.strategy.price import COMMITTING, by_price, commits
from lyra.poker.strategy.seating import Seating

_EARLY = ("EP", "MP", "LJ", "HJ")
_SHOVE_DEPTH, _RESHOVE_DEPTH = 14, 25  # in big blinds
# The raises that the charts expect, by how many there have been, as multiples of the bet before.
_USUAL_RAISE = {1: (2.0, 3.0), 2: (2.8, 6.5), 3: (1.8, 3.3)}
_LIVE_OPEN, _IN_POSITION_4_BET = 4.0, 2.15
_IMPLIED_ODDS = {"pairs": 15, "suited": 18}  # the stack, in calls, that such a hand needs to be worth a flop


class Preflop:
    def __init__(self, seating: Seating, types: Mapping[str, PlayerType], stated: Collection[str]) -> None:
        self.seating, self.types, self.stated = seating, types, stated

    def plan(self, spot: Spot, ranges: Mapping[str, Weights]) -> Plan:
        if commits(spot) or (spot.raises and spot.raises[-1].actor in self.stated):
            return by_price(spot, ranges, self.types[spot.actor].folds, self.seating.chip)
        found = self._chart(spot)
        chip = self.seating.chip if spot.raises or self.seating.live else max(1, self.seating.big_blind // 10)
        to = legal_size(spot, min(found.size * spot.bet, spot.all_in), chip, COMMITTING)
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
        first = spot.raises[0].actor if level else spot.actor
        stage = "early" if self._role(first) in _EARLY else "late"
        return chart(f"all-in.{('open', '3-bet', '4-bet')[level]}.{stage}").raises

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
        """A large open is 3-bet by a smaller multiple, and live players pay off speculative hands."""
        large = max(1.0, spot.bet / self.seating.unit / (2.2 if self.seating.live else 3))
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


def _callers(spot: Spot) -> int:
    """Of the current bet."""
    return sum(turn.move == "call" and turn.spot.bet == spot.bet for turn in spot.earlier)
