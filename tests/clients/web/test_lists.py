"""The teacher's class lists and prompt banks, from a file to a pupil's phone."""

from playwright.async_api import expect

from tests.support.browser import PHONE, click, inspect

MARKUP = "<img src=x onerror=alert(1)>"
REGISTER = "Class 7B\r\n\r\nSurname;First name;Team\r\nAdams;Zoë;Owls\r\nOkafor;Sam;Foxes\r\n"


async def test_a_class_is_imported_and_a_pupil_picks_their_name(lesson, devices):
    teacher = await devices.teacher(lesson)
    await click(teacher, "Class")
    await teacher.get_by_role("link", name="Import or edit class lists").click()
    await click(teacher, "New class")
    file = {"name": "7B.csv", "mimeType": "text/csv", "buffer": REGISTER.encode("cp1252")}
    await teacher.locator("[type=file]").set_input_files(file)
    await expect(teacher.get_by_label("Name, row 1")).to_have_value("Zoë Adams")

    await click(teacher, "Add a pupil")
    await teacher.keyboard.type("zoe adams")
    await click(teacher, "Save")
    await expect(teacher.get_by_text("rows 1 and 3 both read as")).to_be_visible()
    await inspect(teacher, "lists-class")
    await teacher.get_by_label("Name, row 3").fill(MARKUP)
    await click(teacher, "Save")
    row = teacher.get_by_role("listitem").filter(has_text="7B")
    await expect(row).to_contain_text("3 pupils")
    await inspect(teacher, "lists")
    await row.get_by_role("button", name="Use in this lesson").click()
    await click(teacher, "Class")

    pupil = await devices.open(f"{lesson.server.url}/?room={lesson.code}", PHONE)
    await pupil.get_by_role("combobox").select_option("Zoë")
    await click(pupil, "Join")
    await expect(pupil.locator(".seated")).to_contain_text("Blue")
    await expect(
        teacher.get_by_text(f"2 have not joined yet: Sam Okafor, {MARKUP}")
    ).to_be_visible()
    await inspect(teacher, "lists-chooser")

    await teacher.get_by_role("link", name="Import or edit class lists").click()
    await click(teacher, "New class")
    await teacher.get_by_label("Name of the class").fill("8C")
    await teacher.get_by_label("Or paste the list").fill("Vera Holm\nXavi Ruiz")
    await click(teacher, "Save")
    row = teacher.get_by_role("listitem").filter(has_text="8C")
    await expect(row).to_contain_text("2 pupils")
    async with teacher.expect_event("dialog") as asked:
        await row.get_by_role("button", name="Use in this lesson").click()
    assert "new lesson" in (await asked.value).message
    await click(teacher, "Class")
    await expect(teacher.get_by_text("2 have not joined yet: Vera Holm, Xavi Ruiz")).to_be_visible()
    assert lesson.code not in teacher.url


async def test_a_bank_is_pasted_kept_hidden_downloaded_and_deleted(server, devices):
    page = await devices.open(f"{server.url}/lists#key={server.key}")
    await click(page, "New prompt bank")
    await page.get_by_label("Name of the bank").fill("Rivers & seas")
    await page.get_by_label("Or paste the list").fill("delta\tmouth\nweir\tdam")
    await click(page, "Read the pasted list")
    await expect(page.get_by_text("row 1 has several columns")).to_be_visible()
    await page.get_by_label("Or paste the list").fill("Word\tAnswers\ndelta\tmouth\nweir\tdam")
    await click(page, "Read the pasted list")
    await expect(page.get_by_label("Other answers, row 2")).to_have_value("dam")
    await inspect(page, "lists-bank")
    await page.get_by_label("Or paste the list").fill("ford\tcrossing\nlock\tgate")
    await click(page, "Save")
    await expect(page.locator("footer")).to_contain_text("row 1 has several columns")
    await inspect(page, "lists-unread")
    await page.get_by_label("Or paste the list").fill("ford\nlock")
    await click(page, "Save")
    await expect(page.get_by_role("listitem").filter(has_text="Rivers")).to_contain_text(
        "4 prompts"
    )

    async with page.expect_download() as download:
        await click(page, "Download Rivers & seas")
    assert b"delta,mouth" in (await (await download.value).path()).read_bytes()
    assert "delta" not in await page.content()
    await click(page, "Delete Rivers & seas")
    await expect(page.get_by_role("listitem").filter(has_text="Rivers")).to_have_count(0)
