"""Tables that an example or an integration test measures, and the benchmark does not.

Each is results/tables/NAME.json, with one figure to a line, and reaches a page as the block NAME.
"""

import json
from dataclasses import dataclass

from harness.bench import results
from harness.bench.table import Cell, Table

FOLDER = results.FOLDER / "tables"

Row = dict[str, Cell]  # by the heading of each column


@dataclass(frozen=True)
class _File:
    format: int
    text_columns: int  # the first so many
    rows: list[dict[str, str]]


def names() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.json"))


def save(name: str, rows: list[Row], text_columns: int) -> None:
    shown = [{key: f"{v:,}" if isinstance(v, int) else v for key, v in row.items()} for row in rows]
    content = {"format": results.FORMAT, "text_columns": text_columns, "rows": shown}
    results.write_files(FOLDER, {f"{name}.json": (json.dumps(content, indent=1) + "\n").encode()})
    print(load(name).grid())


def load(name: str) -> Table:
    stored = results.read_versioned(FOLDER / f"{name}.json", _File)
    header = list(stored.rows[0])
    rows: list[list[Cell]] = [[row[key] for key in header] for row in stored.rows]
    return Table(name, "", header, rows, tuple(range(stored.text_columns)))


def differences(name: str, rows: list[Row], tolerance: float) -> list[str]:
    """Where fresh rows differ from the recorded ones: in a text, or in a figure by that share."""
    recorded, found = load(name), []
    for theirs, ours in zip(recorded.rows, rows, strict=True):
        for column, (key, was) in enumerate(zip(recorded.header, theirs, strict=True)):
            if column in recorded.text_columns:
                is_close = was == ours[key]
            else:
                is_close = abs(_number(was) / _number(ours[key]) - 1) <= tolerance
            found += [] if is_close else [f"{name}: {key} of {theirs[0]} is {ours[key]}, not {was}"]
    return found


def _number(cell: Cell) -> float:
    return float(str(cell).replace(",", ""))
