"""The tournament viewer, on the log of a real game that is written again while the page watches."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import combinations

import pytest
from playwright.sync_api import expect

from lyra.bench.tournament.journal import create_log
from tests.scripted import ScriptedServer
from tests.web.harness import DESK, PHONE, off_screen, press, scrub

REMARK = ("<img src=x onerror=alert(1)> you never have it here. " * 4)[:200].strip()
ANSWER = json.dumps({"action": "call", "amount": 0, "say": REMARK, "to": "", "notes": "<b>They limp.</b>"})


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    models = [f"--model={model}" for model in ["cloud", "caller", "cloud", "cloud", "random"] * 2]
    with ScriptedServer(ANSWER) as server:
        settings = {"LYRA_HOME": str(folder), "LYRA_BASE_URL": server.url, "LYRA_API_KEY": "test"}
        command = [sys.executable, "-m", "lyra", "bench", "tournament", "--hands=6", "--out", folder / "game"]
        subprocess.run([*command, *models], env=os.environ | settings, check=True, capture_output=True)
    return folder / "game"


@pytest.fixture
def events(played):
    return [json.loads(line) for line in (played / "events.jsonl").read_text().splitlines()]


@pytest.fixture
def past(played, home, site):
    shutil.copytree(played, home / "runs" / "game")
    return f"/tournaments/{site.get('tournaments')[0]['id']}"


@pytest.fixture
def write(played, home, events):
    """write(n) brings a live run's log up to event n."""
    folder = home / "runs" / "live"
    folder.mkdir(parents=True)
    shutil.copy(played / "run.json", folder)
    create_log(folder)

    def up_to(seq):
        with closing(sqlite3.connect(folder / "run.db")) as db, db:
            rows = [(event["seq"], json.dumps(event)) for event in events[:seq]]
            db.executemany("INSERT OR IGNORE INTO events VALUES (1, ?, ?)", rows)

    return up_to


def of_type(events, kind):
    return [event for event in events if event["type"] == kind]


def expect_stacks(page, hand_end):
    for seat in hand_end["seats"]:
        expect(page.locator(".stack").nth(seat["seat"] - 1)).to_have_text(
            f"{seat['stack']:,}" if seat["stack"] else "Out"
        )


def test_live_then_scrub_back_then_live(site, visit, events, write):
    ends = of_type(events, "hand_end")
    write(ends[1]["seq"])
    page = visit(site, f"/tournaments/{site.get('tournaments')[0]['id']}/1")
    position, live = page.get_by_label("Position"), page.get_by_role("button", name="Jump to live")
    expect(position).to_have_value(str(ends[1]["seq"]))
    write(ends[1]["seq"] + 3)
    expect(position).to_have_value(str(ends[1]["seq"] + 3))
    expect(live).to_have_attribute("aria-pressed", "true")

    scrub(page, ends[0]["seq"])
    site.stop()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    write(ends[2]["seq"])
    site.start()
    expect(position).to_have_attribute("max", str(ends[2]["seq"]))
    expect(position).to_have_value(str(ends[0]["seq"]))
    expect(live).to_have_attribute("aria-pressed", "false")
    expect_stacks(page, ends[0])

    live.click()
    expect(page.locator(".top")).to_contain_text("Hand 3")
    expect_stacks(page, ends[2])
    write(len(events))
    expect(live).to_be_hidden()
    press(page, "Previous hand")
    expect(position).not_to_have_value(str(len(events)))


def test_duplicates_and_gaps_do_no_harm(site, visit, events, past):
    page = visit(site)
    asked = []

    def unreliable(socket):
        asked.append(int(socket.url.rpartition("=")[2]))
        for batch in [events[:20], events[5:15], events[40:60]] if len(asked) == 1 else [events[10:][::-1]]:
            socket.send(json.dumps({"events": batch}))

    page.route_web_socket("**/events?*", unreliable)
    page.goto(f"{site.url}/#{past}/1")
    page.reload()
    expect(page.get_by_label("Position")).to_have_attribute("max", str(len(events)))
    assert asked[:2] == [0, 20]
    for end in of_type(events, "hand_end"):
        scrub(page, end["seq"])
        expect_stacks(page, end)


