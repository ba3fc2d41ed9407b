"""Every page in a real browser: accessible, narrow enough for a phone, and wholly translated."""

import datetime as dt
import re
from dataclasses import replace

import pytest
from axe_playwright_python.async_playwright import Axe
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.tokens import default_token_generator
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.http import urlsafe_base64_encode
from playwright.async_api import expect

from astroagent.tests.browsing import button
from charts.setting import Setting
from charts.subjects.judgement.areas import Lean
from chat.cards.card import card_for
from chat.models import chart_key
from chat.turn.state import Pending, State
from chat.voices.interface import Judged

PHONE, DESKTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
# Between them, the two languages see each width in each scheme.
VIEWS = {
    "en": ((DESKTOP, "dark"), (PHONE, "light")),
    "hi": ((DESKTOP, "light"), (PHONE, "dark")),
}
# A page is checked in full on the phone. The other view repeats only what depends on its colours.
IN_FULL = {"rules": {"target-size": {"enabled": True}, "region": {"enabled": False}}}
COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}
FINDINGS = """async (rules) =>
    (await axe.run({...rules, resultTypes: ["violations"], preload: false})).violations
    .filter((found) => ["serious", "critical"].includes(found.impact))
    .map((found) => `${found.id} at ${found.nodes[0].target}`)"""
# The chat's body clips what overflows, so its own scrolling parts are measured too.
TOO_WIDE = """() => [...document.querySelectorAll("html, body, #scroller, [popover]")]
    .filter((part) => part.scrollWidth > part.clientWidth)
    .map((part) => `${part.id || part.localName} scrolls sideways`)"""
WORDING = """() => [...document.querySelectorAll(":not(noscript)")].flatMap((part) => [
    ...[...part.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
    ...["aria-label", "placeholder", "title"].map((name) => part.getAttribute(name)),
]).join("|")"""
# Names are capitalised, and addresses have no spaces.
ENGLISH = re.compile(r"\b[A-Za-z]{2,} (?![ap]m\b)[a-z]{2,}\b")
SHEETS = (
    "Name,Date,Time,Place\nMeena,03/04/1995,9:30 am,Pune",
    "Name,Date,Time,Place\nMeena,14/08/1995,9:30 am,Pune\nAnil,20/01/1980,,Aurangabad\nUma,,,Pune",
)
ASKED = {"en": "What is my Moon sign?", "hi": "मेरी चंद्र राशि क्या है?"}
ANSWERED = {"en": "Your Moon is in **Pisces**.", "hi": "आपका चंद्रमा **मीन** में है।"}


@pytest.fixture(params=VIEWS)
def language(request):
    return request.param


@pytest.fixture
def talk(user, profile, language):
    """A conversation beside its kundli, with a reply in each state."""
    conversation = user.conversations.create(title=ASKED[language], asked_at=timezone.now())
    conversation.save_state(State.of(profile.person))
    text = ANSWERED[language]
    parts = [{"text": text, "marks": [{"start": 0, "end": 12, "sign": 12}]}]
    now = Setting(timezone.now())
    judged = Judged(profile.person, "career", now.today, now.today, Lean.MIXED)
    card = card_for(judged, now, language).to_json()
    states = (
        {"status": "done", "private": False, "card": card},
        {"status": "stopped"},
        {"status": "interrupted"},
        {"status": "failed"},
        {"status": "done", "rail": "crisis"},
        {"status": "done", "voice": "reader", "tools": ["compute_birth_chart"], "proposal": text},
    )
    for token, state in enumerate(states):
        said = {"question": ASKED[language], "parts": parts, "chart_key": chart_key(profile.person)}
        conversation.exchanges.create(token=token, **said, **state)
    return conversation


@pytest.fixture
def addresses(user, outsider, profile, talk, language):
    """Of the pages behind the login, in the order in which they are visited."""
    untimed = replace(profile.birth, date=dt.date(1990, 2, 2), time=None)
    other = user.profiles.create(name="Venkatanarasimha Subramanian", birth=untimed)
    shared = outsider.profiles.create(name="Ravi", birth=untimed)
    shared.shared_with.add(user)
    profile.shared_with.add(outsider)
    user.memories.create(text=ANSWERED[language], is_topic=True)
    user.home_place, user.home_zone = "Pune, Maharashtra, India", "Asia/Kolkata"
    user.home_lat, user.home_lon = 18.52, 73.86
    user.save()
    asking = user.conversations.create()
    asking.save_state(State(pending=(Pending(),), waiting=ASKED[language]))

    plain = (
        *("account", "password_change", "account_delete", "providers:settings", "memory:list"),
        *("chat:new", "chat:search", "chat:today"),
        *("charts:home", "charts:profiles", "charts:profile_new", "charts:match", "charts:import"),
    )
    of_profile = ("", "_edit", "_rename", "_notes", "_share", "_delete")
    return [
        *map(reverse, plain),
        *(reverse(f"charts:profile{action}", args=[profile.pk]) for action in of_profile),
        *(each.get_absolute_url() for each in (shared, asking, talk)),
        reverse("chat:year", args=[profile.pk]),
        reverse("chat:pick", args=[talk.pk]),
        f"{reverse('chat:today')}?choose=1",
        f"{reverse('charts:calendar')}?year=2027&month=8&since=2019-03-03",
        f"{reverse('charts:muhurta')}?occasion=vehicle&date1=2027-02-13&second={other.pk}",
        f"{reverse('charts:match')}?bride={profile.pk}&groom={other.pk}",
        f"{reverse('charts:proposals')}?bride={profile.pk}&proposals={other.pk};Rohini",
        f"{reverse('charts:profile_report', args=[profile.pk])}?section=chart",
    ]


@pytest.fixture
def reset_link(user):
    uid = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("password_reset_confirm", args=[uid, default_token_generator.make_token(user)])


@pytest.fixture
def audited(browse, site, language):
    async def open_page(**options):
        page = await browse(site, locale=language, reduced_motion="reduce", **options)
        await page.add_init_script(Axe().axe_script)
        return page

    return open_page


async def flaws(page, language, views=None):
    """What is wrong with the page that is open. It is left at a phone's width."""
    await expect(page.locator("html")).to_have_attribute("lang", language)
    found = ENGLISH.findall(await page.evaluate(WORDING)) if language == "hi" else []
    for size, scheme in views or VIEWS[language]:
        await page.set_viewport_size(size)
        await page.emulate_media(color_scheme=scheme)
        rules = IN_FULL if size == PHONE else COLOURS
        seen = await page.evaluate(FINDINGS, rules) + await page.evaluate(TOO_WIDE)
        found += [f"{flaw} ({size['width']} px, {scheme})" for flaw in seen]
    return [f"{page.url}: {flaw}" for flaw in found]


@pytest.mark.long
async def test_pages_before_logging_in(audited, language, reset_link):
    page, found = await audited(), []
    for address in (
        *map(reverse, ("front", "login", "signup", "public:signs", "public:match")),
        reset_link,
    ):
        assert (await page.goto(address)).ok
        found += await flaws(page, language)

    # A sound install with no mail server serves none of these.
    for template in ("accounts/password_reset.html", "403_csrf.html", "500.html"):
        with translation.override(language):
            html = render_to_string(template, {"form": PasswordResetForm()})
        await page.route(f"**/{template}", lambda route, _, html=html: route.fulfill(body=html))
        await page.goto(template)
        found += await flaws(page, language)

    assert (await page.goto("/nowhere/")).status == 404
    found += await flaws(page, language)
    assert "404" in page.faults.pop()
    assert not found, "\n".join(found)


@pytest.mark.long
async def test_pages_behind_the_login(audited, session_key, language, addresses, talk):
    page, found = await audited(session_key=session_key), []
    for address in addresses:
        assert (await page.goto(address)).ok, address
        found += await flaws(page, language)

    await page.goto(talk.get_absolute_url())
    await page.locator(".why > summary").click()
    found += await flaws(page, language)
    for panel in ("sidebar", "kundli", "options"):
        await page.locator(f".talk-head [popovertarget={panel}]").click()
        found += await flaws(page, language, VIEWS[language][-1:])
        await page.keyboard.press("Escape")

    for sheet in SHEETS:
        await page.goto(reverse("charts:import"))
        upload = {"name": "clients.csv", "mimeType": "text/csv", "buffer": sheet.encode()}
        await page.locator("#files").set_input_files(upload)
        async with page.expect_event("load"):
            await page.locator("main .primary").click()
        await expect(page.locator("main")).to_contain_text("Meena")
        found += await flaws(page, language)
    assert not found, "\n".join(found)


@pytest.mark.parametrize("language", ["en"])
async def test_the_chat_page_is_light_to_load(browse, site, session_key, talk):
    page = await browse(site, session_key=session_key)
    await page.goto(talk.get_absolute_url(), wait_until="networkidle")
    loaded = await page.evaluate(
        """["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
            .map((entry) => [entry.name, entry.transferSize])"""
    )
    sizes = [size for address, size in loaded if not address.endswith(".woff2")]
    assert any("chat/main.js" in address and size for address, size in loaded)
    assert sum(sizes) < 150_000


@pytest.mark.parametrize("language", ["en"])
async def test_the_chat_by_keyboard_alone(browse, site, session_key, talk):
    page = await browse(site, session_key=session_key, reduced_motion="reduce")
    await page.set_viewport_size(PHONE)
    await page.goto(talk.get_absolute_url())
    await expect(page.get_by_label("Your message")).to_be_focused()

    async def tab_back_to(target):
        for _ in range(40):
            await page.keyboard.press("Shift+Tab")
            if await target.evaluate("(part) => part === document.activeElement"):
                return
        pytest.fail(f"The keyboard never reaches {target}")

    placement = page.locator(".verified").last
    await tab_back_to(placement)
    await page.keyboard.press("Enter")
    await expect(page.locator("svg.kundli .lit")).to_be_visible()
    await page.keyboard.press("Escape")
    await expect(placement).to_be_focused()

    await tab_back_to(button(page, "Conversations and menu"))
    for key in ("Enter", "Tab"):
        await page.keyboard.press(key)
    await expect(page.locator("#sidebar :focus")).to_be_visible()
    await page.keyboard.press("Escape")
    await expect(button(page, "Conversations and menu")).to_be_focused()
