import json
import signal
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from itertools import groupby, pairwise
from operator import itemgetter

import pexpect
import pytest
from pokerkit import HandHistory

from lyra.bench.tournament.hands import dealt_in, rebuild
from lyra.bench.tournament.log import RunLog, list_runs
from lyra.bench.tournament.rules import Rules, seat_order
from lyra.errors import LyraError
from tests.bench.tournament.support import events_in, play

MIX = ["random", "caller"] * 5


@pytest.fixture(scope="module")
def freezeouts(tmp_path_factory):
    """Ten seats down to one, twelve times, with stacks short enough for all-in blinds and antes."""
    folder = tmp_path_factory.mktemp("freezeouts")
    return folder, play(folder, MIX, games=12, stack=6, level_hands=1, seed=5, concurrency=3)


def hands_in(folder):
    with RunLog(folder) as log:
        return [events for table in log.tables() for events in log.hands(table)]


def test_blinds_rise_and_antes_come_in():
    blinds = [Rules(("a", "b")).blinds(hand) for hand in (1, 10, 11, 21, 31)]
    assert blinds == [(1, 50, 100, 0), (1, 50, 100, 0), (2, 75, 150, 0), (3, 100, 200, 20), (4, 150, 300, 30)]


def test_going_heads_up_nobody_pays_the_big_blind_twice():
    assert seat_order([1, 2, 3], last_big_blind=1) == [1, 2, 3]
    assert seat_order([1, 2], last_big_blind=2) == [1, 2]  # the button went out, so 2 takes it
    assert seat_order([2, 3], last_big_blind=2) == [3, 2]


def test_each_table_has_an_unbroken_sequence_and_one_winner(freezeouts):
    folder, summary = freezeouts
    for _, events in groupby(events_in(folder), itemgetter("table")):
        first, *_, last = events = list(events)
        assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
        assert (first["type"], last["type"]) == ("table_start", "table_end")
        assert [seat["stack"] for seat in last["standings"]] == [6000] + [0] * 9
        starts = [{s["position"]: s["seat"] for s in e["seats"]} for e in events if e["type"] == "hand_start"]
        assert all(one["BB"] != following["BB"] for one, following in pairwise(starts))
    assert len(summary["tables"]) == 12


def test_two_players_out_on_one_hand_are_placed_by_their_starting_stacks(freezeouts):
    kinds = Counter()
    for events in hands_in(freezeouts[0]):
        began = {seat["seat"]: seat["stack"] for seat in events[0]["seats"]}
        out = [(began[event["seat"]], event["place"]) for event in events if event["type"] == "eliminated"]
        assert len(out) == sum(not seat["stack"] for seat in events[-1]["seats"])
        if out:
            assert out[-1][1] == len(events[-1]["seats"]) - len(out) + 1
        for (stack, place), (bigger, better) in pairwise(out):
            assert (stack < bigger and place > better) or (stack, place) == (bigger, better)
            kinds[stack == bigger] += 1
    assert set(kinds) == {True, False}


def test_the_state_at_any_event_can_be_rebuilt(freezeouts):
    for events in hands_in(freezeouts[0]):
        stacks, pot = {seat["seat"]: seat["stack"] for seat in dealt_in(events[0])}, 0
        for at, event in enumerate(events, 1):
            if "pot" in event:
                stacks[event["seat"]], pot = event["stack"], event["pot"]
            assert sum(stacks.values()) + pot == 6000
            if event["type"] == "action" and not (table := rebuild(events[:at])).over:
                assert (list(table.stacks), table.pot) == (list(stacks.values()), pot)
        ended = [seat["stack"] for seat in events[-1]["seats"]]
        assert list(rebuild(events).settle().stacks) == list(stacks.values()) == ended
        assert sum(seat["ev"] for seat in events[-1]["seats"]) == pytest.approx(0, abs=0.1)


def test_pokerkit_replays_the_hands_to_the_same_stacks(freezeouts):
    folder, _ = freezeouts
    with (folder / "hands.phhs").open("rb") as file:
        histories = list(HandHistory.load_all(file))
    for history, end in zip(histories, events_in(folder, "hand_end"), strict=True):
        *_, state = history
        assert not state.status
        assert state.stacks == history.finishing_stacks == [seat["stack"] for seat in end["seats"]]


def test_the_log_cannot_be_changed(freezeouts):
    db = sqlite3.connect(freezeouts[0] / "run.db")
    for change in ("DELETE FROM events", "UPDATE events SET body = ''"):
        with pytest.raises(sqlite3.IntegrityError, match="immutable"):
            db.execute(change)
    db.close()


def test_a_seed_fixes_the_events_whatever_the_concurrency(tmp_path):
    for name, seed, concurrency in (("a", 1, 1), ("b", 1, 3), ("c", 2, 1)):
        play(
            tmp_path / name,
            ["lyra", "random", "caller"],
            format="duplicate",
            hands=8,
            seed=seed,
            concurrency=concurrency,
        )
    assert events_in(tmp_path / "a") == events_in(tmp_path / "b")
    assert events_in(tmp_path / "a", "deal") != events_in(tmp_path / "c", "deal")


def test_a_killed_run_resumes_to_the_same_events(tmp_path, lyra):
    command = [
        "bench",
        "tournament",
        "--model=random",
        "--model=caller",
        "--format=duplicate",
        "--hands=200",
        "--json",
    ]
    killed = tmp_path / "killed"
    with subprocess.Popen([sys.executable, "-m", "lyra", *command, "--out", killed]) as process:
        while process.poll() is None and not ((killed / "run.db").exists() and len(hands_in(killed)) > 5):
            time.sleep(0.01)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert len(hands_in(killed)) < 400
    resumed = json.loads(lyra(*command, "--out", killed).stdout)
    unbroken = play(tmp_path / "whole", ["random", "caller"], format="duplicate", hands=200)
    assert events_in(killed) == events_in(tmp_path / "whole")
    assert resumed == unbroken


def test_a_table_that_ended_just_before_a_kill_is_not_played_again(tmp_path):
    summary = play(tmp_path, MIX[:3], hands=4)
    (tmp_path / "raw.jsonl").unlink()
    assert play(tmp_path, MIX[:3], hands=4) == summary


def test_a_folder_is_not_reused_for_other_rules(tmp_path):
    play(tmp_path, MIX[:2], hands=1)
    with pytest.raises(LyraError, match="differs in its seed"):
        play(tmp_path, MIX[:2], hands=1, seed=9)


@pytest.mark.parametrize("seats", [1, 11])
def test_a_table_seats_two_to_ten(seats):
    with pytest.raises(LyraError, match=f"2 to 10 seats.*not {seats}"):
        Rules(("caller",) * seats)


def test_a_terminal_shows_the_table_and_the_run_is_listed():
    command = "-m lyra bench tournament --model caller --model caller --format duplicate --hands 100000"
    terminal = pexpect.spawn(
        sys.executable, command.split(), encoding="utf-8", dimensions=(30, 100), timeout=120
    )
    for shown in (r"Table 1 · hand \d+ · blinds 50/100", "Pot 200", "Birch", "hands dealt"):
        terminal.expect(shown)
    terminal.sendintr()
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert terminal.exitstatus == 130
    with RunLog(*list_runs()) as log:
        assert (log.describe()["finished"], log.describe()["models"]) == (False, ["caller", "caller"])
        assert [event["seq"] for event in log.events(after=3, limit=2)] == [4, 5]
