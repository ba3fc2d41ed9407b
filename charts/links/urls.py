from django.urls import path

from charts.links import making, opening

app_name = "links"

urlpatterns = [
    path("links/", making.index, name="list"),
    path("links/chart/<int:profile_id>/", making.of_chart, name="of_chart"),
    path("links/match/", making.of_match, name="of_match"),
    path("links/muhurta/", making.of_muhurta, name="of_muhurta"),
    path("links/<int:pk>/end/", making.end, name="end"),
    path("s/<slug:token>/", opening.show, name="open"),
]
