"""Three people, and a first visit, on a fresh install in a real browser."""

import re

from playwright.async_api import expect

from astroagent.tests.browsing import ask, button, link, reply_to, sign_up

CALM = {"reduced_motion": "reduce"}


async def test_the_first_five_minutes(browse, site):
    page = await browse(site)
    await sign_up(page, "meera")
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f)))
    async with page.expect_response(re.compile("/updates/")):
        await page.reload()

    reply = await ask(page, "Born 14 Aug 1995, 9:30am, Mumbai. What's my moon sign?")
    for fact in ("Pisces", "Uttara Bhadrapada", "Mumbai, Maharashtra", "UTC+05:30"):
        await expect(reply).to_contain_text(fact)
    assert any("Uttara Bhadrapada" in frame for frame in frames)
    await expect(page.locator("#kundli tbody tr")).to_have_count(10)
    await reply.locator(".verified").first.hover()
    await expect(page.locator("svg.kundli .lit")).to_have_attribute("data-sign", "12")

    await button(page, "Save this profile").click()
    await expect(page.locator(".chip.person")).to_contain_text("Me")
    await expect(await ask(page, "What's the energy today?")).to_contain_text("from your Moon")

    seen = await page.locator("#exchanges").inner_text()
    await page.get_by_label("Your message").fill("half a thought")
    await page.reload()
    assert await page.locator("#exchanges").inner_text() == seen
    assert "Computed the chart" in seen
    await expect(page.get_by_label("Your message")).to_have_value("half a thought")

    sidebar = page.locator("#sidebar")
    await sidebar.get_by_label("Rename or delete").click()
    await sidebar.get_by_label("Title").fill("My Moon")
    await button(sidebar, "Rename").click()
    await expect(page.locator("h1")).to_have_text("My Moon")
    await sidebar.get_by_label("Rename or delete").click()
    await sidebar.get_by_text("Delete", exact=True).click()
    await button(sidebar, "Delete for good").click()
    await expect(sidebar).to_contain_text("Your conversations will be kept here.")

    await link(page, "Profiles").click()
    await page.get_by_role("button", name="Chat").click()
    await expect(page.locator(".chip.person")).to_contain_text("Me")
    await expect(await ask(page, "What is my lagna?")).to_contain_text("Virgo")
    # An open chat learns that it is deleted from a 404.
    page.faults[:] = [each for each in page.faults if "404" not in str(each)]


async def test_a_newcomer_on_a_phone_who_knows_only_her_date_and_town(browse, site):
    page = await browse(site, phone=True, **CALM)
    await sign_up(page, "tara")
    await expect(page.locator("#sidebar")).to_be_hidden()

    await reply_to(page, button(page, "What's my Moon sign?").click())
    await expect(await reply_to(page, button(page, "Cancel").click())).to_contain_text("all right")
    await expect(page.locator(".suggestions")).to_be_visible()

    await ask(page, "What is my lagna?")
    await page.get_by_label("Date of birth").fill("14 Aug 1995")
    await page.get_by_label("I don't know the time").check()
    await page.get_by_label("Place of birth").fill("Jaip")
    await page.get_by_role("option", name="Jaipur, Rajasthan").click()
    reply = await reply_to(page, button(page, "Read the chart").click())
    await expect(reply).to_contain_text("birth time")

    reply = await ask(page, "When is a good time for me to change my job?")
    await expect(reply.locator(".reading p").first).to_be_in_viewport(ratio=1)
    await expect(reply.locator(".ending")).not_to_be_in_viewport()
    await reply.get_by_text("Why?").click()
    reason = reply.locator(".lights").first
    await reason.click()
    sign = await reason.get_attribute("data-sign")
    await expect(page.locator("svg.kundli .lit")).to_have_attribute("data-sign", sign)
    await page.keyboard.press("Escape")

    await page.set_viewport_size({"width": 360, "height": 380})  # the keyboard opens
    await expect(page.get_by_label("Your message")).to_be_in_viewport(ratio=1)
    await button(page, "Kundli").click()
    await expect(page.locator("#kundli")).to_contain_text("no lagna and there are no houses")


async def test_a_parent_compares_a_proposal(browse, site, session_key):
    page = await browse(site, session_key=session_key, **CALM)
    births = [("Asha", "14 Aug 1995", "9:30 am", "Mumbai"), ("Ravi", "2 Feb 1990", "", "Pune")]
    for name, date, time, place in births:
        await page.goto("/profiles/new/")
        await page.get_by_label("Name", exact=True).fill(name)
        await page.get_by_label("Date of birth").fill(date)
        await page.get_by_label("Time of birth").fill(time)
        await page.get_by_label("I don't know the time").set_checked(not time)
        await page.get_by_label("Place of birth").fill(place)
        await page.get_by_label("Place of birth").press("Enter")
        await expect(page.locator("h1")).to_contain_text(name)

    await link(page, "Matching").click()
    await page.locator(".picker").get_by_text("Asha").click()
    await page.locator(".picker").get_by_text("Ravi").click()
    await expect(page.locator("#kootas tbody tr")).to_have_count(8)
    await expect(page.locator("main")).to_contain_text("What the unknown time leaves open")
    assert (await page.pdf(format="A4")).startswith(b"%PDF")

    await button(page, "Continue in chat").click()
    await expect(page.locator(".chip.person")).to_contain_text(["Asha", "Ravi"])
    await expect(page.locator(".exchange .reading")).to_contain_text("36")


async def test_an_astrologer_brings_two_hundred_clients(browse, site, session_key, tmp_path):
    rows = [f"Client {n};{n % 28 + 1}/03/{1950 + n % 50};06:{n % 60:02};Pune" for n in range(200)]
    sheet = tmp_path / "clients.csv"
    lines = ["Name;DOB;Time;Place", *rows, "Nobody;31/02/1990;06:00;Pune"]
    sheet.write_text("\r\n".join(lines), encoding="utf-8-sig")
    page = await browse(site, session_key=session_key, **CALM)
    await page.goto("/profiles/")
    await link(page, "Import").click()
    await page.get_by_label("Files").set_input_files(sheet)
    await button(page, "Preview").click()
    await expect(page.locator("main")).to_contain_text("Nobody")
    await page.get_by_role("button", name="200").click()

    await page.get_by_role("searchbox").fill("client 137")
    await page.get_by_role("searchbox").press("Enter")
    await expect(page.locator(".people li")).to_have_count(1)
    await page.locator(".people a").click()
    await expect(page.locator("main")).to_contain_text("26 March 1987")
    exported = await (await page.request.get("/profiles/export.csv")).text()
    assert exported.count("Client ") == 200


async def test_the_chat_works_without_javascript(browse, site, session_key):
    page = await browse(site, session_key=session_key, java_script_enabled=False)
    await page.goto("/chat/")
    reply = await ask(page, "Born 14 Aug 1995, 9:30am, Mumbai. What's my moon sign?")
    await expect(reply).to_contain_text("Pisces")
    await expect(page.locator("svg.kundli")).to_be_visible()
