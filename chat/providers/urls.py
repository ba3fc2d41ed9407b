from django.urls import path

from chat.providers import views

app_name = "providers"
urlpatterns = [
    path("", views.settings_page, name="settings"),
    path("<slug:provider>/", views.connect, name="connect"),
    path("<slug:provider>/remove/", views.remove, name="remove"),
]
