"""Users' API keys, encrypted under the site's secret."""

import base64

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.utils.crypto import salted_hmac


def _cipher() -> MultiFernet:
    secrets = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    derived = (salted_hmac("provider keys", "", each, algorithm="sha256") for each in secrets)
    return MultiFernet([Fernet(base64.urlsafe_b64encode(key.digest())) for key in derived])


def seal(key: str) -> str:
    return _cipher().encrypt(key.encode()).decode()


def unseal(token: str) -> str | None:
    """None if the token was sealed under a secret that the site no longer has."""
    try:
        return _cipher().decrypt(token).decode()
    except InvalidToken:
        return None
