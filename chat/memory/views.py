from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from astroagent.accounts.http import UserRequest
from chat.memory import recall


@require_safe
def show(request: UserRequest) -> HttpResponse:
    memories = recall.current(request.user.pk, timezone.now()).defer("vector")
    return render(request, "memory/list.html", {"kept": memories})


@require_POST
def switch(request: UserRequest) -> HttpResponse:
    request.user.memory_on = "on" in request.POST
    request.user.save(update_fields=["memory_on"])
    return redirect("memory:list")


@require_POST
def forget(request: UserRequest, pk: int) -> HttpResponse:
    get_object_or_404(request.user.memories, pk=pk).delete()
    return redirect("memory:list")


@require_POST
def forget_all(request: UserRequest) -> HttpResponse:
    request.user.memories.all().delete()
    return redirect("memory:list")
