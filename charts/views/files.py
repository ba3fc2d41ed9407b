"""Importing profiles with a preview, and exporting them."""

from itertools import accumulate

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_safe

from astroagent.accounts.http import UserRequest
from astroagent.accounts.limits import allow
from charts.files.archive import archive, is_export
from charts.files.columns import MEANINGS
from charts.files.entry import BadFile, Entry, source_key
from charts.files.importing import Answers, Batch, Layout, mark_duplicates, save
from charts.files.pending import Pending
from charts.files.rows import write_rows
from charts.files.source import PAGE_LIMITS, File, opened
from charts.setting import latest_date
from charts.wording import birth_line, coordinates

# More wait their turn, which keeps the form under Django's limit on fields.
QUESTIONS_AT_ONCE = 200
COLUMNS_AT_ONCE = 500
READY_SHOWN = 1000
LAYOUTS_KEPT = 10


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: UserRequest) -> HttpResponse:
    if request.method != "POST":
        return _choose(request)
    if not allow("import", request.user.pk):
        return _choose(request, _("That is a lot of imports. Please try again in an hour."), 429)
    today = latest_date(timezone.now())
    try:
        if "pending" in request.POST:
            shown = Pending.unsealed(request.POST["pending"], request.user)
        else:
            files = _uploaded(request)
            shown = Pending(files, Answers(columns=_remembered_columns(request, files)))
        pending = shown.answered(request.POST)
        batch = pending.read(today)
    except BadFile as error:
        return _choose(request, str(error))
    batch.entries = mark_duplicates(batch.entries, request.user)
    # Only what she has seen is saved, so a new answer always leads to a new preview.
    is_confirmed = "save" in request.POST and "pending" in request.POST and pending == shown
    is_restored = "restore" in request.POST and all(is_export(f.text) for f in pending.files)
    if (is_confirmed or is_restored) and not any(entry.needs_order for entry in batch.entries):
        _remember_columns(request, pending)
        return _save(request, batch.entries)
    if not batch.layouts and all(entry.about == "file" for entry in batch.entries):
        return _choose(request, " ".join(f"{e.file}: {e.message}" for e in batch.entries[:5]))
    return _preview(request, pending, batch)


@require_safe
def export_csv(request: UserRequest) -> HttpResponse:
    text = write_rows(request.user)
    return HttpResponse(text, "text/csv; charset=utf-8", headers=_download("csv"))


@require_safe
def export_json(request: UserRequest) -> HttpResponse:
    style = {"ensure_ascii": False, "indent": 1}
    return JsonResponse(archive(request.user), json_dumps_params=style, headers=_download("json"))


def _download(suffix: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="astroagent-profiles.{suffix}"'}


def _uploaded(request: UserRequest) -> list[File]:
    uploads = request.FILES.getlist("files")
    if not uploads:
        raise BadFile(_("Please choose at least one file."))
    return opened(((each.name or "", each.read()) for each in uploads), PAGE_LIMITS)


def _layout_key(file: File) -> str:
    return source_key(file.text[:2000].partition("\n")[0])


def _remembered_columns(request: UserRequest, files: list[File]) -> dict[str, dict[str, str]]:
    """What she said of the columns when she last imported a file that begins like this."""
    known = request.session.get("import_columns", {})
    return {
        str(n): known[key] for n, file in enumerate(files) if (key := _layout_key(file)) in known
    }


def _remember_columns(request: UserRequest, pending: Pending) -> None:
    chosen = pending.answers.columns
    if new := {
        _layout_key(f): chosen[str(n)] for n, f in enumerate(pending.files) if str(n) in chosen
    }:
        known = request.session.get("import_columns", {}) | new
        request.session["import_columns"] = dict(list(known.items())[-LAYOUTS_KEPT:])


def _choose(
    request: UserRequest, error: str = "", status: int = 200, *, restore: bool = False
) -> HttpResponse:
    most_files = settings.DATA_UPLOAD_MAX_NUMBER_FILES
    context = {"error": error, "limits": PAGE_LIMITS, "most_files": most_files, "restore": restore}
    return render(request, "charts/import.html", context, status=status)


def _preview(request: UserRequest, pending: Pending, batch: Batch) -> HttpResponse:
    sealed, entries = pending.sealed(request.user), batch.entries
    if len(sealed) > 0.9 * settings.DATA_UPLOAD_MAX_MEMORY_SIZE:  # it could not be sent back
        if all(is_export(file.text) for file in pending.files):
            return _choose(request, restore=True)
        return _choose(request, _("That is too much for one import. Please split it."))
    questions = [e for e in entries if (e.choices or e.takes_typing) and not e.needs_order]
    ready = [(entry, entry.birth) for entry in entries if entry.birth and entry.status == "ok"]
    context = {
        "pending": sealed,
        "layouts": _shown(batch.layouts),
        "meanings": MEANINGS,
        "unordered": [entry for entry in entries if entry.needs_order],
        "questions": [(entry.number, entry) for entry in questions[:QUESTIONS_AT_ONCE]],
        "question_count": len(questions),
        "ready": [(e, birth_line(b), coordinates(b.lat, b.lon)) for e, b in ready[:READY_SHOWN]],
        "ready_count": len(ready),
        "left_out": [e for e in entries if e.status != "ok" and not (e.choices or e.takes_typing)],
    }
    return render(request, "charts/import_preview.html", context)


def _shown(layouts: list[Layout]) -> list[Layout]:
    """As many as one form can hold, those that need her first."""
    layouts = sorted(layouts, key=lambda each: (not each.problem, not each.left_out))
    totals = accumulate(len(each.columns) for each in layouts)
    return [each for each, total in zip(layouts, totals, strict=True) if total <= COLUMNS_AT_ONCE]


def _save(request: UserRequest, entries: list[Entry]) -> HttpResponse:
    saved = sum(entry.status == "ok" for entry in save(entries, request.user))
    message = ngettext("%(count)d profile imported.", "%(count)d profiles imported.", saved)
    messages.success(request, message % {"count": saved})
    if rest := len(entries) - saved:
        message = ngettext("%(count)d was left out.", "%(count)d were left out.", rest)
        messages.info(request, message % {"count": rest})
    return redirect("charts:profiles")
