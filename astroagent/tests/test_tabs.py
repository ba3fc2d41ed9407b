"""What only a browser can show: drafts in two tabs, a double tap, and Back."""

from playwright.async_api import expect

from astroagent.tests.browsing import ask, button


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
