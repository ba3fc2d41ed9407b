from collections.abc import Callable

from django.contrib.auth import middleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect


class PreferencesMiddleware(MiddlewareMixin):
    """Her chosen language wins over the browser's."""

    def process_request(self, request: HttpRequest) -> None:
        if language := getattr(request.user, "language", ""):
            translation.activate(language)
            request.LANGUAGE_CODE = language


class NoStoreMiddleware(MiddlewareMixin):
    """Phones are shared: after a logout or an ended share, Back must have to ask us again."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return response


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    """Every view needs an account unless it says otherwise."""

    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponse:
        # htmx would follow a redirect and put the login page inside the page.
        if getattr(request, "htmx", None):
            return HttpResponseClientRedirect(reverse("login"))
        return super().handle_no_permission(request, view_func)
