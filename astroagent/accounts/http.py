from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails

from astroagent.accounts.models import User


class UserRequest(HttpRequest):
    """The type of a request that has passed the login middleware."""

    user: User
    htmx: HtmxDetails
