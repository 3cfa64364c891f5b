import json
from pathlib import Path

import pytest

NIGHTS = sorted((Path(__file__).parents[1] / "companion" / "nights").glob("*.jsonl"))


@pytest.mark.parametrize("transcript", NIGHTS, ids=lambda path: path.stem)
def test_a_whole_night_replays(lyra, home, transcript):
    result = lyra("replay", transcript, "--json")
    assert result.returncode == 0, result.stderr
    assert len([json.loads(line) for line in result.stdout.splitlines()]) == len(
        transcript.read_text().splitlines()
    )
    assert not (home / "lyra.db").exists()


def test_say_prints_the_turn(lyra):
    lyra("say", "sat down 1/3 with 300")
    turn = json.loads(lyra("say", "TAG limped A4o in the SB", "--json").stdout)
    call = {
        "tool": "add_read",
        "args": {"name": "TAG", "note": "limped A4o in the SB"},
        "by": "rules",
        "ok": True,
        "player": "TAG",
    }
    assert (turn["type"], turn["calls"], turn["receipts"]) == (
        "READ",
        [call],
        ["Noted on TAG: limped A4o in the SB."],
    )
    assert (turn["question"], turn["reply"], turn["hand"]) == (None, "", None)


def test_another_process_can_answer_a_question(lyra):
    lyra("say", "sat down 1/3 with 300")
    assert "how much" in lyra("say", "I rebought").stdout
    assert "Stack $500" in lyra("say", "200").stdout


def test_a_message_may_start_with_a_minus(lyra):
    lyra("say", "sat down 1/3 with 300")
    assert "Stack $200" in lyra("say", "-100 tonight").stdout


def test_a_failed_expectation_exits_1_and_shows_the_difference(lyra, tmp_path):
    file = tmp_path / "night.jsonl"
    file.write_text(
        '{"say": "sat down 1/3 with 300", "expect": {"stack": 200, "writes": [], "roster": ["Al"]}}\n'
    )
    result = lyra("replay", file, "--json")
    assert (result.returncode, json.loads(result.stdout)["state"]["stack"]) == (1, 300)
    assert all(f"{key}: expected" in result.stderr for key in ("stack", "writes", "roster"))


def test_a_text_transcript_as_windows_saves_it(lyra, tmp_path):
    file = tmp_path / "night.txt"
    file.write_bytes("\ufeff# Friday\r\n\r\nsat down £1/£2 with £300\r\nI’m at 420\r\n".encode())
    assert lyra("replay", file, "--keep").returncode == 0
    assert "£420" in lyra("say", "where am I at").stdout


def test_an_empty_transcript_does_not_pass(lyra, tmp_path):
    (file := tmp_path / "night.jsonl").write_text("\n")
    result = lyra("replay", file)
    assert (result.returncode, "no messages" in result.stderr) == (2, True)


def test_a_receipt_is_printed_whatever_the_locale(lyra, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    result = lyra("say", "sat down 1/3 with 300")
    assert (result.returncode, result.stdout[0]) == (0, "✓")


@pytest.mark.parametrize(
    "line", ['{"say": "hi", "expect": {"stak": 1}}', '{"say": "hi", "at": "soon"}', "{", '{"say": "/nope"}']
)
def test_a_bad_transcript_is_refused_with_its_line_before_any_of_it_runs(lyra, tmp_path, line):
    file = tmp_path / "night.jsonl"
    file.write_text('{"say": "sat down 1/3 with 300"}\n' + line)
    result = lyra("replay", file, "--keep")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "line 2" in result.stderr


@pytest.mark.parametrize(
    "args", [["say", ""], ["say", "hi", "--backend", "nope"], ["replay", "absent.txt"], ["nope"], ["say"]]
)
def test_bad_input_is_one_line_and_status_2(lyra, args):
    result = lyra(*args)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)


def test_a_key_in_the_environment_sends_nothing(lyra, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    assert lyra("say", "what do you think of limping?").returncode == 0
    assert server.requests == []


def test_escapes_and_markup_stay_text(lyra):
    lyra("say", "/read [bold]Eve\x1b[31m: limps \x1b]0;owned\x07[/bold]")
    shown = lyra("players").stdout + lyra("players", "show", "1").stdout
    assert "[bold]Eve" in shown
    assert "\x1b" not in shown


def test_players_can_be_edited_merged_and_deleted(lyra):
    def listed():
        return {row["label"]: row["reads"] for row in json.loads(lyra("players", "--json").stdout)}

    lyra(input="Mike limped\nMikey shoved\nbald guy bluffed\n")
    assert "fits" in lyra("players", "delete", "mik", "--yes").stderr
    lyra("players", "merge", "Mike", "Mikey")
    lyra("players", "edit", "bald", "--name", "Tom")
    assert listed() == {"Mike": 2, "Tom": 1}
    lyra("players", "edit", "Mike", "--unmerge")
    lyra("players", "delete", "Tom", "--yes")
    assert listed() == {"Mike": 1, "Mikey": 1}
