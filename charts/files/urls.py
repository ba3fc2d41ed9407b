from django.urls import path

from charts.views import files

urlpatterns = [
    path("profiles/import/", files.upload, name="import"),
    path("profiles/export.csv", files.export_csv, name="export_csv"),
    path("profiles/export.json", files.export_json, name="export_json"),
]