def test_after_any_event_the_table_holds_every_chip(site, visit, events):
    totals = visit(site).evaluate(
        """async (list) => {
          const { handSoFar, tableAfter } = await import("/replay/table-state.js");
          const events = new Map(list.map((event) => [event.seq, event]));
          return list.map(({ seq }) => tableAfter(handSoFar(events, seq)))
            .map(({ seats, pot }) => seats.reduce((sum, { stack }) => sum + stack, pot));
        }""",
        events,
    )
    assert totals == [100_000] * len(events)


def test_talk_takes_the_place_of_the_cards_for_its_time(site, visit, events, past):
    page = visit(site, f"{past}/1")
    expect(page.get_by_label("Position")).to_have_attribute("max", str(len(events)))
    talk = of_type(events, "talk")[0]
    seat = page.locator(".seat").nth(talk["seat"] - 1)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    scrub(page, talk["seq"])
    page.clock.run_for(7900)
    assert (seat.locator("q").text_content(), page.locator("img").count(), seat.locator(".card").count()) == (
        REMARK,
        0,
        0,
    )
    page.clock.run_for(200)
    assert (seat.locator("q").count(), seat.locator(".card").count()) == (0, 2)
    assert page.evaluate("import('/replay/tournament.js').then(({ talkTime }) => talkTime('Hi'))") == 3050


def test_a_decision_opens_its_prompt_reply_and_notes(site, visit, events, past):
    page = visit(site, f"{past}/1")
    expect(page.get_by_label("Position")).to_have_attribute("max", str(len(events)))
    scrub(page, [action for action in of_type(events, "action") if action["calls"]][-1]["seq"])
    page.get_by_role("button", name="Why").last.click()
    expect(page.locator("dialog pre")).to_contain_text([ANSWER, "<b>They limp.</b>", "Dealt to"])


@pytest.mark.parametrize("device", [PHONE, DESK], ids=["390", "1440"])
def test_ten_seats_and_their_talk_fit_the_screen(site, visit, events, past, device):
    page = visit(site, f"{past}/1", device=device)
    expect(page.get_by_label("Position")).to_have_attribute("max", str(len(events)))
    scrub(page, of_type(events, "deal")[9]["seq"])
    boxes = page.locator(".seat, .board").evaluate_all(
        "(all) => all.map((node) => node.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) == 11
    for a, b in combinations(boxes, 2):
        assert (
            a["right"] <= b["left"]
            or b["right"] <= a["left"]
            or a["bottom"] <= b["top"]
            or b["bottom"] <= a["top"]
        )
    for talk in {talk["seat"]: talk for talk in of_type(events, "talk")}.values():
        scrub(page, talk["seq"])
        assert off_screen(page, ".plate, .bubble") == []


def test_leaderboards_and_reports_plot_their_intervals(site, visit, past, played, home):
    (home / "runs" / "broken").mkdir()
    for name in ("summary.json", "run.db"):
        (home / "runs" / "broken" / name).write_text("not what it should be")
    headlines = json.loads((played / "summary.json").read_text())["headlines"]
    page = visit(site, "/models")
    expect(page.locator(".interval .dot")).to_have_count(3)
    expect(page.locator(".row")).to_have_count(2)
    page.locator(".row").last.click()
    expect(page.locator(".report table").first).to_contain_text("caller")
    expect(page.locator(".interval .title")).to_have_text([headline["model"] for headline in headlines])
    lefts = [dot.bounding_box()["x"] for dot in page.locator(".interval .dot").all()]
    assert sorted(range(3), key=lefts.__getitem__) == sorted(range(3), key=lambda at: headlines[at]["value"])
    assert page.locator(".interval .span").count() == sum(
        headline["low"] is not None for headline in headlines
    )
