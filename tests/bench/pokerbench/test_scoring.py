import csv

import pytest

from lyra.bench.pokerbench.scoring import grade, lenient, strict


@pytest.mark.parametrize(
    ("reply", "label", "grades"),
    [
        (" RAISE 13.00 ", "raise 13.0", (True, True)),
        ("raise\t13\n", "raise 13.0", (True, True)),
        ("Fold", "fold", (True, True)),
        ("raise 13.01", "raise 13.0", (False, True)),
        ("raise 130", "raise 13.0", (False, True)),
        ("bet 13", "raise 13.0", (False, False)),
        ("Call.", "call", (False, False)),
    ],
)
def test_grades(reply, label, grades):
    assert grade(strict(reply), strict(label)) == grades


@pytest.mark.parametrize(
    "reply",
    "|Call.|call 3|raise|raise 0|raise 0.0|raise -2|raise 1e2|raise 13.|raise 13 chips|raise to 13|bet 1,000"
    "|bet ٣|bet nan|all in|all-in|I call|check fold|raise13".split("|"),
)
def test_the_strict_parser_refuses(reply):
    assert strict(reply) is None


def test_the_lenient_parser_finds_one_action_but_never_picks_between_two():
    assert lenient("I would **raise to 13 chips**.") == strict("raise 13")
    assert lenient("Call.") == strict("call")
    assert lenient("All-in!").action == "raise"
    assert lenient("call or fold") is None


def test_real_replies_mostly_fail_on_punctuation(shared_data):
    with (shared_data / "pokerbench" / "gpt-4o-preflop-replies.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["Prediction"], strict(row["Ground Truth"])) for row in csv.DictReader(file)]
    assert sum(grade(strict(reply), label)[0] for reply, label in rows) == 8
    assert sum(grade(lenient(reply), label)[0] for reply, label in rows) >= 600
