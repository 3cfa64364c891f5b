import pytest

from lyra.bench.speed import peer
from lyra.bench.speed.timing import Timing


def test_a_target_is_met_missed_or_absent():
    timings = [
        Timing("", 5, 10),
        Timing("", 11, 10),
        Timing("", 5, peer_ms=9, least_ratio=2),
        Timing("", 5, least_ratio=2),
    ]
    assert [timing.met for timing in timings] == [True, False, False, None]


def test_the_peer_is_timed_only_where_it_gives_the_same_answer():
    pytest.importorskip("pokerfast")
    assert peer.race("", ["AhKh", "TT+"], "Jh7h2c3d4s", 2).peer_ms > 0
    assert peer.race("", ["AcAd", "JJ:0.1,KK"], "Jh7h2h3c9d", 2).peer_ms is None


def test_without_the_peer_lyra_is_timed_alone(monkeypatch):
    monkeypatch.setattr(peer, "peer", lambda: None)
    timing = peer.race("", ["AhKh", "TT+"], "", 2)
    assert (timing.ms > 0, timing.ratio, timing.met) == (True, None, None)


def test_an_unknown_suite_is_refused(lyra):
    done = lyra("bench", "speed", "--suite", "warp")
    assert (done.returncode, "'warp'" in done.stderr) == (2, True)
