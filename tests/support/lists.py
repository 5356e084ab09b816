"""Files for the list readers to read."""

import io

from openpyxl import Workbook

from server.lists.whole_files import read_file


def workbook(**grids):
    book, file = Workbook(), io.BytesIO()
    for title, grid in grids.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title == "hidden" else "visible"
        for row in grid:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def read(kind, content, language="en"):
    data = content.encode() if isinstance(content, str) else content
    return read_file(kind, "list.csv", data, language)


def labels(file):
    return [file.kind.label(item) for item in file.sound_items()]


def marks(file):
    return {row.number: row.why.key for row in file.reading.rows if row.why}
