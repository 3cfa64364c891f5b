"""Time the web page in Chromium: a receipt until it is in the page, and a seek until it is painted.

Run: python -m scripts.page_speed
"""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from playwright.sync_api import Page

from lyra.bench.statistics import percentile
from tests.web.harness import DESK, PHONE, Site, chromium

# Ten deep stacks that call everything down, for over 50,000 events.
GAME = ["--hands=760", "--stack=10000", "--level-hands=1000", *["--model=caller"] * 10]

SEEKS = """async () => {
  const [slider, times] = [document.querySelector("input[type=range]"), []];
  for (let n = 0; n < 300; n++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    slider.value = n ? 1 + Math.floor(Math.random() * slider.max) : slider.max;
    slider.dispatchEvent(new Event("input"));
    await new Promise((painted) => setTimeout(painted));
    times.push(performance.now() - start);
  }
  return times;
}"""

RECEIPTS = """async () => {
  const [box, chat, times] = [document.querySelector("textarea"), document.querySelector(".turns"), []];
  const shown = () => new Promise((done) => {
    const last = chat.lastChild;
    const watch = new MutationObserver(() => {
      if (chat.lastChild !== last && chat.lastChild.querySelector(".receipt")) done(watch.disconnect());
    });
    watch.observe(chat, { childList: true });
  });
  for (let n = 0; n < 40; n++) {
    await new Promise((rested) => setTimeout(rested, 400));
    const start = performance.now();
    box.value = `stack ${400 + n}`;
    box.form.requestSubmit();
    await shown();
    times.push(performance.now() - start);
  }
  return times;
}"""


def measure(page: Page, script: str) -> str:
    """The wall clock, and the CPU time of the page's main thread, which a busy machine does not stretch."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    times = page.evaluate(script)
    metrics = {metric["name"]: metric["value"] for metric in tools.send("Performance.getMetrics")["metrics"]}
    tools.detach()
    return (
        f"median {median(times):.1f} ms, 95% {percentile(times, 95):.1f} ms, slowest {max(times):.1f} ms; "
        f"mean CPU {1000 * metrics['TaskDuration'] / len(times):.1f} ms"
    )


def main() -> None:
    subprocess.run(
        [sys.executable, "-m", "lyra", "bench", "tournament", *GAME], check=True, capture_output=True
    )
    with Site() as site, chromium() as browser:
        site.say("sat down 1/3 for 300")
        site.say("stack 300")
        [run] = site.get("tournaments")
        events = run["tables"][0]["events"]
        for device in (PHONE, DESK):
            page, width = browser.new_page(**device), device["viewport"]["width"]
            page.goto(f"{site.url}/#token={site.token}")
            page.wait_for_selector(".receipt")
            print(f"{width} px, send to receipt: {measure(page, RECEIPTS)}")
            start = time.perf_counter()
            page.goto(f"{site.url}/#/tournaments/{run['id']}/1")
            page.wait_for_selector(f"input[max='{events}']")
            print(f"{width} px, {events:,} events loaded in {time.perf_counter() - start:.1f} s")
            print(f"{width} px, seek: {measure(page, SEEKS)}")
            page.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(LYRA_HOME=home, LYRA_BACKEND="offline")
        main()
