from django.urls import path

from charts.views import kundli, match, places, profiles

app_name = "charts"
urlpatterns = [
    path("places/", places.suggest, name="places"),
    path("profiles/", profiles.index, name="profiles"),
    path("profiles/new/", profiles.new, name="profile_new"),
    path("profiles/<int:pk>/", kundli.show, name="profile"),
    path("profiles/<int:pk>/edit/", profiles.edit, name="profile_edit"),
    path("match/", match.show, name="match"),
]
