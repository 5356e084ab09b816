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
    await expect(teacher.get_by_role("cell", name="Zoë Adams Owls")).to_be_visible()
    await click(teacher, "Edit as a list")
    await click(teacher, "Add a pupil")
    await teacher.keyboard.type("zoe adams")
    await click(teacher, "Save")
    await expect(teacher.get_by_text("Row 3: Row 1 has the same name")).to_be_visible()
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


async def test_a_file_that_nothing_is_known_of_is_put_right_in_its_table(server, devices):
    page = await devices.open(f"{server.url}/lists#key={server.key}")
    await click(page, "New class")
    text = "Ism;Familiya\nŁucja;Żak\nSam;Li\nSam;Li\nJo;Bell\nTotal: 4;"
    file = {"name": "9D.csv", "mimeType": "text/csv", "buffer": text.encode("cp1250")}
    await page.locator("[type=file]").set_input_files(file)
    await expect(page.get_by_text("Which columns hold the name?")).to_be_visible()
    await page.get_by_label("What column 1 holds").select_option("First name")
    await page.get_by_label("What column 2 holds").select_option("Last name")
    await page.get_by_label("Headings are in").select_option(index=1)
    await page.get_by_label("Letters (encoding)").select_option("Central European")
    await expect(page.get_by_role("cell", name="Łucja Żak")).to_be_visible()
    await click(page, "Save")
    await expect(page.locator("footer")).to_contain_text("Mend row 4")
    await inspect(page, "lists-import")

    await page.get_by_label("Last name, row 3").focus()
    await page.keyboard.press("Enter")
    await page.keyboard.press("End")
    await page.keyboard.type("ng")
    await page.get_by_label("Use row 5").uncheck()
    await click(page, "Save")
    await page.get_by_role("listitem").filter(has_text="9D").get_by_text("Edit").click()
    await expect(page.get_by_role("heading", name="3 pupils")).to_be_visible()
    await expect(page.get_by_label("Name, row 3")).to_have_value("Sam Ling")


async def test_a_bank_is_pasted_kept_hidden_downloaded_and_deleted(server, devices):
    page = await devices.open(f"{server.url}/lists#key={server.key}")
    await click(page, "New prompt bank")
    await page.get_by_label("Name of the bank").fill("Rivers & seas")
    await page.get_by_label("Or paste the list").fill("delta\tmouth\nweir\tdam")
    await click(page, "Read the pasted list")
    await page.get_by_label("What column 1 holds").select_option("Prompt")
    await page.get_by_label("What column 2 holds").select_option("Other answers")
    await page.get_by_label("Use row 1").check()
    await expect(page.get_by_role("heading", name="2 prompts")).to_be_visible()
    await page.get_by_label("Language of the prompts").select_option("French")
    await page.get_by_label("Exact accents").check()
    await page.get_by_label("Or paste the list").fill("ford\tcrossing\nlock\tgate")
    await click(page, "Save")
    await expect(page.locator("footer")).to_contain_text("Nothing is saved yet")
    await click(page, "Discard the import")
    await expect(page.get_by_label("Other answers, row 2")).to_have_value("dam")
    await inspect(page, "lists-bank")
    await page.get_by_label("Or paste the list").fill("ford\nlock")
    await click(page, "Save")
    await expect(page.get_by_role("listitem").filter(has_text="Rivers")).to_contain_text(
        "4 prompts"
    )

    async with page.expect_download() as download:
        await click(page, "Download Rivers & seas")
    assert b"delta,mouth,,,fr,no,yes" in (await (await download.value).path()).read_bytes()
    assert "delta" not in await page.content()
    await click(page, "Delete Rivers & seas")
    await expect(page.get_by_role("listitem").filter(has_text="Rivers")).to_have_count(0)
