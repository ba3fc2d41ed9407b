"""Reading the operator's settings, and the secret that the data folder keeps."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

_STARTTLS_PORTS = (25, 587)


class _Env(environ.Env):  # type: ignore[misc]
    def get_value(self, var: str, cast: Any = None, default: Any = None, **options: Any) -> Any:
        # The library takes a value that begins with "$", as a secret may, for another's name.
        return self.parse_value(self.ENVIRON[var], cast) if var in self.ENVIRON else default


def read_environment() -> environ.Env:
    """The environment over `.env` in the working folder. An empty value counts as unset."""
    if (dotenv := Path(".env")).is_file():
        environ.Env.read_env(dotenv, encoding="utf-8-sig")
    env = _Env()
    env.ENVIRON = {name: value.strip() for name, value in os.environ.items() if value.strip()}
    return env


def listed(env: environ.Env, name: str) -> list[str]:
    return [item.strip() for item in env.str(name, default="").split(",") if item.strip()]


def allowed_hosts(env: environ.Env) -> list[str]:
    hosts = env.str("ALLOWED_HOSTS", default="").replace(",", " ").split()
    return hosts or ["localhost", "127.0.0.1", "[::1]"]


def number(env: environ.Env, name: str, default: float) -> float:
    try:
        return float(env.str(name, default=str(default)))
    except ValueError:
        raise ImproperlyConfigured(f"{name} must be a number, such as {default:g}.") from None


def seconds(env: environ.Env, name: str) -> float | None:
    return number(env, name, 30) if env.str(name, default="") else None


def address(env: environ.Env, name: str, *schemes: str) -> str:
    """A service's URL, or empty. An error leaves the value out, since it may hold a password."""
    url: str = env.str(name, default="")
    if url and not url.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise ImproperlyConfigured(f"{name} must begin with {schemes[0]}://")
    return url


def mail_settings(env: environ.Env) -> dict[str, Any]:
    try:
        url = urlsplit(env.str("EMAIL_URL"))
        # smtps is TLS from the first byte, which the library would take for STARTTLS.
        if url.scheme == "smtps" and url.port not in _STARTTLS_PORTS:
            url = url._replace(scheme="smtp+ssl")
        return dict(env.email_url_config(url.geturl()))
    except (ValueError, ImproperlyConfigured):
        raise ImproperlyConfigured(
            "EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587 or smtps://…:465, "
            "with any symbols in the password percent-encoded."
        ) from None


def tile_hosts(template: str) -> list[str]:
    """Leaflet fills `{s}` with a, b or c."""
    host = urlsplit(template).netloc
    return sorted({host.replace("{s}", letter) for letter in "abc"} - {""})


def secret_keys(env: environ.Env, home: Path) -> tuple[str, list[str]]:
    """The key in use, and older ones that still open what they sealed."""
    kept = _kept_secret(home)
    key, older = env.str("SECRET_KEY", default=kept), listed(env, "SECRET_KEY_FALLBACKS")
    # Release 0.1 passed over such a key, and sealed sessions and providers' keys with the folder's.
    return key, [*older, kept] if key.startswith("$") else older


def _kept_secret(home: Path) -> str:
    """The data folder's secret, made on first use."""
    path = home / "secret_key"
    try:
        if not path.exists():
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile("w", dir=home) as draft:
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                # A link appears whole or not at all, and the first of two workers wins.
                with contextlib.suppress(FileExistsError):
                    os.link(draft.name, path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"cannot use the data folder {home} ({error.strerror}). Set ASTROAGENT_HOME."
        ) from None
