"""Refill the tables in docs/speed.md from a run of `lyra bench speed --out DIR`.

Run: python scripts/speed_tables.py DIR/summary.json
"""

import json
import re
import sys
from pathlib import Path

from lyra.bench.report import table
from lyra.bench.speed.report import tabulate

PAGE = Path(__file__).parents[1] / "docs" / "speed.md"


def main(summary: Path) -> None:
    page = PAGE.read_text(encoding="utf-8")
    for suite, rows in json.loads(summary.read_text(encoding="utf-8"))["suites"].items():
        if not (place := re.search(rf"<!-- suite {suite} -->\n((?:\|.*\n)*)", page)):
            sys.exit(f"{PAGE} has no line <!-- suite {suite} -->")
        page = f"{page[: place.start(1)]}{table(*tabulate(rows))}\n{page[place.end(1) :]}"
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
