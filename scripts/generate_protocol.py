"""Writes the protocol's JSON Schema and the pages' constants. With --check, only compares."""

import json
import sys
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from firmware.radio_link.lines import LONGEST_LINE
from game_rules import limits
from game_rules.games.all_games import GAMES
from game_rules.hands.search import TRACKING
from game_rules.ink import canvas
from game_rules.lesson.roster import TEAM_NAMES
from game_rules.protocol import PING_EVERY_MS, PULSE_EVERY_MS, VERSION, frames, messages
from game_rules.protocol.camera_order import PREVIEW
from lab.spreadsheets.code_pages import ENCODINGS
from server.desk import bodies as desk
from server.http import bodies
from server.lab import bodies as lab
from server.lists import bodies as lists
from server.lists.class_files import PUPILS
from server.lists.prompt_files import PROMPTS
from server.teachers import bodies as teachers

ROOM_BODIES = (
    bodies.OpenRoom,
    bodies.RoomSummary,
    bodies.JoinCheck,
    bodies.ChooseAddress,
    messages.QrLink,
    bodies.Microbits,
)
ROOT = Path(__file__).parent.parent


class Untitled(GenerateJsonSchema):
    """A title on a field would become a TypeScript type of its own."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema() -> dict[str, Any]:
    bodies: list[Any] = [*ROOM_BODIES, *desk.BODIES, *lists.BODIES, *lab.BODIES, *teachers.BODIES]
    parts: dict[str, Any] = {
        "ClientMessage": messages.ClientMessage.__value__,
        "ServerMessage": messages.ServerMessage.__value__,
        "HttpBody": reduce(or_, bodies),
    }
    roots, shared = TypeAdapter.json_schemas(
        [(name, "serialization", TypeAdapter(part)) for name, part in parts.items()],
        schema_generator=Untitled,
    )
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Protocol",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in parts],
        "$defs": shared["$defs"] | {name: root for (name, _), root in roots.items()},
    }


def constants() -> dict[str, Any]:
    return {
        "protocol": VERSION,
        "pulseEveryMs": PULSE_EVERY_MS,
        "pingEveryMs": PING_EVERY_MS,
        "tracking": TRACKING.model_dump(),
        "previewOrder": PREVIEW.model_dump(),
        "handsKind": frames.HANDS_KIND,
        "stampedPointerKind": frames.STAMPED_POINTER_KIND,
        "handsAndWorldKind": frames.HANDS_AND_WORLD_KIND,
        "worldScale": frames.WORLD_SCALE,
        "landmarkScale": frames.LANDMARK_SCALE,
        "pointerScale": frames.POINTER_SCALE,
        "boardWidth": canvas.BOARD_WIDTH,
        "boardHeight": canvas.BOARD_HEIGHT,
        "stepsInAPixel": canvas.STEPS_IN_A_PIXEL,
        "brushWidths": canvas.BRUSH_WIDTHS,
        "eraserFactor": canvas.ERASER_FACTOR,
        "palette": canvas.PALETTE,
        "ops": {op.name.lower(): op.value for op in canvas.Op},
        "teams": [name.lower() for name in TEAM_NAMES],
        "longestMicrobitLine": LONGEST_LINE,
        "nameLength": limits.NAME_LENGTH,
        "encodings": ENCODINGS,
        "listMeanings": {kind.id: kind.meanings for kind in (PUPILS, PROMPTS)},
        "guessLength": limits.GUESS_LENGTH,
        "reasonLength": limits.REASON_LENGTH,
        "adjustmentPoints": limits.ADJUSTMENT_POINTS,
        "roundsInGame": limits.ROUNDS_IN_GAME,
        **{name: value for game in GAMES.values() for name, value in game.page_constants.items()},
    }


def main() -> None:
    outputs = {"docs/protocol.schema.json": schema(), "clients/web/src/constants.json": constants()}
    for name, content in outputs.items():
        text = json.dumps(content, indent=2) + "\n"
        if "--check" not in sys.argv:
            (ROOT / name).write_text(text)
        elif (ROOT / name).read_text() != text:
            sys.exit(f"{name} is out of date; run `python scripts/generate_protocol.py`.")


if __name__ == "__main__":
    main()
