import json

import pytest

SPOT = ("AhAs,QhQs", "KhKs", "--board", "2c3d7h8s9c", "--pot", 100, "--stack", 100, "--bets", "allin")


def test_equity_as_json(lyra):
    result = json.loads(lyra("equity", "AhKh", "TT+,AQs+,AKo", "--json").stdout)
    assert result["equities"] == pytest.approx([0.45700150206972595, 0.5429984979302741], abs=1e-9)
    assert (result["exact"], result["stderr"]) == (True, 0)


def test_equity_for_people(lyra):
    shown = lyra("equity", "AhKh", "QQ+", "--board", "J72 two hearts", "--pot", 100, "--bet", 50).stdout
    for part in ("averaged over the 9", "needs 25.0%", "after each next card", "QQ+: equity of each hand"):
        assert part in shown
    assert [line[0] for line in shown.splitlines()[-13:]] == list("AKQJT98765432")


def test_solve_as_json(lyra):
    result = json.loads(lyra("solve", *SPOT, "--line", "shove", "--target", 0.1, "--json").stdout)
    assert (result["player"], list(result["combos"])) == ("IP", ["KsKh"])
    assert result["exploitability"] <= 0.001
    assert [action["frequency"] for action in result["actions"]] == pytest.approx([0.5, 0.5], abs=0.01)


def test_solve_for_people(lyra):
    shown = lyra("solve", *SPOT, "--hand", "AsAh").stdout
    assert "Exploitable for" in shown
    assert "A a100" in shown


@pytest.mark.parametrize(
    ("args", "named"),
    [
        (("equity", "AhKh", "TT+,ZZ"), "ZZ"),
        (("equity", "AhKh", "QQ", "--bet", 5), "pot"),
        (("solve", *SPOT, "--line", "check, dance"), "dance"),
        (("solve", *SPOT, "--raises", "0.5"), "percentages"),
    ],
)
def test_bad_input_is_one_line(lyra, args, named):
    done = lyra(*args)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert named in done.stderr
