from django.urls import path

from chat.public import kundli, match, rashifal

app_name = "public"

urlpatterns = [
    path("kundli/", kundli.show, name="kundli"),
    path("kundli/forget/", kundli.forget, name="forget"),
    path("kundli-matching/", match.show, name="match"),
    path("rashifal/", rashifal.index, name="signs"),
    path("rashifal/<slug:sign>/<slug:span>/", rashifal.show, name="rashifal"),
]
