from django.urls import path

from charts.views import places

app_name = "charts"
urlpatterns = [
    path("places/", places.suggest, name="places"),
]
