"""Time seeks in the tournament viewer, in Chromium: python -m scripts.viewer_speed

Plays a ten-seat game of over 50,000 events, and drags the slider to 300 random places at each width.
"""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from tests.web.harness import DESK, PHONE, Site, chromium

EVENTS = 50_000
# From the slider's event to a finished layout, and on to the end of the frame that paints it.
SEEKS = """async () => {
  const slider = document.querySelector("input[type=range]");
  const times = [];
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


def main() -> None:
    seats = ["--model=caller"] * 9 + ["--model=random"]
    game = ["bench", "tournament", "--format=duplicate", "--hands=1200", *seats]
    subprocess.run([sys.executable, "-m", "lyra", *game], check=True, stdout=subprocess.DEVNULL)
    with Site() as site, chromium() as browser:
        [run] = site.get("tournaments")
        events = run["tables"][0]["events"]
        assert events >= EVENTS, events
        for device in (PHONE, DESK):
            page = browser.new_page(**device)
            page.goto(f"{site.url}/#token={site.token}")
            start = time.perf_counter()
            page.goto(f"{site.url}/#/tournaments/{run['id']}/1")
            page.wait_for_selector(f"input[max='{events}']")
            loaded = time.perf_counter() - start
            times = sorted(page.evaluate(SEEKS))
            print(
                f"{device['viewport']['width']} px: {events:,} events load in {loaded:.1f} s; a seek takes "
                f"{median(times):.1f} ms (median), {times[-15]:.1f} ms (95%), {times[-1]:.1f} ms (slowest)"
            )
            page.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["LYRA_HOME"]:
        main()
