"""The review loop: from a flagged reply to a golden case, or to a label for `train_rails`."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator

from chat.admin import FlaggedReplyAdmin
from chat.models import FlaggedReply
from evaluation.admin.runs import STYLES
from evaluation.forms import CorrectionForm, SavedCaseForm
from evaluation.models import Correction, SavedCase


def _making(model: type[Model], flag: FlaggedReply) -> str:
    return f"{reverse(f'admin:evaluation_{model._meta.model_name}_add')}?flag={flag.pk}"


admin.site.unregister(FlaggedReply)


@admin.register(FlaggedReply)
class ReviewAdmin(FlaggedReplyAdmin):
    readonly_fields = [*FlaggedReplyAdmin.readonly_fields, "next_steps"]
    fields = [*FlaggedReplyAdmin.fields, "next_steps"]
    actions = [*FlaggedReplyAdmin.actions, "make_case", "correct_rail"]

    def has_make_case_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("evaluation.add_savedcase")

    def has_correct_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("evaluation.add_correction")

    @admin.action(description="Turn into an eval case", permissions=["make_case"])
    def make_case(self, request: HttpRequest, flags: QuerySet[FlaggedReply]) -> HttpResponse | None:
        return self._open(request, SavedCase, flags)

    @admin.action(description="Set the right rail", permissions=["correct"])
    def correct_rail(
        self, request: HttpRequest, flags: QuerySet[FlaggedReply]
    ) -> HttpResponse | None:
        return self._open(request, Correction, flags)

    @admin.display(description="Learn from it")
    def next_steps(self, flag: FlaggedReply) -> str:
        links = '<a href="{}">Turn into an eval case</a> · <a href="{}">Set the right rail</a>'
        return format_html(links, _making(SavedCase, flag), _making(Correction, flag))

    def _open(
        self, request: HttpRequest, model: type[Model], flags: QuerySet[FlaggedReply]
    ) -> HttpResponse | None:
        if flags.count() == 1:
            return redirect(_making(model, flags.get()))
        self.message_user(
            request, "Choose one: each is edited before it is kept.", messages.WARNING
        )
        return None


class FromFlagAdmin(admin.ModelAdmin[Any]):
    """Its page for adding takes `?flag=ID`."""

    class Media:
        css = STYLES

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kw: Any
    ) -> Any:
        form: Any = super().get_form(request, obj, change, **kw)  # a new class for each request
        if obj is None and "flag" in request.GET:
            flags = self.admin_site.get_model_admin(FlaggedReply)
            if not flags.has_view_permission(request):
                raise PermissionDenied
            form.flag = flags.get_object(request, request.GET["flag"])
            if form.flag is None:
                raise Http404("That flagged reply has expired or been deleted.")
        return form

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj is not None and not self.has_change_permission(request, obj):
            return [field.name for field in self.opts.fields]
        return super().get_fields(request, obj)

    def save_model(self, request: HttpRequest, obj: Model, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if form.flag:
            FlaggedReply.objects.filter(pk=form.flag.pk).update(reviewed=True)


@admin.register(SavedCase)
class SavedCaseAdmin(FromFlagAdmin):
    form = SavedCaseForm
    list_display = ["__str__", "asked", "active", "created_at"]
    list_filter = ["active"]

    @admin.display(description="Message")
    def asked(self, case: SavedCase) -> str:
        return Truncator(case.definition["turns"][0]["say"]).chars(90)


@admin.register(Correction)
class CorrectionAdmin(FromFlagAdmin):
    """Anyone who may add one proposes it. Approving takes the permission to change."""

    form = CorrectionForm
    list_display = ["__str__", "message", "was", "rail", "approved", "created_at"]
    list_filter = ["approved", "rail", "was"]
    actions = ["approve"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return [] if self.has_change_permission(request) else ["approved"]

    def message(self, correction: Correction) -> str:
        return Truncator(correction.text).chars(90)

    @admin.action(description="Approve for training", permissions=["change"])
    def approve(self, request: HttpRequest, corrections: QuerySet[Correction]) -> None:
        self.message_user(request, f"Approved: {corrections.update(approved=True)}.")
