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
FORMAT = "astroagent-profiles"
_FIRST_COLUMNS = "name date time place lat lon utc_offset zone ayanamsa node dasha_year notes"
CSV_COLUMNS = (*_FIRST_COLUMNS.split(), "karakas", "bindus")
# How every release's exports begin.
_STARTS = (
    json.dumps({"format": FORMAT})[:-1],
    ",".join(f'"{name}"' for name in _FIRST_COLUMNS.split()),
)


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
    return {"format": FORMAT, "version": VERSION, "profiles": profiles_json(user)}


def is_export(text: str) -> bool:
    """Whether this is our CSV as we wrote it, or what `only_profiles` gives."""
    return text.startswith(_STARTS)


def is_start_of_export(data: bytes) -> bool:
    start = data[:200].decode("utf-8-sig", errors="replace")
    return is_export(start.replace("{\n ", "{"))


def only_profiles(text: str) -> str:
    """Our JSON without the conversations that an account's download has; empty for other text."""
    try:
        data = json.loads(text) if text.lstrip().startswith("{") else {}
    except (ValueError, RecursionError):
        return ""
    if data.get("format") != FORMAT:
        return ""
    return json.dumps({key: data[key] for key in ("format", "version", "profiles") if key in data})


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
