"""Rows in the benchmark's form, written for these tests."""

import json

LABELS = ["check", "fold", "call", "bet 4", "raise 13.0"]


def instruction(seat="BB", holding="Ace of Heart and King of Club", preflop="BTN raise 2.5", streets=()):
    return "\n".join(
        [
            "\nThe small blind is 0.5 chips and the big blind is 1 chips. Everyone started with 100 chips.",
            f"In this hand, your position is {seat}, and your holding is [{holding}].",
            f"Before the flop, {preflop}.",
            *streets,
            "Your optimal action is:",
        ]
    )


def write(path, rows):
    path.write_text(json.dumps([{"instruction": text, "output": label} for text, label in rows]))
    return path


def training(path, copies=8):
    return write(path, [(f"example {at} of {label}", label) for at in range(copies) for label in LABELS])
