import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lyra.errors import LyraError
from lyra.poker.boards import read_board, suitings
from lyra.poker.notation import hand_notation
from lyra.poker.ranges import CLASSES, COMBO_NAMES, combo_index, format_range, parse_range, unblocked, without


@pytest.mark.parametrize(
    ("text", "combos"),
    [
        ("AA", 6),
        ("AKs", 4),
        ("AKo", 12),
        ("AK", 16),
        ("AhKh", 1),
        ("random", 1326),
        ("100%", 1326),
        ("Ax", 198),
        ("Axs", 48),
        ("Ah??", 51),
        ("AhK?", 4),
        ("A?A?", 6),
        ("AA:0.1,72o", 12.6),
        ("1%", 12),
        ("0.1%", 6),
    ],
)
def test_sizes(text, combos):
    assert parse_range(text).sum() == pytest.approx(combos)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("TT+", "TT,JJ,QQ,KK,AA"),
        ("TT-77", "77,88,99,TT"),
        ("77 – TT", "77,88,99,TT"),
        ("44-", "22,33,44"),
        ("A5s-A2s", "A2s,A3s,A4s,A5s"),
        ("T9s-76s", "T9s,98s,87s,76s"),
        ("AQo+", "AQo,AKo"),
        ("KJ+", "KJs,KJo,KQs,KQo"),
        ("KA", "AK"),
        ("A?K?", "AK"),
        ("aKS ahkd;qq", "AKs,AhKd,QQ"),
        ("10h9h, A10s, 1010", "Th9h,ATs,TT"),
        ("Ah Kh", "AhKh"),
        ("A♥️K♥️", "AhKh"),
        ("AhKh QsQd", "AhKh,QsQd"),
        ("AA,\r\n KK,", "AA,KK"),
        ("AA: 50%", "AA:0.5"),
        ("[25]AA, KK[/25], QQ", "AA:0.25,KK:0.25,QQ"),
        ("QQ+,KK:0", "QQ,AA"),
        ("AK,AKs", "AK"),
        ("top 2%", "JJ+"),
        ("1%-2%", "QQ,JJ"),
    ],
)
def test_spellings(text, plain):
    assert (parse_range(text) == parse_range(plain)).all()


@pytest.mark.parametrize("share", [5, 15, 25, 60])
def test_a_percentage_is_about_that_share_of_hands(share):
    assert parse_range(f"{share}%").sum() == pytest.approx(13.26 * share, abs=6)


@pytest.mark.parametrize(
    "token",
    [
        "AAs",
        "AKx",
        "A",
        "Ah",
        "ZZ",
        "XX",
        "XxXx",
        "TT-A5s",
        "A5s-K2s",
        "A5s-A2o",
        "AK++",
        "AA:2",
        "AA:-1",
        "AA:nan",
        "AA:",
        "101%",
        "0%",
        "AhAh",
        "AhKh+",
    ],
)
def test_a_bad_token_is_named(token):
    with pytest.raises(LyraError) as error:
        parse_range(f"QQ+,{token},AKs")
    assert token in str(error.value)


@pytest.mark.parametrize("text", ["", " , ", "AA," * 20_000])
def test_empty_and_endless_ranges_are_refused(text):
    with pytest.raises(LyraError):
        parse_range(text)


@given(st.text("AKQT9210shdox?+-:%.,[]/ ", max_size=14))
def test_any_text_is_a_range_or_an_error(text):
    try:
        weights = parse_range(text)
    except LyraError:
        return
    assert 0 <= weights.min() <= weights.max() <= 1


@given(
    st.dictionaries(
        st.sampled_from(CLASSES + COMBO_NAMES[:60]), st.sampled_from([1, 1, 0.5, 0.125]), min_size=1
    )
)
def test_a_formatted_range_reads_back(weighted):
    weights = parse_range(",".join(f"{name}:{weight}" for name, weight in weighted.items()))
    assert (parse_range(format_range(weights)) == weights).all()


def test_formatting_is_short():
    text = "TT+,55-33,A5s-A2s,KQs:0.5,AQo+,7h6h"
    assert format_range(parse_range(text)) == text


def test_card_removal():
    aces = parse_range("AA")
    assert without(aces, ["Ah", "A?"]).sum() == 3
    left = unblocked(aces)
    assert [left[combo_index(hand)] for hand in (["Ah", "As"], ["Ah", "Ks"], ["Kh", "Ks"])] == [1, 3, 6]
    assert np.all(unblocked(parse_range("random")) == 1225)


def test_a_recorded_hand_in_notation():
    told = [
        (["A?", "K?"], True),
        (["Q?", "Q?"], False),
        (["Ah", "K?"], None),
        (["Ah", "K?"], True),
        (["A?", "??"], None),
    ]
    assert [hand_notation(*hand) for hand in told] == ["AKs", "QQ", "AhK?", "AhKh", "Ax"]


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("Kh7h2c", 1),
        ("kh 7H, 2c", 1),
        ("K72", 64),
        ("K?7?2?", 64),
        ("K-7-2 rainbow", 24),
        ("K72r", 24),
        ("K72 two hearts", 9),
        ("K72hh", 9),
        ("K 7 2 with 2 hearts", 9),
        ("K72 two-tone", 36),
        ("K72 monotone", 4),
        ("K72 all spades", 1),
        ("Kh72 rainbow", 6),
        ("K72 rainbow 9d", 24),
        ("K72r 9", 96),
        ("10 9 2 (rainbow)", 24),
        ("KK2", 48),
        ("Kh7h2c??", 1),
    ],
)
def test_suitings_of_a_told_board(text, ways):
    board = read_board(text)
    assert len(suitings(board)) == ways
    assert suitings(read_board(str(board))) == suitings(board)


@pytest.mark.parametrize(
    "text",
    [
        "Kh7h",
        "KhKh2c",
        "Kh7h2c3c4c5c",
        "KK2 monotone",
        "KKKKK",
        "K72 sparkly",
        "rainbow",
        "Kh7h2h rainbow",
        "?h7c2d",
    ],
)
def test_a_bad_board_is_refused(text):
    with pytest.raises(LyraError):
        suitings(read_board(text))
