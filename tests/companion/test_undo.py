import pytest

from tests.night import money, tools


@pytest.fixture
def playing(night):
    night.say("sat down 1/3 with 300", "seat Al and Bo")
    return night


def test_undo_reverses_all_of_one_message_and_deletes_nothing(playing):
    playing.say("Al left and I topped up 100 and Bo limped 72o")
    turn = playing.say("scratch that")
    assert (money(turn), turn["state"]["roster"]) == ((300, 300), ["Al", "Bo"])
    assert playing.rows("select undone from read") == [(1,)]
    turn = playing.say("redo")
    assert (money(turn), turn["state"]["roster"]) == ((400, 400), ["Bo"])


def test_undo_goes_back_message_by_message(playing):
    playing.say("I'm at 400", "where am I at?", "I'm at 500")
    assert [money(playing.say("undo")) for _ in range(4)] == [
        (400, 300),
        (300, 300),
        (300, 300),
        (None, None),
    ]
    assert "nothing to undo" in playing.say("undo")["notices"][0]


def test_undoing_a_cash_out_reopens_the_session(playing):
    state = playing.say("cashed out 500", "scratch that")["state"]
    assert (state["open"], state["stack"], state["roster"]) == (True, 300, ["Al", "Bo"])


@pytest.mark.parametrize(
    ("slip", "correction", "expected"),
    [
        ("rebought 200", "sorry, I meant 100", (400, 400)),
        ("stack 450", "405 not 450", (405, 300)),
        ("up 120", "no wait, 150", (450, 300)),
        ("down 120", "*20", (280, 300)),
        ("topped up to 500", "make that 400", (400, 400)),
    ],
)
def test_a_corrected_figure_replaces_the_wrong_one(playing, slip, correction, expected):
    wrong = money(playing.say(slip))
    assert money(playing.say(correction)) == expected
    assert money(playing.say("undo")) == wrong
    assert money(playing.say("undo")) == (300, 300)


def test_undoing_an_amendment_restores_the_hand(playing):
    playing.say("I raise AhKh in the cutoff, Al calls. Flop K72, I bet, he folds")
    turn = playing.say("scratch that, I was on the button")
    assert (tools(turn), turn["hand"]["hero"]["position"]) == (["amend_hand"], "BTN")
    playing.say("undo")
    assert playing.rows("select position from hand where not undone") == [("CO",)]


def test_scratch_that_after_mere_talk_asks_before_undoing_an_older_fact(playing):
    turn = playing.say("I'm at 400", "might add on 200", "scratch that")
    assert money(turn) == (400, 300)
    assert money(playing.say("yes")) == (300, 300)
