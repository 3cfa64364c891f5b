"""A villain's file, put together from stored rows. Told hands are no fair sample, so it gives counts, never rates."""

from collections import Counter
from datetime import datetime
from typing import Any

from lyra.companion.wording import clipped, counted, day
from lyra.language.tendencies import habits_in
from lyra.poker.hand import Hand
from lyra.poker.money import format_money, to_major, to_minor
from lyra.poker.strategy.player_types import player_type
from lyra.store import people
from lyra.store.database import Db
from lyra.store.tables import StoredHand, Villain


def profile(db: Db, villain: Villain) -> dict[str, Any]:
    ids = people.family(db, villain)
    reads = people.reads_on(db, ids)
    hands = [(row, row.read(), actor) for row, actor in people.hands_with(db, ids)]
    habits = Counter(habit for read in reads for habit in habits_in(read.note))
    habits.update(habit for _, hand, actor in hands for habit in _habits_in_hand(hand, actor))
    nets: Counter[str] = Counter()
    for row, _, _ in hands:
        if row.net is not None and row.currency:
            nets[row.currency] += row.net
    namesakes = (
        [other for other in people.named(db, villain.name) if other.id != villain.id] if villain.name else []
    )
    return {
        **villain.model_dump(include={"id", "name", "descriptor", "venue"}),
        "label": villain.label,
        "style": villain.style or player_type([read.note for read in reversed(reads)]),
        "aliases": sorted({db.get_one(Villain, other).label for other in ids[1:]} - {villain.label}),
        "last_seen": villain.last_seen.isoformat(timespec="seconds"),
        "tendencies": dict(habits.most_common()),
        "reads": [
            {"id": read.id, "at": read.at.isoformat(timespec="seconds"), "note": read.note} for read in reads
        ],
        "hands": [_hand_row(*hand) for hand in hands],
        "net_against": {currency: to_major(net) for currency, net in nets.items()},
        "namesakes": [
            {"id": other.id, "venue": other.venue, "last_seen": other.last_seen.isoformat(timespec="seconds")}
            for other in namesakes[:3]
        ],
    }


def profile_text(file: dict[str, Any], now: datetime, *, whole: bool = False) -> str:
    """`whole`: every read, with the number that edits it."""
    most = None if whole else 6

    def when(row: dict[str, Any], key: str = "at") -> str:
        return day(datetime.fromisoformat(row[key]), now)

    about = [
        file["descriptor"] if file["name"] else None,
        *(f"also {alias}" for alias in file["aliases"]),
        file["style"],
    ]
    title = file["label"] + (f" ({', '.join(filter(None, about))})" if any(about) else "")
    where = f" at {file['venue']}" if file["venue"] else ""
    lines = [
        f"{title}: {counted(len(file['reads']), 'read')}, {counted(len(file['hands']), 'hand')}. Last seen {when(file, 'last_seen')}{where}."
    ]
    if file["tendencies"]:
        lines.append(
            "Seen: " + ", ".join(f"{habit} ×{count}" for habit, count in file["tendencies"].items()) + "."
        )
    lines += [
        f"· {when(read)}: " + (f"{read['note']} (read {read['id']})" if whole else clipped(read["note"], 160))
        for read in file["reads"][:most]
    ]
    shown = [hand for hand in file["hands"] if hand["showed"]]
    lines += [f"· {when(hand)}: showed {hand['showed']} in hand {hand['id']}" for hand in shown[:most]]
    if nets := [
        format_money(to_minor(net), currency, signed=True) for currency, net in file["net_against"].items()
    ]:
        lines.append(f"Your net in told hands with them: {', '.join(nets)}.")
    lines += [
        f"Another {file['label']} is on file (#{other['id']}), last seen {when(other, 'last_seen')}"
        + (f" at {other['venue']}." if other["venue"] else ".")
        for other in file["namesakes"]
    ]
    return "\n".join(lines)


def _hand_row(row: StoredHand, hand: Hand, actor: str) -> dict[str, Any]:
    player = hand.player(actor)
    return {
        "id": row.id,
        "at": row.at.isoformat(timespec="seconds"),
        "against_hero": row.hero_involved,
        "showed": "".join(player.cards).replace("?", "") if player else "",
        "net": to_major(row.net),
    }


def _habits_in_hand(hand: Hand, actor: str) -> set[str]:
    habits: set[str] = set()
    raises, own = Counter[str](), set[tuple[str, str]]()
    player = hand.player(actor)
    blind = player is not None and player.position in ("SB", "BB", "STRADDLE")
    for action in hand.actions:
        street, move = action.street, action.action
        if action.actor == actor:
            first = not any(past == street for past, _ in own)
            if (
                street == "preflop"
                and move == "call"
                and first
                and not blind
                and (raises[street] or action.amount == hand.big_blind or not hand.gaps)
            ):
                habits.add("cold-calls" if raises[street] else "limps")
            elif street == "preflop" and move == "raise" and raises[street]:
                habits.add("3-bets" if raises[street] == 1 else "4-bets")
            elif move == "raise" and (street, "check") in own:
                habits.add("check-raises")
            habits |= {"shoves"} if action.all_in and move != "call" else set()
            own.add((street, move))
        raises[street] += move == "raise"
    if (
        player
        and len(hand.board) == 5
        and own & {("river", "bet"), ("river", "raise")}
        and _has_nothing(player.cards, hand.board)
    ):
        habits.add("bluffs shown")
    return habits


def _has_nothing(cards: list[str], board: list[str]) -> bool:
    from lyra.poker.holdings import made_hand

    return (
        len(cards) == 2
        and "?" not in "".join(cards + board)
        and made_hand(cards, board).endswith(" high")
        and "," not in made_hand(cards, board)
    )
