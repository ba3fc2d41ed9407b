"""The Setting of a request: her home town's clock, else her browser's, else India's."""

from collections.abc import Mapping
from dataclasses import replace

from django.http import HttpRequest
from django.utils import timezone

from charts import visitor
from charts.births.clocks import zone_names
from charts.models import home_of
from charts.setting import CAPITAL, Setting


def browser_zone(cookies: Mapping[str, str]) -> str:
    """As static/js/zone.js left it. Empty unless the tz database knows it."""
    name = cookies.get("zone", "")
    return name if name in zone_names() else ""


def placed(setting: Setting) -> Setting:
    """For a page that cannot do without a place, and says which it used."""
    return setting if setting.place else replace(setting, place=CAPITAL)


def setting_of(request: HttpRequest) -> Setting:
    user = request.user
    home = home_of(user) if user.is_authenticated else visitor.HOME.read(request)
    return Setting(timezone.now(), home, browser_zone(request.COOKIES))
