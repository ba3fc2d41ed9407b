from django.http import HttpResponse
from django.shortcuts import render

from astroagent.accounts.http import UserRequest


def index(request: UserRequest, pk: int = 0) -> HttpResponse:
    return render(request, "base.html")


def new(request: UserRequest, pk: int = 0) -> HttpResponse:
    return render(request, "base.html")


def edit(request: UserRequest, pk: int = 0) -> HttpResponse:
    return render(request, "base.html")
