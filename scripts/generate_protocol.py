"""Writes the protocol's JSON Schema and the pages' constants. With --check, only compares."""

import json
import sys
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from game_rules import limits
from game_rules.air_art import ink
from game_rules.protocol import VERSION, api, frames, messages
from game_rules.room.roster import TEAM_NAMES

ROOT = Path(__file__).parent.parent


class Untitled(GenerateJsonSchema):
    """A title on a field would become a TypeScript type of its own."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema() -> dict[str, Any]:
    parts: dict[str, Any] = {
        "ClientMessage": messages.ClientMessage,
        "ServerMessage": messages.ServerMessage,
        "HttpBody": api.OpenRoom | api.RoomSummary | api.JoinCheck | api.ChooseAddress | api.Link,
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
        "handsKind": frames.HANDS_KIND,
        "pointerKind": frames.POINTER_KIND,
        "landmarkScale": frames.LANDMARK_SCALE,
        "pointerScale": frames.POINTER_SCALE,
        "boardWidth": ink.BOARD_WIDTH,
        "boardHeight": ink.BOARD_HEIGHT,
        "stepsInAPixel": ink.STEPS_IN_A_PIXEL,
        "brushWidths": ink.BRUSH_WIDTHS,
        "palette": ink.PALETTE,
        "ops": {op.name.lower(): op.value for op in ink.Op},
        "teams": [name.lower() for name in TEAM_NAMES],
        "nameLength": limits.NAME_LENGTH,
        "guessLength": limits.GUESS_LENGTH,
        "reasonLength": limits.REASON_LENGTH,
        "adjustmentPoints": limits.ADJUSTMENT_POINTS,
        "roundsInGame": limits.ROUNDS_IN_GAME,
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
