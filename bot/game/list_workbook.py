"""Read the sheets of an .xlsx or .ods file, after checking that they will fit in memory.

calamine builds the whole rectangle between a sheet's outermost cells, and copies out every repeated
cell and shared string. A file of two kilobytes can ask for gigabytes, so it is measured first.
"""

import re
import zlib
from collections import Counter
from datetime import datetime, time
from io import BytesIO
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from bot.game.list_cells import tidy
from bot.game.list_rows import BadList, check_rows
from bot.game.list_upload import Row, Sheet
from bot.game.messages import Plural

MAX_UNPACKED_MB = 10
MAX_CELLS = 500_000
MAX_SHEETS = 25
_MAX_UNPACKED = MAX_UNPACKED_MB << 20
_MAX_CHARACTERS = 3 << 20
_HOLDS_CELLS = re.compile(rb"sheetData|table-cell|[<:]sst[\s>]")
_ADDRESS = re.compile(r"([A-Za-z]{1,3})(\d{1,7})")


def read_workbook(data: bytes) -> tuple[Sheet, ...]:
    """Return the visible sheets that have something in them."""
    try:
        _check_size(data)
        workbook = CalamineWorkbook.from_filelike(BytesIO(data))
        names = [s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        if len(names) > MAX_SHEETS:
            raise BadList(
                Plural(
                    "That workbook has over {count} sheet. Copy the list to a new one.",
                    "That workbook has over {count} sheets. Copy the list to a new one.",
                    MAX_SHEETS,
                )
            )
        sheets = [_sheet(workbook, name) for name in dict.fromkeys(names)]
    except (BadZipFile, CalamineError, EOFError, ValueError, expat.ExpatError, zlib.error):
        raise unreadable() from None
    return tuple(sheet for sheet in sheets if sheet.rows)


def unreadable() -> BadList:
    return BadList(
        "I can't read that file. Save it as text, CSV, .xlsx or .ods, with no password. "
        "From Anki, export the notes as plain text."
    )


def _sheet(workbook: CalamineWorkbook, name: str) -> Sheet:
    values = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    rows = (Row(line, list(map(_text, cells))) for line, cells in enumerate(values, 1))
    found = [row for row in rows if any(row.cells)]
    check_rows(len(found))
    return Sheet(tidy(name), found)


def _text(value: object) -> str:
    """Write a value much as a spreadsheet shows it."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return tidy(str(value))


def _check_size(data: bytes) -> None:
    with ZipFile(BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > _MAX_UNPACKED:
            raise _too_large()
        size = _Size()
        for part in parts:
            is_encrypted, is_xlsb = part.flag_bits & 1, "workbook.bin" in part.filename.lower()
            if is_encrypted or is_xlsb or part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise unreadable()
            # A part that is larger than it claims fails its checksum here.
            with archive.open(part) as file:
                content = file.read(part.file_size + 1)
            if _HOLDS_CELLS.search(content):
                size.add(content)
        size.check_text()


def _too_large() -> BadList:
    return BadList(
        "That workbook is over {most} MB when unpacked. Copy the list to a new one, or save it "
        "as CSV.",
        most=MAX_UNPACKED_MB,
    )


class _Size:
    """Follows the XML of both formats, and adds up the cells and the text that it stands for."""

    def __init__(self) -> None:
        self.earlier_cells = self.height = self.width = 0
        self.row = self.column = 0
        self.rows_repeated = self.copies = 1
        self.characters = 0
        self.shared_lengths: list[int] = []
        self.shared_uses: Counter[int] = Counter()
        self.inside = ""
        self.cell_is_shared = self.in_shared_strings = False

    def add(self, xml: bytes) -> None:
        self.in_shared_strings = False
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._characters
        parser.EntityDeclHandler = self._refuse_entity
        parser.Parse(xml, True)  # noqa: FBT003

    def check_text(self) -> None:
        shared = sum(n * self.shared_uses[index] for index, n in enumerate(self.shared_lengths))
        if self.characters + shared > _MAX_CHARACTERS:
            raise BadList("That workbook has too much text. Copy the list to a new one.")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.inside = tag.rpartition(":")[2]
        values = {name.rpartition(":")[2]: value for name, value in attributes.items()}
        match self.inside:
            case "sheetData" | "table":
                self.earlier_cells += self.height * self.width
                self.height = self.width = self.row = self.column = 0
            case "row" | "table-row":
                self.rows_repeated = _count(values, "number-rows-repeated")
                self.row = _count(values, "r") if "r" in values else self.row + self.rows_repeated
                self.column = 0
            case "c":
                self.cell_is_shared = values.get("t") == "s"
                self._move_to(values.get("r"))
            case "table-cell" | "covered-table-cell":
                columns = _count(values, "number-columns-repeated")
                self.column += columns
                self.copies = columns * self.rows_repeated
                if held := [text for name, text in values.items() if re.search("value|form", name)]:
                    self.characters += self.copies * max(map(len, held))
                    self._fill()
            case "v" | "is" | "f":
                self._fill()
            case "s":
                self.characters += self.copies * _count(values, "c")
            case "sst" if _count(values, "uniqueCount") > MAX_CELLS:
                raise _too_large()
            case "si":
                self.in_shared_strings = True
                self.shared_lengths.append(0)

    def _characters(self, text: str) -> None:
        if self.inside == "v" and self.cell_is_shared and text.strip():
            self.shared_uses[int(text)] += 1
        elif self.in_shared_strings:
            self.shared_lengths[-1] += len(text)
        elif self.inside in ("p", "span", "a", "s") or text.strip():
            self.characters += self.copies * len(text)

    def _move_to(self, address: str | None) -> None:
        if address is None:
            self.column += 1
        elif found := _ADDRESS.fullmatch(address):
            self.row, self.column = int(found[2]), 0
            for letter in found[1].upper():
                self.column = 26 * self.column + ord(letter) - ord("A") + 1
        else:
            raise unreadable()

    def _fill(self) -> None:
        self.height, self.width = max(self.height, self.row, 1), max(self.width, self.column)
        if self.earlier_cells + self.height * self.width > MAX_CELLS:
            raise BadList(
                Plural(
                    "That workbook spreads over more than {count} cell, counting the empty ones "
                    "in between. Copy the list to a new one.",
                    "That workbook spreads over more than {count} cells, counting the empty ones "
                    "in between. Copy the list to a new one.",
                    MAX_CELLS,
                )
            )

    def _refuse_entity(self, *_: object) -> None:
        raise unreadable()


def _count(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, 1)))
