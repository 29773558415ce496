"""One table, for the terminal or for Markdown."""

from dataclasses import dataclass

Cell = str | int | None


@dataclass(frozen=True)
class Table:
    title: str
    note: str
    header: list[str]
    rows: list[list[Cell]]
    text_columns: tuple[int, ...] = (0,)  # set flush left

    def text(self) -> str:
        header, *rows = ("  ".join(cells).rstrip() for cells in self._padded())
        rule = "-" * max(map(len, [header, *rows]))
        return "\n".join([self.title, rule, header, *rows, *filter(None, [self.note])]) + "\n"

    def grid(self) -> str:
        """The Markdown table alone."""
        header, *rows = self._cells()
        rule = ["---" if n in self.text_columns else "---:" for n in range(len(header))]
        return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, rule, *rows])

    def markdown(self) -> str:
        return "\n\n".join(filter(None, [f"## {self.title}", self.note, self.grid()])) + "\n"

    def _cells(self) -> list[list[str]]:
        return [self.header, *([_show(cell) for cell in row] for row in self.rows)]

    def _padded(self) -> list[list[str]]:
        lines = self._cells()
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return [
            [
                cell.ljust(width) if n in self.text_columns else cell.rjust(width)
                for n, (cell, width) in enumerate(zip(line, widths, strict=True))
            ]
            for line in lines
        ]


def _show(cell: Cell) -> str:
    return f"{cell:,}" if isinstance(cell, int) else cell or ""
