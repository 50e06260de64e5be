"""Workbooks for tests and benchmarks: as openpyxl saves them, or from a sheet's own XML."""

import io
import zipfile

import openpyxl

_SHEET = "xl/worksheets/sheet1.xml"
_LINKS = "xl/_rels/workbook.xml.rels"


def workbook(*sheets, edit=lambda sheet: None):
    """`edit` gets the last sheet."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    edit(sheet)
    book.save(file := io.BytesIO())
    return file.getvalue()


def raw_workbook(rows, *, before="", after="", strings=None):
    source = zipfile.ZipFile(io.BytesIO(workbook([["text"]])))
    parts = {name: source.read(name) for name in source.namelist()}
    space = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    parts[_SHEET] = f"{before}<worksheet {space}><sheetData>{rows}</sheetData>{after}</worksheet>"
    if strings:
        parts["xl/sharedStrings.xml"] = f"<sst {space}>{strings}</sst>"
        kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/sharedStrings"
        entry = f'<Relationship Id="texts" Type="{kind}" Target="sharedStrings.xml"/>'
        parts[_LINKS] = parts[_LINKS].decode().replace("</Rel", f"{entry}</Rel")
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return file.getvalue()


def raw_row(*values):
    text, number = '<c t="inlineStr"><is><t>{}</t></is></c>', "<c><v>{}</v></c>"
    cells = ((text if isinstance(each, str) else number).format(each) for each in values)
    return f"<row>{''.join(cells)}</row>"
