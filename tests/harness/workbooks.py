"""Small .xlsx and .ods files, written as spreadsheets write them."""

from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = 'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"'
OPEN_DOCUMENT = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)


def zipped(parts):
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def xlsx(**sheets):
    """Each sheet is a list of rows. A cell is text, a number or a truth value."""
    strings = {}

    def cell(address, value):
        if isinstance(value, str):
            return f'<c r="{address}" t="s"><v>{strings.setdefault(value, len(strings))}</v></c>'
        kind = "b" if isinstance(value, bool) else "n"
        return f'<c r="{address}" t="{kind}"><v>{value + 0}</v></c>'

    def row(number, values):
        cells = (cell(f"{chr(65 + n)}{number}", value) for n, value in enumerate(values))
        return f'<row r="{number}">{"".join(cells)}</row>'

    xml = {
        name: "".join(row(number, values) for number, values in enumerate(rows, 1))
        for name, rows in sheets.items()
    }
    return xlsx_of_xml(xml, strings)


def xlsx_of_xml(sheets, strings=()):
    numbered = list(enumerate(sheets, 1))
    names = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="r{n}"/>' for n, name in numbered)
    links = "".join(
        f'<Relationship Id="r{n}" Type="{RELATIONS}/worksheet" Target="worksheets/sheet{n}.xml"/>'
        for n, _ in numbered
    )
    shared = "".join(f"<si><t>{escape(each)}</t></si>" for each in strings)
    parts = {
        "_rels/.rels": f'<Relationships {PACKAGE}><Relationship Id="r1" '
        f'Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{RELATIONS}"><sheets>{names}</sheets>'
        "</workbook>",
        "xl/_rels/workbook.xml.rels": f"<Relationships {PACKAGE}>{links}</Relationships>",
        "xl/sharedStrings.xml": f"<sst {MAIN}>{shared}</sst>",
    }
    for n, name in numbered:
        sheet = f"<worksheet {MAIN}><sheetData>{sheets[name]}</sheetData></worksheet>"
        parts[f"xl/worksheets/sheet{n}.xml"] = sheet
    return zipped(parts)


def ods_cell(text, repeated=1):
    return (
        f'<table:table-cell office:value-type="string" table:number-columns-repeated="{repeated}">'
        f"<text:p>{text}</text:p></table:table-cell>"
    )


def ods_row(cells, repeated=1):
    return f'<table:table-row table:number-rows-repeated="{repeated}">{cells}</table:table-row>'


def ods(rows):
    """LibreOffice pads a formatted sheet with empty cells, out to its last row and column."""
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    filled = (ods_row("".join(ods_cell(escape(each)) for each in row) + padding) for row in rows)
    return ods_of_xml("".join(filled) + ods_row(padding, 1_000_000))


def ods_of_xml(rows):
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {OPEN_DOCUMENT}><office:body>"
            f'<office:spreadsheet><table:table table:name="Words">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )
