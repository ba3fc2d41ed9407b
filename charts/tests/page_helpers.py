"""Reading a rendered page as a person would."""

import datetime as dt
import html
import re
from html.parser import HTMLParser

from django.test import Client
from django.utils import timezone

from charts.person import Person
from charts.setting import Setting
from charts.subjects.sheet import Sheet

NOW = dt.datetime(2025, 6, 10, 6, 30, tzinfo=dt.UTC)  # a Tuesday, at noon in India


def stop_clock(monkeypatch, now=NOW):
    monkeypatch.setattr(timezone, "now", lambda: now)


def sheet_of(birth, now=NOW):
    return Sheet(Setting(now), Person(birth))


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def text(response, section=None):
    """The words of the page, or of the section with this id."""
    assert response.status_code == 200
    markup = response.text
    if section:
        markup = re.search(rf'<section[^>]* id="{section}">(.*?)</section>', markup, re.S)[1]
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def tags(response, name):
    """The attributes of each such element."""
    found = []

    class Collector(HTMLParser):
        def handle_starttag(self, tag, attributes):
            if tag == name:
                found.append(dict(attributes))

    Collector().feed(response.text)
    return found


def link(response, label):
    """Where the first link that begins with these words leads."""
    pattern = rf'<a [^>]*href="([^"]*)"[^>]*>(?:<[^>]*>)*{re.escape(label)}'
    href = html.unescape(re.search(pattern, response.text)[1])
    return response.request["PATH_INFO"] + href if href.startswith("?") else href
