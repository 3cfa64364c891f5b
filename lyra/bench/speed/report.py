"""A suite's figures as a table, for the terminal and for docs/speed.md."""

from collections.abc import Mapping, Sequence
from typing import Any

Row = Mapping[str, Any]  # as in summary.json
_TARGETS = {"most_ms": "{:,g} ms", "least_ratio": "{:g}× faster", "most_times": "{:g}×", "most_mb": "{:g} MB"}


def tabulate(rows: Sequence[Row]) -> tuple[list[str], list[tuple[str, ...]]]:
    """Headers and lines. Each store has a column; a header that starts with ">" aligns to the right."""
    named = [[row for row in rows if row["name"] == name] for name in dict.fromkeys(r["name"] for r in rows)]
    stores = dict.fromkeys(row.get("store") for row in rows)
    columns = {"": [same[0]["name"] for same in named]}
    for store in stores:
        columns[f">{store}, ms" if store else ">ms"] = [
            next((_measured(row) for row in same if row.get("store") == store), "") for same in named
        ]
    columns[">OMPEval ms"] = [_figure(row.get("peer_ms")) for row, *_ in named]
    columns[">faster"] = [_figure(row.get("ratio"), "×") for row, *_ in named]
    columns["target"] = [_target(same) for same in named]
    columns["note"] = [row.get("note", "") if len(stores) == 1 else "" for row, *_ in named]
    used = {header: cells for header, cells in columns.items() if any(cells)}
    return list(used), list(zip(*used.values(), strict=True))


def _measured(row: Row) -> str:
    if "mb" in row:
        return _figure(row["mb"], " MB")
    return _figure(row["ms"]) + (f" ({row['times']:.2f}×)" if row["times"] else "")


def _figure(value: float | None, unit: str = "") -> str:
    if value is None:
        return ""
    return (f"{value:,.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")) + unit


def _target(same: Sequence[Row]) -> str:
    if same[0]["met"] is None:
        return ""
    goal = ", ".join(form.format(same[0][key]) for key, form in _TARGETS.items() if same[0].get(key))
    missed = [row for row in same if not row["met"]]
    where = f" on {', '.join(row['store'] for row in missed)}" if len(missed) < len(same) else ""
    return f"{goal}: MISSED{where}" if missed else f"{goal}: met"
