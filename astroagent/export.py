"""Everything that an account holds, as one JSON file."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from astroagent.accounts.http import UserRequest
from astroagent.accounts.models import User
from charts.files.archive import archive
from charts.models import Profile
from chat.models import Exchange, FlaggedReply, TurnTrace
from chat.providers.models import Preference

_ACCOUNT = "username email date_joined last_login country language chart_style memory_on"
_HOME = "home_place home_lat home_lon home_zone"


@require_safe
def download(request: UserRequest) -> HttpResponse:
    return JsonResponse(
        everything(request.user),
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": 'attachment; filename="astroagent-data.json"'},
    )


def everything(user: User) -> dict[str, Any]:
    """Also importable as a file of profiles. Her password and keys are left out."""
    shares = Profile.shared_with.through.objects.filter(profile__owner=user)
    exchanges = Exchange.objects.filter(conversation__user=user)
    return {
        **archive(user),
        "account": {name: getattr(user, name) for name in f"{_ACCOUNT} {_HOME}".split()},
        "shares": _rows(shares, "profile__name user__username"),
        "links": _rows(user.links.all(), "kind first__name second__name details created_at"),
        "conversations": [
            row | {"state": _with_first_keys(row["state"])}
            for row in _rows(user.conversations.all(), "id title created_at model state")
        ],
        "exchanges": _rows(
            exchanges,
            "id conversation asked_at question details status reply card tools voice model",
        ),
        "flagged_replies": _rows(
            FlaggedReply.objects.filter(exchange__in=exchanges), "exchange source created_at"
        ),
        "turn_records": _rows(
            TurnTrace.objects.filter(exchange__in=exchanges), "exchange created_at rail total_ms"
        ),
        "memories": _rows(user.memories.all(), "text created_at"),
        "model_preference": _rows(Preference.objects.filter(user=user), "provider allow_fallback"),
        "providers": _rows(user.connections.all(), "provider model"),
    }


def _with_first_keys(state: dict[str, Any]) -> dict[str, Any]:
    """A download never loses a key, and the first ones named two of the people by their seats."""
    seats = {1: "subject", 2: "partner"}
    typed = (each for each in state.get("people", ()) if "birth" in each and each["id"] in seats)
    added: dict[str, Any] = {seats[each["id"]]: each for each in typed}
    added["pending"] = [
        each | {"whose": "partner" if each.get("who", {}).get("relation") else "subject"}
        for each in state.get("pending", ())
    ]
    added["just_given"] = seats.get(state.get("just_given", 0))
    return state | {key: value for key, value in added.items() if value}


def _rows(found: QuerySet[Any], fields: str) -> list[dict[str, Any]]:
    return list(found.values(*fields.split()))
