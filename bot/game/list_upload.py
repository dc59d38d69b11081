"""What a manager uploads or pastes, before anything has been decided about its meaning."""

from typing import NamedTuple


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(NamedTuple):
    name: str
    rows: list[Row]


class Upload(NamedTuple):
    """It has either text or the sheets of a workbook."""

    text: str = ""
    sheets: tuple[Sheet, ...] = ()
