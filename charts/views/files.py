"""Importing profiles with a preview, and exporting them."""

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
from charts.files.archive import archive
from charts.files.entry import BadFile, Entry
from charts.files.importing import PAGE_LIMITS, File, mark_duplicates, save
from charts.files.pending import Pending
from charts.files.rows import write_rows
from charts.setting import latest_date
from charts.wording import birth_line

# More wait their turn, which keeps the form under Django's limit on fields.
QUESTIONS_AT_ONCE = 200


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: UserRequest) -> HttpResponse:
    if request.method != "POST":
        return _choose(request)
    if not allow("import", request.user.pk):
        return _choose(request, _("That is a lot of imports. Please try again in an hour."), 429)
    try:
        if "pending" in request.POST:
            shown = Pending.unsealed(request.POST["pending"], request.user)
        else:
            shown = Pending(_uploaded(request))
        pending = shown.answered(request.POST)
        entries = pending.entries(latest_date(timezone.now()))
    except BadFile as error:
        return _choose(request, str(error))
    # Only what she has seen is saved, so a new answer always leads to a new preview.
    is_confirmed = "save" in request.POST and "pending" in request.POST and pending == shown
    if is_confirmed and not any(entry.needs_order for entry in entries):
        return _save(request, entries)
    return _preview(request, pending, mark_duplicates(entries, request.user))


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
    PAGE_LIMITS.check_size(sum(each.size or 0 for each in uploads))
    return [File.decoded(each.name or "", each.read()) for each in uploads]


def _choose(request: UserRequest, error: str = "", status: int = 200) -> HttpResponse:
    most_files = settings.DATA_UPLOAD_MAX_NUMBER_FILES
    context = {"error": error, "limits": PAGE_LIMITS, "most_files": most_files}
    return render(request, "charts/import.html", context, status=status)


def _preview(request: UserRequest, pending: Pending, entries: list[Entry]) -> HttpResponse:
    questions = [(index, entry) for index, entry in enumerate(entries) if entry.choices]
    unordered = [entry for entry in entries if entry.needs_order]
    context = {
        "pending": pending.sealed(request.user),
        "unordered": unordered,
        "questions": questions[:QUESTIONS_AT_ONCE],
        "question_count": len(questions),
        "ready": [(e, birth_line(e.birth)) for e in entries if e.birth and e.status == "ok"],
        "left_out": [e for e in entries if e.status != "ok" and not (e.choices or e.needs_order)],
    }
    return render(request, "charts/import_preview.html", context)


def _save(request: UserRequest, entries: list[Entry]) -> HttpResponse:
    saved = sum(entry.status == "ok" for entry in save(entries, request.user))
    message = ngettext("%(count)d profile imported.", "%(count)d profiles imported.", saved)
    messages.success(request, message % {"count": saved})
    if rest := len(entries) - saved:
        message = ngettext("%(count)d was left out.", "%(count)d were left out.", rest)
        messages.info(request, message % {"count": rest})
    return redirect("charts:profiles")
