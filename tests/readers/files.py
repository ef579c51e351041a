"""The sample roster, and ways to save it."""

import csv
import io
import zipfile
from pathlib import Path

from openpyxl import Workbook

SAMPLE = (Path(__file__).parents[2] / "docs" / "roster.csv").read_text(encoding="utf-8")
TABLE = list(csv.reader(io.StringIO(SAMPLE)))


def as_csv(table, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(table)
    return text.getvalue().encode()


def book(**sheets):
    workbook = Workbook()
    workbook.remove(workbook.active)
    for title, table in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in table:
            sheet.append(row)
    return workbook


def saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def as_xlsx(table):
    return saved(book(Sheet=table))


def patched(data, old, new, member="sheet1.xml"):
    """An xlsx file with some of its XML changed, for what openpyxl will not write."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in source.namelist():
            part = source.read(name)
            if name.endswith(member):
                assert old in part
                part = part.replace(old, new)
            copy.writestr(name, part)
    return file.getvalue()


def with_number_format(code):
    """A roster of one Raider, with a cell in that format."""
    workbook = book(Sheet=[["name", "hd"], ["Raider", 1]])
    workbook.active["B2"].number_format = "CODE"
    return patched(saved(workbook), b'"CODE"', f'"{code}"'.encode(), "styles.xml")
