import pytest
from playwright.async_api import expect

from tests.support.browser import click, inspect
from tests.support.teachers import Account, key_in


@pytest.mark.long
async def test_the_owner_adds_a_teacher_who_shares_a_bank_and_then_leaves(own_server, devices):
    url, owners_key = own_server.url, f"#key={own_server.key}"
    owner = await devices.open(f"{url}/desk{owners_key}")
    await expect(owner.get_by_role("button", name="Download a backup")).to_be_visible()
    await expect(owner.get_by_role("link", name="Teachers")).to_have_count(0)

    await owner.goto(f"{url}/teachers")
    await owner.get_by_label("A new teacher’s name").fill("Ms <b>Lee</b>")
    await click(owner, "Add teacher")
    await expect(owner.get_by_role("dialog")).not_to_contain_text("#key=")
    await click(owner, "Show the link")
    await inspect(owner, "teachers-link")
    link = await owner.locator("code").inner_text()
    await click(owner, "Close")
    await Account(own_server).add_teacher("Mr Roy")
    await owner.reload()
    await expect(owner.get_by_role("listitem")).to_have_count(2)
    await inspect(owner, "teachers")

    await Account(own_server, key_in(link)).save_bank("Rivers", "delta")
    lee, her_site = await devices.open(link), link.partition("/teacher#")[0]
    await expect(lee.get_by_text("Waiting for players")).to_be_visible()
    her_tab = await lee.context.new_page()
    her_tab.on("dialog", lambda dialog: dialog.accept())
    await her_tab.goto(f"{her_site}/desk")
    await expect(her_tab.get_by_text("Signed in as Ms <b>Lee</b>.")).to_be_visible()
    await expect(her_tab.get_by_role("button", name="Download a backup")).to_have_count(0)
    await inspect(her_tab, "teachers-desk")
    await her_tab.goto(f"{her_site}/lists")
    await click(her_tab, "Share")

    await expect(her_tab.get_by_text("From you")).to_be_visible()
    await owner.goto(f"{url}/lists")
    await click(owner, "Take a copy of Rivers")
    await expect(owner.get_by_role("button", name="Delete Rivers")).to_be_visible()
    await inspect(owner, "teachers-shelf")

    await owner.goto(f"{url}/desk")
    await owner.get_by_role("link", name="Teachers").click()
    await click(owner, "Revoke the link of Ms <b>Lee</b>")
    await expect(lee.get_by_text("not signed in")).to_be_visible()
    await inspect(lee, "teachers-revoked")
    await lee.goto(f"{her_site}/teacher")
    await click(owner, "New link for Ms <b>Lee</b>")
    await click(owner, "Show the link")
    await lee.goto(await owner.locator("code").inner_text())
    await expect(lee.get_by_text("Waiting for players")).to_be_visible()
    await click(owner, "Close")
    await expect(her_tab.get_by_text("A different link has been opened").first).to_be_visible()
    await click(lee, "More")
    await click(lee, "Sign out of this browser")
    for tab in (lee, her_tab):
        await expect(tab.get_by_text("not signed in").first).to_be_visible()

    await click(owner, "Hand over or erase the data of Ms <b>Lee</b>")
    await owner.get_by_label("Their lessons, classes and banks").select_option("")
    await inspect(owner, "teachers-leaver")
    await click(owner, "Erase for good")
    await expect(owner.get_by_role("listitem")).to_have_count(1)


async def test_two_links_in_one_browser_are_not_mixed_up(own_server, devices):
    lee, roy = [await Account(own_server).add_teacher(name) for name in ("Ms Lee", "Mr Roy")]
    lists = f"{own_server.url}/lists"
    her_tab = await devices.open(f"{lists}#key={lee.key}")
    await expect(her_tab.get_by_text("Signed in as Ms Lee.")).to_be_visible()

    other_tab = await her_tab.context.new_page()
    await other_tab.goto(f"{lists}#key=mistyped")
    await expect(other_tab.get_by_text("not signed in").first).to_be_visible()
    await her_tab.reload()
    await expect(her_tab.get_by_text("Signed in as Ms Lee.")).to_be_visible()

    await other_tab.goto(f"{lists}#key={roy.key}")
    await expect(other_tab.get_by_text("Signed in as Mr Roy.")).to_be_visible()
    await expect(her_tab.get_by_text("A different link has been opened").first).to_be_visible()
    await expect(her_tab.get_by_text("Signed in as")).to_have_count(0)

    await other_tab.goto(f"{lists}#key={lee.key}")
    await expect(her_tab.get_by_text("Signed in as Ms Lee.")).to_be_visible()
