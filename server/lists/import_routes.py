"""The two steps of an import, for any kind of list. Neither stores anything.

A file is opened as a table. The page then sends that table back with each pick or mended cell,
and is told what it makes.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from game_rules.model import Model
from game_rules.refusal import Refusal
from game_rules.text.catalogue import Phrase
from game_rules.text.folding import tidy
from lab.spreadsheets.sheets import MOST_BYTES, check_size
from lab.spreadsheets.tables import blaming
from server.http.requests import json_response, language_of, read_body, read_bytes
from server.lists.bodies import ImportedRow, ImportResult, ReadTable
from server.lists.kind import Kind
from server.lists.opening import FileOptions, open_table
from server.lists.reading import read_table
from server.other_process import in_other_process

_BYTES_OPENED_IN_PLACE = 200_000
_MOST_TABLE_BYTES = 3 * MOST_BYTES  # JSON quotes each cell.

type Recognise[Item] = Callable[[str, list[Item]], tuple[list[Item], list[Phrase]]]
"""Compares items with those of the kept list that they will replace, and tells what changes."""


class ImportRoutes[Item: Model]:
    def __init__(self, kind: Kind[Item], recognise: Recognise[Item] | None = None) -> None:
        self._kind = kind
        self._recognise = recognise

    def routes(self) -> list[Route]:
        path = f"/imports/{self._kind.id}"
        return [
            Route(f"{path}/open", self.open, methods=["POST"]),
            Route(f"{path}/read", self.read, methods=["POST"]),
        ]

    async def open(self, request: Request) -> Response:
        """Short text is opened sooner than a process can start. More could delay a round."""
        query = request.query_params
        try:
            options = FileOptions.model_validate_json(query.get("options", ""))
        except ValidationError:
            raise Refusal("bad_message") from None
        with blaming(tidy(query.get("file", "")[:100]) or Phrase("import.pasted")):
            length = request.headers.get("content-length", "")
            check_size(int(length) if length.isdecimal() else 0)
            data = await read_bytes(request, MOST_BYTES)
            in_place = len(data) <= _BYTES_OPENED_IN_PLACE and not data.startswith(b"PK")
            run: Any = asyncio.to_thread if in_place else in_other_process
            return json_response(await run(open_table, self._kind, data, options))

    async def read(self, request: Request) -> Response:
        body = await read_body(request, ReadTable, _MOST_TABLE_BYTES)
        return json_response(await asyncio.to_thread(self._read, body, language_of(request)))

    def _read(self, body: ReadTable, language: str) -> ImportResult:
        reading = read_table(self._kind.with_settings(body.settings), body.table, body.picks)
        items, notes = reading.items, self._kind.notes(reading.items)
        if self._recognise and body.replaces:
            items, changes = self._recognise(body.replaces, items)
            notes = changes + notes
        used = iter(items)
        rows = [
            ImportedRow(
                number=number,
                item=(next(used) if state == "used" else item).model_dump(),
                state=state,
                why=why.worded(language) if why else None,
            )
            for number, item, state, why in reading.rows
        ]
        return ImportResult(
            columns=reading.columns,
            rows=rows,
            settings=reading.stated,
            notes=[note.worded(language) for note in notes],
            problem=reading.problem.worded(language) if reading.problem else None,
        )
