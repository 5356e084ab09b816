"""A client written for the first release is still understood, and finds all that it reads."""

import gzip
import json
from base64 import b64decode
from pathlib import Path

import pytest

from tests.release.format_1_facts import FORMAT_1
from tests.release.wire import Wire, api

SCHEMA = Path(__file__).parents[2] / "docs" / "protocol.schema.json"
SENT = [json.loads(line) for line in (FORMAT_1 / "client_messages.jsonl").read_bytes().splitlines()]
NOT_UNDERSTOOD = {"bad_message", "wrong_protocol"}


def released(kind, **secrets):
    """The first of its kind that was sent."""
    return next(each["message"] for each in SENT if kind_of(each) == kind) | secrets


def kind_of(sent):
    message = sent.get("message", {})
    return message.get("do", message.get("type"))


def fields(schema, node, path=""):
    """Every field below `node` with its type, and the tags that lead to it."""
    if "$ref" in node:
        yield from fields(schema, schema["$defs"][node["$ref"].rpartition("/")[2]], path)
    for member in [*node.get("oneOf", ()), *node.get("anyOf", ())]:
        yield from fields(schema, member, path)
    if "type" in node:
        yield f"{path}: {node['type']}"
    if "items" in node:
        yield from fields(schema, node["items"], f"{path}[]")
    properties = node.get("properties", {})
    tags = (properties.get(name, {}).get("const") for name in ("type", "role", "kind", "game"))
    tag = "".join(f"<{each}>" for each in tags if each)
    for name, field in properties.items():
        yield from fields(schema, field, f"{path}{tag}.{name}")


@pytest.mark.parametrize("messages", ["ClientMessage", "ServerMessage"])
def test_every_field_is_still_there_with_its_type(messages):
    then = json.loads(gzip.decompress((FORMAT_1 / "protocol.schema.json.gz").read_bytes()))
    now = json.loads(SCHEMA.read_bytes())
    had, has = ({*fields(schema, schema["$defs"][messages])} for schema in (then, now))
    assert len(had) > 100
    assert sorted(had - has) == []


async def test_every_message_that_its_clients_sent_is_understood(server):
    code = api(server, "rooms", "POST", json={}).json()["code"]
    lone, pair = (each["message"] for each in SENT if kind_of(each) == "join")
    async with (
        Wire(server, code, **released("teach", key=server.key)) as teacher,
        Wire(server, code, **released("watch", screen_token=teacher.welcome["token"])),
        Wire(server, code, **lone) as first,
        Wire(server, code, **pair),
        Wire(server, code, **released("resume", token=first.welcome["token"])) as player,
    ):
        senders = {"teacher": teacher, "player": player}
        assert await player.refusals_of('{"type": "camera"}') == ["bad_message"]
        for sent in SENT:
            if sent["from"] in senders and kind_of(sent) not in ("leave", "remove", "end_lesson"):
                data = (
                    b64decode(sent["base64"]) if "base64" in sent else json.dumps(sent["message"])
                )
                assert not NOT_UNDERSTOOD & {*await senders[sent["from"]].refusals_of(data)}, sent

        await player.send(**released("leave"))
        await teacher.send(**released("remove"))
        await teacher.view(lambda view: not view["seats"])
        await teacher.send(**released("readmit", seat=2))
        view = await teacher.view(lambda view: any(each["readmit_pass"] for each in view["former"]))
        (given,) = filter(None, (each["readmit_pass"] for each in view["former"]))
        async with Wire(server, code, **released("come_back", readmit_pass=given)) as back:
            assert back.welcome["seat"] == 2
            await teacher.send(**released("end_lesson"))
            assert await back.last_refusal() == "lesson_over"
