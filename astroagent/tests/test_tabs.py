"""What only a browser can show: drafts in two tabs, a double tap, and Back."""

from django.urls import reverse
from playwright.async_api import expect

from astroagent.tests.browsing import ask, button, send


async def test_each_tab_keeps_its_draft_and_back_shows_nothing_after_logout(
    browse, site, session_key
):
    def box(tab):
        return tab.get_by_label("Your message")

    async def new_tab():
        tab = await first.context.new_page()
        await tab.goto(url)
        return tab

    first = await browse(site, session_key=session_key, reduced_motion="reduce")
    await first.goto("/chat/")
    url = first.url
    await box(first).fill("Half a thought")
    second = await new_tab()
    await ask(second, "hello")
    await box(second).fill("Another thought")
    await first.reload()
    await expect(box(first)).to_have_value("Half a thought")

    await ask(second, "thanks")
    await first.close()
    third = await new_tab()
    await expect(box(third)).to_have_value("Half a thought")

    await second.close()
    await third.goto("/account/")
    await button(third, "Log out").click()
    await third.wait_for_url("/")
    assert await third.evaluate("localStorage.length") == 0
    for _ in range(2):
        await third.go_back()
        await expect(third.get_by_label("Username")).to_be_visible()


async def test_new_tabs_a_reload_a_dead_network_and_a_deletion_lose_nothing(
    browse, site, session_key, profile
):
    page = await browse(site, phone=True, session_key=session_key, reduced_motion="reduce")
    await page.goto(profile.get_absolute_url())
    spill = "table => table.offsetWidth - table.parentElement.clientWidth"
    assert await page.locator("table.points").evaluate(spill) <= 0

    await page.goto(reverse("charts:profile_new"))
    await page.get_by_label("Date of birth").fill("2 Feb 1992")
    await page.get_by_label("Place of birth").fill("Pune")
    await page.locator("[role=option]").first.click()
    picked = await page.locator("[data-picked]").input_value()
    await page.reload()
    await expect(page.get_by_label("Date of birth")).to_have_value("2 Feb 1992")
    await expect(page.locator("[data-picked]")).to_have_value(picked)
    await page.goto("/account/")
    await page.goto(reverse("charts:profile_new"))
    await expect(page.get_by_label("Date of birth")).to_be_empty()

    await page.goto("/chat/")
    await page.get_by_label("Your message").fill("Not yet sent")
    other = await page.context.new_page()
    await other.goto("/chat/")
    assert other.url != page.url
    await expect(other.get_by_label("Your message")).to_have_value("Not yet sent")
    await ask(page, "hello")

    await other.goto(deleted := page.url)
    await other.route("**/ask/", lambda route: route.abort())
    await other.evaluate("WebSocket.prototype.send = () => {}")
    async with other.expect_event("requestfailed"):
        await send(other, "Half a thought")
    await expect(other.locator("#connection")).to_contain_text("Nothing you have written is lost")

    token = await page.locator("#composer [name=csrfmiddlewaretoken]").input_value()
    await page.goto("/account/")
    await page.request.post(f"{deleted}delete/", form={"csrfmiddlewaretoken": token})
    await expect(other.get_by_text("The conversation is deleted.")).to_be_visible()
    await expect(other.get_by_label("Your message")).to_have_value("Half a thought")
    assert (await page.go_back()).status == 404
    page.faults[:] = [each for each in page.faults if "404" not in str(each)]


async def test_a_form_posts_once_and_a_page_kept_for_back_is_blank(browse, site, session_key):
    page = await browse(site, session_key=session_key)
    await page.goto("/account/")
    taps = """form => [1, 2].map(() =>
        form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true })))"""
    assert await page.locator("form.card").evaluate(taps) == [True, False]

    moved = "name => dispatchEvent(new PageTransitionEvent(name, { persisted: true }))"
    await page.evaluate(moved, "pagehide")
    await expect(page.locator("main")).to_be_hidden()
    await page.evaluate(moved, "pageshow")
    await expect(page.locator("main")).to_be_visible()
    assert await page.evaluate("htmx.config.historyEnabled") is False
