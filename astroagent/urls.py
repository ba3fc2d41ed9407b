from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from astroagent import export, health, views
from chat.public import kundli

admin.site.site_header = admin.site.site_title = "AstroAgent admin"

handler500 = "astroagent.outage.server_error"
urlpatterns = [
    path("", kundli.front, name="front"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("source/", views.source, name="source"),
    path("health/", health.alive, name="health"),
    path("health/ready/", health.ready, name="ready"),
    path("language/", login_not_required(set_language), name="set_language"),
    path("account/", include("astroagent.accounts.urls")),
    path("account/export/", export.download, name="account_export"),
    path("account/model/", include("chat.providers.urls")),
    path("account/memories/", include("chat.memory.urls")),
    path("", include("chat.urls")),
    path("", include("chat.public.urls")),
    path("", include("charts.urls")),
    path("", include("charts.links.urls")),
    path("admin/", admin.site.urls),
]
