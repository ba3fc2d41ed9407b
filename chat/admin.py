"""Flagged replies and turn traces. Both hold users' words, so each has its own view permission."""

from typing import Any

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator

from chat.models import FlaggedReply, TurnTrace
from chat.tracing.timeline import timeline
from chat.tracing.withholding import words_of

_SHOWN = 280  # characters of each text in a list


class RecordAdmin(admin.ModelAdmin[Any]):
    """For records that the turn writes and that expire."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        # Pruning waits for the next write, and a quiet site may have none for days.
        kept_since = timezone.now() - self.model.KEPT_FOR
        return super().get_queryset(request).filter(created_at__gte=kept_since)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(FlaggedReply)
class FlaggedReplyAdmin(RecordAdmin):
    list_display = ["flagged", "words", "reviewed"]
    search_fields = ["question", "text", "rule", "model"]
    search_help_text = "Words of the question or of the text, a rule or a model"
    list_filter = ["reviewed", "source", "rule", "rail", "model", "created_at"]
    readonly_fields = ["created_at", "source", "question", "text", "found", "rail", "voice", "why"]
    fields = [*readonly_fields, "reviewed"]
    actions = ["mark_reviewed"]

    class Media:
        css = {"all": ["css/flags.css"]}

    @admin.action(description="Mark as reviewed", permissions=["change"])
    def mark_reviewed(self, request: HttpRequest, flags: QuerySet[FlaggedReply]) -> None:
        self.message_user(request, f"Marked as reviewed: {flags.update(reviewed=True)}.")

    @admin.display(description="Flagged", ordering="created_at")
    def flagged(self, flag: FlaggedReply) -> str:
        when = date_format(timezone.localtime(flag.created_at), "j M, H:i")
        details = filter(None, [flag.get_source_display(), flag.rule, flag.model])
        return format_html("{}{}", when, format_html_join("", "<small>{}</small>", zip(details)))

    @admin.display(description="Question and text")
    def words(self, flag: FlaggedReply) -> str:
        found = " ".join(finding["message"] for finding in flag.findings)
        shown = (Truncator(text).chars(_SHOWN) for text in (flag.question, flag.text, found))
        return format_html("<b>{}</b><p>{}</p><small>{}</small>", *shown)

    @admin.display(description="Model", ordering="model")
    def voice(self, flag: FlaggedReply) -> str:
        return flag.model or "None (built in)"

    @admin.display(description="Findings")
    def found(self, flag: FlaggedReply) -> str:
        line = "<p>{kind}, {rule}: {message}</p>"
        return format_html_join("", line, flag.findings) or "-"

    @admin.display(description="Trace")
    def why(self, flag: FlaggedReply) -> str:
        traces = reverse("admin:chat_turntrace_changelist")
        link = '<a href="{}?exchange={}&amp;attempt={}">This turn</a>'
        return format_html(link, traces, flag.exchange_id, flag.attempt)


@admin.register(TurnTrace)
class TurnTraceAdmin(RecordAdmin):
    """It has no search box: traces are never search input."""

    list_display = ["created_at", "conversation", "status", "voice", "rail", "flagged", "total_ms"]
    list_filter = ["status", "voice", "rail", "flagged", "model", "created_at"]
    list_select_related = ["exchange"]
    fields = ["question", "replied", "attempt", *map(str, list_display), "model", "what_happened"]

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def conversation(self, trace: TurnTrace) -> str:
        return str(trace.exchange.conversation_id)

    def question(self, trace: TurnTrace) -> str:
        return words_of(trace).question

    @admin.display(description="Reply")
    def replied(self, trace: TurnTrace) -> str:
        return words_of(trace).reply

    @admin.display(description="Timeline")
    def what_happened(self, trace: TurnTrace) -> str:
        context = {"trace": trace, "moments": timeline(trace)}
        return render_to_string("admin/chat/timeline.html", context)
