"""Teachers who come, share and go while the server runs."""

import pytest

from benchmarks.local_server import LocalServer
from clients.catalogue import RefusedError
from game_rules.protocol.messages import Teach
from server.log.verify import verify_store
from server.teachers.staff import Staff
from tests.support.command_line import in_process
from tests.support.sockets import next_refusal, until
from tests.support.teachers import Account, key_in
from tests.support.whole_lesson import every_byte


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    with LocalServer(tmp_path_factory.mktemp("school") / "data") as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def teachers(school):
    return lambda *arguments: in_process("teachers", *arguments, "--data-dir", school.folder.path)


@pytest.mark.parametrize("command", ["reset", "remove"])
async def test_a_link_that_ends_takes_its_sockets_and_screen_tokens_with_it(
    school, teachers, lessons, command
):
    name = f"Ms {command}"
    teacher = Account(school, key_in(teachers("add", name).stdout))
    lesson, next_door = await lessons.open(teacher), await lessons.open(school)
    screen, (sam,) = await lesson.enter(lesson.screen_pass), await lesson.join("Sam")
    assert teacher.key.encode() not in every_byte(school.folder)

    assert teachers(command, name).exit_code == 0
    assert [await next_refusal(each) for each in (lesson.teacher, screen)] == ["wrong_key"] * 2
    assert (await teacher.send("GET", "/api/rooms")).status_code == 401
    for greeting in (Teach(key=teacher.key), lesson.screen_pass):
        with pytest.raises(RefusedError):
            await lesson.enter(greeting)
    assert not sam.refusals + next_door.teacher.refusals

    teacher.key = key_in(teachers("reset", name).stdout)
    await lesson.teach()
    await until(lesson.teacher, lambda view: [seat.names for seat in view.seats] == [["Sam"]])


async def test_a_leavers_data_goes_to_the_heir_at_once_or_is_gone_from_every_file(school, lessons):
    owner = Account(school)
    leaver, heir = await owner.add_teacher("Mr Leaver"), await owner.add_teacher("Ms Heir")
    for teacher, pupil in ((leaver, "Ottoline"), (heir, "Benedict")):
        await teacher.save_class("5B", pupil)
        await teacher.save_bank("Rivers", f"{pupil} delta")
    lesson = await lessons.open(leaver)
    (zoe,) = await lesson.join("Zephyrine")

    to_himself = await owner.send(
        "POST", f"/api/teachers/{leaver.id}/leave", json={"heir": leaver.id}
    )
    assert "choose a teacher who is staying" in to_himself.json()["problem"]
    await owner.ask("POST", f"teachers/{leaver.id}/leave", {"heir": heir.id})
    assert await next_refusal(zoe) == "lesson_over"
    assert (await leaver.send("GET", "/api/rooms")).status_code == 401
    assert "Zephyrine" in str(await heir.ask("GET", f"history/{lesson.code}"))
    assert [each["name"] for each in await heir.ask("GET", "lists/classes")] == ["5B", "5B (2)"]
    assert await heir.ask("GET", "banks/Rivers (2)") == ["Ottoline delta"]
    assert [*verify_store(Staff(school.folder).named("Ms Heir").folder.evidence).heads] == [
        lesson.code
    ]

    forget = ("forget", "--data-dir", school.folder.path, "--pupil", "Zephyrine", "--yes")
    assert in_process(*forget, "--teacher", "ms heir").exit_code == 0
    assert b"Zephyrine" not in every_byte(school.folder)
    await owner.ask("POST", f"teachers/{heir.id}/leave", {"heir": None})
    assert not [n for n in (b"Ottoline", b"Benedict", b"Ms Heir") if n in every_byte(school.folder)]


async def test_a_bank_is_shared_as_it_was_until_its_teacher_withdraws_it(school):
    owner = Account(school)
    giver = await owner.add_teacher("Mr Giver")
    await giver.save_bank("Volcanoes", "magma")
    await giver.save_bank("Test", "secret")
    await giver.ask("PUT", "shared/prompts/Volcanoes")
    await giver.ask("DELETE", "lists/banks/Volcanoes")
    await giver.save_bank("Volcanoes", "not for sharing")

    (offer,) = (await owner.ask("GET", "shared/prompts"))["shared"]
    assert (offer["name"], offer["teacher"], offer["mine"]) == ("Volcanoes", "Mr Giver", False)
    assert (await owner.send("DELETE", "/api/shared/prompts/Volcanoes")).is_client_error
    for _ in range(2):
        shelf = await owner.ask("POST", f"shared/prompts/Volcanoes/copy/{giver.id}")
    assert shelf["shareable"] == ["Volcanoes"]

    assert not (await giver.ask("DELETE", "shared/prompts/Volcanoes"))["shared"]
    assert await owner.ask("GET", "banks/Volcanoes") == ["magma"]
