from django.urls import URLPattern, URLResolver, include, path

from chat.views import charts, conversations, people, replies, today, year

app_name = "chat"

of_exchange = [
    path("retry/", replies.retry, name="retry"),
    path("report/", replies.report, name="report"),
    path("remember/", replies.remember, name="remember"),
]
of_conversation: list[URLPattern | URLResolver] = [
    path("", conversations.show, name="conversation"),
    path("panels/", conversations.panels, name="panels"),
    path("rename/", conversations.rename, name="rename"),
    path("delete/", conversations.delete, name="delete"),
    path("export/", conversations.export, name="export"),
    path("model/", conversations.choose_model, name="model"),
    path("ask/", replies.ask, name="ask"),
    path("stop/", replies.stop, name="stop"),
    path("updates/", replies.updates, name="updates"),
    path("birth/", charts.give_birth, name="birth"),
    path("choose/", charts.choose, name="choose"),
    path("profiles/", people.pick, name="pick"),
    path("attach/", people.attach, name="attach"),
    path("detach/", people.detach, name="detach"),
    path("describe/", people.describe, name="describe"),
    path("correct/", people.correct, name="correct"),
    path("save/", people.save_profile, name="save_profile"),
    path("<int:exchange_id>/", include(of_exchange)),
]
urlpatterns = [
    path("chat/", conversations.new, name="new"),
    path("chat/start/", conversations.start, name="start"),
    path("chat/all/", conversations.search, name="search"),
    path("chat/<uuid:pk>/", include(of_conversation)),
    path("today/", today.show, name="today"),
    path("profiles/<int:profile_id>/year/", year.show, name="year"),
]
