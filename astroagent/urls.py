from django.contrib import admin
from django.urls import include, path

from astroagent import views

admin.site.site_header = admin.site.site_title = "AstroAgent admin"

urlpatterns = [
    path("", views.front, name="front"),
    path("source/", views.source, name="source"),
    path("account/", include("astroagent.accounts.urls")),
    path("account/model/", include("chat.providers.urls")),
    path("account/memories/", include("chat.memory.urls")),
    path("chat/", include("chat.urls")),
    path("", include("charts.urls")),
    path("admin/", admin.site.urls),
]
