"""Runs and their results. Only `run_eval` writes them; an admin adds her own scores."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path
from django.utils.http import content_disposition_header
from django.utils.text import Truncator

from evaluation import export
from evaluation.comparison import compare
from evaluation.models import Result, Run
from evaluation.scorecard import scorecard
from evaluation.scoring.terms import DATA
from evaluation.statistics import Rate
from evaluation.trend import trends

STYLES = {"all": ["evaluation/admin.css"]}
_EXPORTS = {"md": ("text/markdown", export.as_markdown), "csv": ("text/csv", export.as_csv)}


@admin.register(Run)
class RunAdmin(admin.ModelAdmin[Run]):
    list_display = ["name", "suite", "model", "pass_rate", "whole", "commit", "created_at"]
    list_filter = ["suite", "model", "whole", "created_at"]
    fields = ["created_at"]
    actions = ["compare_two"]

    class Media:
        css = STYLES

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Results go with their run, though nobody may delete one alone."""
        return [str(run) for run in objs], {"runs": len(objs)}, set(), []

    @admin.display(description="Run", ordering="pk")
    def name(self, run: Run) -> str:
        return f"Run {run.pk}"

    def pass_rate(self, run: Run) -> str:
        return str(Rate(run.passed, run.cases))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": "Evaluation runs", "trends": trends()})

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        run = context["original"]
        earlier = Run.objects.filter(suite=run.suite, model=run.model, pk__lt=run.pk)
        context |= {
            "title": str(run),
            "subtitle": None,
            "tables": scorecard([run]),
            "previous": earlier.filter(whole=run.whole).first(),
            "failed": run.cases - run.passed,
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path(
                "<int:before>/compare/<int:after>/", guarded(self.comparison), name="compare_runs"
            ),
            *(
                path(
                    f"<int:pk>/export.{kind}", guarded(self.download), {"kind": kind}, f"run_{kind}"
                )
                for kind in _EXPORTS
            ),
            *super().get_urls(),
        ]

    @admin.action(description="Compare two runs", permissions=["view"])
    def compare_two(self, request: HttpRequest, runs: QuerySet[Run]) -> HttpResponse | None:
        chosen = list(runs.order_by("pk")[:3])
        if len(chosen) == 2 and chosen[0].suite == chosen[1].suite:
            return redirect("admin:compare_runs", chosen[0].pk, chosen[1].pk)
        self.message_user(request, "Choose two runs of one suite.", messages.WARNING)
        return None

    def comparison(self, request: HttpRequest, before: int, after: int) -> HttpResponse:
        old = self._viewable(request, pk=before)
        new = self._viewable(request, pk=after, suite=old.suite)
        context = {
            **self.admin_site.each_context(request),
            "title": f"Run {old.pk} and run {new.pk}, on {old.suite}",
            "runs": [old, new],
            "same_data": old.data_version == new.data_version,
            "groups": compare(old, new),
            "tables": scorecard([old, new]),
            "media": self.media["css"],
        }
        return render(request, "admin/evaluation/run/compare.html", context)

    def download(self, request: HttpRequest, pk: int, kind: str) -> HttpResponse:
        content_type, write = _EXPORTS[kind]
        text = write([self._viewable(request, pk=pk)])
        headers = {"Content-Disposition": content_disposition_header(True, f"run-{pk}.{kind}")}
        return HttpResponse(text, f"{content_type}; charset=utf-8", headers=headers)

    def _viewable(self, request: HttpRequest, **lookup: object) -> Run:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return get_object_or_404(Run, **lookup)


@admin.register(Result)
class ResultAdmin(admin.ModelAdmin[Result]):
    list_display = ["case", "passed", "asked", "why", "lang", "judging", "run"]
    list_filter = ["passed", "category", "lang", "judging"]
    list_select_related = ["run"]
    search_fields = ["case"]
    fieldsets = [
        ("Your scores for the last reply", {"fields": ["admin_warmth", "admin_helpfulness"]})
    ]

    class Media:
        css = STYLES

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    @admin.display(description="Last question")
    def asked(self, result: Result) -> str:
        return Truncator(result.transcript[-1]["question"]).chars(70)

    @admin.display(description="Reasons")
    def why(self, result: Result) -> str:
        return Truncator(" ".join(result.reasons)).chars(90)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        rubric = (DATA / "rubric.md").read_text(encoding="utf-8").split("\n\n")[1:-1]
        context |= {"title": str(context["original"]), "subtitle": None, "rubric": rubric}
        return super().render_change_form(request, context, *args, **kwargs)
