"""Our own JSON export, which brings back every profile exactly."""

import json
from dataclasses import asdict, replace
from typing import Any

from django.utils.translation import gettext as _

from astroagent.accounts.models import User
from charts.batch import BadRow, Row, birth_json, birth_of
from charts.files.entry import BadFile, Entry
from charts.jyotish.birth import InvalidBirth
from charts.jyotish.options import DEFAULTS, Options

VERSION = 1


def profiles_json(user: User) -> list[dict[str, Any]]:
    """Her own profiles as plain JSON values. Those shared with her are not hers to take."""
    return [
        {
            "name": profile.name,
            "birth": birth_json(profile.birth) | {"zone": profile.zone},
            "options": {name: str(value) for name, value in asdict(profile.options).items()},
            "notes": profile.notes,
            "is_self": profile.is_self,
        }
        for profile in user.profiles.all()
    ]


def archive(user: User) -> dict[str, Any]:
    return {"format": "astroagent-profiles", "version": VERSION, "profiles": profiles_json(user)}


def archived_profiles(text: str) -> list[Any]:
    """The profiles of an export, or of the download of a whole account."""
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadFile(_("This is not valid JSON: %(why)s.") % {"why": error}) from None
    profiles = data.get("profiles") if isinstance(data, dict) else None
    if not isinstance(profiles, list):
        raise BadFile(_("This JSON is not an export from AstroAgent: it lists no “profiles”."))
    if str(data.get("version", VERSION)) != str(VERSION):
        raise BadFile(_("This export is from a newer AstroAgent. Please update this one first."))
    return profiles


def read_archived(file: str, profile: object) -> Entry:
    row: Row = profile if isinstance(profile, dict) else {}
    entry = Entry(file, None, str(row.get("name") or ""), notes=str(row.get("notes") or ""))
    try:
        birth, options = birth_of(row), options_of(row.get("options"))
    except (BadRow, InvalidBirth) as error:
        return entry.refused(error.about, str(error))
    if birth is None:
        return entry.refused("birth", _("The birth is missing."), "incomplete")
    return replace(entry, options=options, is_self=row.get("is_self") is True).born(birth)


def options_of(given: object) -> Options:
    """The conventions named in a mapping, with the default for any that it leaves out."""
    chosen = asdict(DEFAULTS)
    for name, default in chosen.items():
        kind: Any = type(default)
        if isinstance(given, dict) and given.get(name):
            try:
                chosen[name] = kind("_".join(str(given[name]).lower().split()))
            except ValueError:
                message = _("“%(name)s” must be one of %(choices)s.")
                raise BadRow(name, message % {"name": name, "choices": ", ".join(kind)}) from None
    return Options(**chosen)
