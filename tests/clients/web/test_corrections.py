"""A teacher puts things right, with a class list, from the page that is on the wall."""

import httpx
from playwright.async_api import expect

from game_rules.games.finger_maths.actions import Answer
from game_rules.games.finger_maths.settings import FingerMathsSettings
from game_rules.protocol.commands import Act
from tests.support.browser import PHONE, click, inspect
from tests.support.sockets import read_csv, until


def keep_class(server, name, *pupils):
    headers = {"authorization": f"Bearer {server.key}"}
    body = {"name": name, "rows": [{"name": pupil} for pupil in pupils]}
    httpx.post(
        f"{server.url}/api/lists/classes", json=body, headers=headers, trust_env=False
    ).raise_for_status()


async def test_names_scores_and_classes_are_put_right(lessons, own_server, devices):
    keep_class(own_server, "7B", "Zoe Smith", "Sam Okafor", "Sam Reed")
    keep_class(own_server, "8C", "Sam Hill")
    lesson = await lessons.open(own_server)
    teacher = await devices.teacher(lesson)
    await click(teacher, "Class")
    await teacher.get_by_label("Class list").select_option("7B")
    await until(lesson.teacher, lambda view: view.class_list)

    await lesson.join("Sam R.")
    await click(teacher, "Not Sam Reed: free the name")
    await until(lesson.teacher, lambda view: "Sam Reed" in view.class_list.absent)
    sam = await devices.open(f"{own_server.url}/?room={lesson.code}", PHONE)
    await sam.get_by_role("combobox").select_option("I'm not on the list")
    await sam.get_by_label("Your name").fill("sam")
    await click(sam, "Join")
    await inspect(sam, "join-offer")
    await click(sam, "I'm Sam R.")
    await expect(sam.locator(".seated")).to_be_visible()
    (zoe,) = await lesson.join("Zoe")
    await click(teacher, "Close")
    await expect(teacher.get_by_role("main")).to_contain_text("Zoe")
    for page in (teacher, sam):
        assert not {"Smith", "Reed"} & set((await page.locator("body").inner_text()).split())

    await lesson.begin(FingerMathsSettings(kinds=["show"], rounds=1))
    await until(zoe, lambda view: getattr(view.stage, "problem", None))
    await zoe.send(Act(round=1, action=Answer(number=int(zoe.view.stage.problem.terms[0]))))
    await until(zoe, lambda view: view.stage.mine.points)
    await lesson.control("end_game")
    await expect(teacher.get_by_role("heading", name="Team Green wins!")).to_be_visible()

    await click(teacher, "More")
    await click(teacher, "Correct the scores")
    await teacher.get_by_label("For", exact=False).first.select_option(label="Sam Reed")
    await teacher.get_by_label("Points to add").fill("200")
    await teacher.get_by_label("Reason").first.fill("Kindness")
    await click(teacher, "Adjust a score")
    await expect(sam.get_by_role("heading", name="Your team came first!")).to_be_visible()
    await teacher.reload()
    await click(teacher, "More")
    await click(teacher, "Correct the scores")
    await inspect(teacher, "corrections")
    await click(teacher, "Undo: +200 for Sam Reed")
    await expect(sam.get_by_role("heading", name="Well played!")).to_be_visible()
    await click(teacher, "Close")

    await click(teacher, "Class")
    await teacher.get_by_label("Select Sam Reed").check()
    await click(teacher, "Remove 1")
    await expect(sam.get_by_role("alert")).to_contain_text("taken you out")
    await inspect(teacher, "class-removed")
    await click(teacher, "Put back")
    await until(lesson.teacher, lambda view: not view.former)
    await click(sam, "Carry on as Sam R.")
    await click(sam, "More")
    await expect(sam.get_by_role("link", name="The Lab")).to_be_visible()
    await inspect(sam, "pupil-more")

    await teacher.get_by_label("Class list").select_option("8C")
    await expect(teacher.get_by_text("Waiting for players")).to_be_visible()
    assert lesson.code not in teacher.url
    rows = read_csv(await lesson.log())
    assert {(row["class"], row["points"]) for row in rows if row["player"] == "Sam Reed"} == {
        ("7B", "0")
    }
