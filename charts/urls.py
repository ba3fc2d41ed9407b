from django.urls import include, path

from charts.views import calendar, kundli, match, muhurta, places, profiles, report, sharing

app_name = "charts"

of_profile = [
    path("", kundli.show, name="profile"),
    path("drawings/", kundli.drawings, name="profile_drawings"),
    path("report/", report.show, name="profile_report"),
    path("edit/", profiles.edit, name="profile_edit"),
    path("rename/", profiles.rename, name="profile_rename"),
    path("notes/", profiles.notes, name="profile_notes"),
    path("delete/", profiles.delete, name="profile_delete"),
    path("share/", sharing.share, name="profile_share"),
    path("share/<int:reader_id>/end/", sharing.take_back, name="profile_take_back"),
    path("leave/", sharing.leave, name="profile_leave"),
]
urlpatterns = [
    path("places/", places.suggest, name="places"),
    path("places/home/", places.set_home, name="home"),
    path("profiles/", profiles.index, name="profiles"),
    path("profiles/new/", profiles.new, name="profile_new"),
    path("profiles/<int:pk>/", include(of_profile)),
    path("", include("charts.files.urls")),
    path("calendar/", calendar.show, name="calendar"),
    path("calendar/almanac.ics", calendar.export, name="calendar_export"),
    path("muhurta/", muhurta.show, name="muhurta"),
    path("match/", match.show, name="match"),
    path("match/proposals/", match.proposals, name="proposals"),
    path("style/", kundli.keep_style, name="style"),
]
