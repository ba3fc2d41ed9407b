from django.http import HttpResponse
from django.shortcuts import render

from astroagent.accounts.http import UserRequest


def show(request: UserRequest, pk: int = 0) -> HttpResponse:
    return render(request, "base.html")
