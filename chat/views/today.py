from django.http import HttpResponse
from django.shortcuts import redirect

from astroagent.accounts.http import UserRequest


def show(request: UserRequest) -> HttpResponse:
    return redirect("chat:new")
