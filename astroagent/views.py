"""The pages that need no account."""

import io
import zipfile

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render


@login_not_required
def front(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return redirect("chat:new")
    return render(request, "front.html")


@login_not_required
def source(request: HttpRequest) -> HttpResponse:
    return redirect(settings.SOURCE_URL)
