"""What a person does on the chat page."""

from playwright.async_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


async def send(page, text):
    await page.get_by_label("Your message").fill(text)
    await button(page, "Send").click()


async def reply_to(page, action):
    """The exchange that an action brings, once it has been typed out."""
    exchange = page.locator(".exchange").nth(await page.locator(".exchange").count())
    await action
    await expect(exchange.locator(".ending")).to_be_visible()
    return exchange


async def ask(page, text):
    return await reply_to(page, send(page, text))


async def sign_up(page, name):
    await page.goto("/")
    await link(page.locator("main"), "Sign up").click()
    await page.get_by_label("Username").fill(name)
    for field in await page.locator("[type=password]").all():
        await field.fill("a quiet reading room")
    await page.get_by_label("I am 18 or over").check()
    await page.locator("main .primary").click()
    await expect(page.get_by_label("Your message")).to_be_visible()
