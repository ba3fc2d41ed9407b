"""What a visitor with no account has told us. It is kept in her browser, never in the database."""

import datetime as dt
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from pydantic import TypeAdapter, ValidationError

from charts.person import Location, Person

T = TypeVar("T")


@dataclass(frozen=True)
class Cookie(Generic[T]):
    """Signed, so that its value is one that a form has accepted."""

    name: str
    adapter: TypeAdapter[T]
    lifetime: dt.timedelta

    def read(self, request: HttpRequest) -> T | None:
        with suppress(KeyError, signing.BadSignature, ValidationError):
            data = signing.loads(request.COOKIES[self.name], salt=self.name, max_age=self.lifetime)
            return self.adapter.validate_python(data)
        return None

    def write(self, response: HttpResponse, value: T) -> HttpResponse:
        data = self.adapter.dump_python(value, mode="json", exclude_defaults=True)
        response.set_cookie(
            self.name,
            signing.dumps(data, salt=self.name, compress=True),
            max_age=self.lifetime,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response

    def erase(self, response: HttpResponse) -> HttpResponse:
        response.delete_cookie(self.name, samesite="Lax")
        return response


# Long enough to read and sign up, and no longer, since phones are shared.
BIRTH = Cookie("birth", TypeAdapter(Person), dt.timedelta(minutes=30))
HOME = Cookie("home", TypeAdapter(Location), dt.timedelta(days=365))
