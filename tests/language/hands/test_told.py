"""Whole hands against their labels. told.jsonl is model-written and model-labelled; null is "not told"."""

import json
import re
from pathlib import Path
from textwrap import fill

import pytest

from lyra.language.hands.reader import amend, read_hand
from lyra.language.hands.table import Seated, Table
from lyra.poker.money import to_major

CARD_FIELDS = ("cards", "flop", "board")


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def fields(hand):
    def ranks(cards):
        return "".join(card[0] for card in cards) or None

    hero = hand.hero
    return {
        "hero_involved": hero is not None,
        "position": hero and hero.position,
        "cards": hero and ranks(hero.cards),
        "flop": ranks(hand.board[:3]),
        "board": ranks(hand.board),
        "outcome": hand.outcome,
        "game": hand.game,
        "net": to_major(hand.net),
    }


def read(say, seated=()):
    table = Table(blinds=(100, 300), currency="USD", seated=tuple(map(Seated, seated)))
    first, *later = [say] if isinstance(say, str) else say
    hand = read_hand(first, table)
    for text in later:
        hand = amend(hand, text, table) or hand
    return hand


def score(labelled):
    """The number of fields, those left unknown and those read wrong."""
    total, unknown, wrong = 0, [], []
    for say, seated, labels in labelled:
        found = fields(read(say, seated))
        total += len(labels)
        for field, label in labels.items():
            value = found[field]
            if value != label and not (field in CARD_FIELDS and sorted(value or "") == sorted(label or "")):
                (unknown if value is None else wrong).append((field, label, value, say))
    print(f"\n{total} fields: {len(unknown)} unknown, {len(wrong)} wrong")
    return total, unknown, wrong


def test_hands_in_many_voices():
    told = rows(Path(__file__).parent / "told.jsonl")
    total, unknown, wrong = score((row["say"], row.get("seated", ()), row["hand"]) for row in told)
    assert wrong == []
    assert len(unknown) <= total // 200, unknown


@pytest.mark.parametrize(
    ("retype", "least"),
    [
        (str.upper, 0.99),
        (lambda text: "\r\n".join(fill(line, 70, break_on_hyphens=False) for line in text.split("\n")), 0.99),
        (lambda text: re.sub(r"[.,!?;:]+(?=\s|$)", "", text.lower()).replace("\n", " "), 0.97),
    ],
    ids=["in capitals", "with wrapped lines", "with no punctuation"],
)
def test_the_same_hands_typed_another_way(retype, least):
    told = [row for row in rows(Path(__file__).parent / "told.jsonl") if isinstance(row["say"], str)]
    total, unknown, wrong = score((retype(row["say"]), row.get("seated", ()), row["hand"]) for row in told)
    assert len(unknown) + len(wrong) <= (1 - least) * total
    assert len(wrong) <= total // 50


def test_hands_as_players_wrote_them(shared_data):
    told = [row for row in rows(shared_data / "narrations" / "told-hands.jsonl") if "expect" in row]
    total, unknown, wrong = score((row["say"], (), row["expect"]["hand"]) for row in told)
    assert total > 100
    assert (unknown, wrong) == ([], [])
