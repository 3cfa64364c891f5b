from playwright.sync_api import expect

from lyra.poker import equity
from tests.web.harness import off_screen, press

SHOWDOWN = (
    "I open AhKh to 15 on the button, Mike calls in the BB, 300 effective. Flop Kd 7h 2h, he checks, "
    "I bet 20, he calls. Turn 9c, he checks, I bet 50, he calls. River 3s x x, he shows KcJs"
)
OMAHA = (
    "PLO: I have AhKhQdJd on the button, raise to 12, Walt calls. Flop Th 9h 2c he checks I bet 20 he folds"
)
WATCHED = "Dana raised to 15, Priya called. Flop Q84, Dana bet 20, Priya raised to 70, Dana folded"


def names(cards):
    return cards.get_by_role("img").evaluate_all("(all) => all.map((card) => card.ariaLabel)")


def test_a_hand_is_found_and_stepped_through_with_its_equity(site, visit):
    for text in ("sat down 1/3 for 300", SHOWDOWN, WATCHED):
        site.say(text)
    page = visit(site, "/hands")
    expect(page.locator(".row")).to_have_count(2)
    page.get_by_label("Search").fill("AK against Mike")
    expect(page.locator(".row")).to_have_count(1)
    page.locator(".row").click()

    shares = [
        equity(["AhKh", "KcJs"], board).equities[0] for board in ("", "Kd7h2h", "Kd7h2h9c", "Kd7h2h9c3s")
    ]
    expect(page.get_by_label("Equity by street").locator("b")).to_have_text(
        [f"{share:.0%}" for share in shares]
    )
    hero, mike = (page.locator(".seat", has_text=name) for name in ("Hero", "Mike"))
    press(page, "Step forward")
    expect(hero.locator(".bet")).to_have_text("$15")
    press(page, "Next street")
    assert names(page.locator(".board")) == ["K of diamonds", "7 of hearts", "2 of hearts"]
    expect(page.locator(".pot")).to_have_text("Pot $31")
    expect(mike.locator(".equity")).to_have_text(f"{1 - shares[1]:.0%}")
    assert off_screen(page, ".plate, .transport button") == []

    press(page, "1×")
    press(page, "2×")
    press(page, "Play")
    expect(hero).to_contain_text("+$86")
    press(page, "Review")
    expect(page.get_by_role("dialog").locator("p.prose")).to_contain_text("river", timeout=120_000)
    press(page, "Close")
    page.get_by_role("link", name="Back").click()
    expect(page.get_by_label("Search")).to_have_value("AK against Mike")


def test_four_cards_and_a_watched_hand_invent_nothing(site, visit):
    for text in ("sat down 1/3 for 300", OMAHA, WATCHED):
        site.say(text)
    page = visit(site, "/hands/1")
    expect(page.locator(".seat", has_text="Hero").get_by_role("img")).to_have_count(4)
    assert names(page.locator(".seat", has_text="Walt")) == ["unknown card"] * 4
    assert page.locator(".equity").count() == 0

    page.goto(f"{site.url}/#/hands/2")
    expect(page.locator(".top")).to_contain_text("watched")
    press(page, "Flop")
    assert names(page.locator(".board")) == ["Q", "8", "4"]
    assert names(page.locator(".seats")) == ["unknown card"] * 4
    expect(page.locator(".stack")).to_have_text(["–", "–"])
    page.keyboard.press("Shift+ArrowRight")
    expect(page.get_by_label("This hand")).to_contain_text("Priya won")

    page.goto(f"{site.url}/#/hands/3")
    expect(page.get_by_role("alert")).to_contain_text("there is no hand 3")
