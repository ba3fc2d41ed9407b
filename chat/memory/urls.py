from django.urls import path

from chat.memory import views

app_name = "memory"
urlpatterns = [
    path("", views.show, name="list"),
    path("switch/", views.switch, name="switch"),
    path("forget/", views.forget_all, name="forget_all"),
    path("<int:pk>/forget/", views.forget, name="forget"),
]
