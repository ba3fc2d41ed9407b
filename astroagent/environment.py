"""Reading the operator's settings, and the secret that the data folder keeps."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path

import environ
from django.core.exceptions import ImproperlyConfigured


def read_environment() -> environ.Env:
    """The environment over `.env` in the working folder. An empty value counts as unset."""
    if (dotenv := Path(".env")).is_file():
        environ.Env.read_env(dotenv, encoding="utf-8-sig")
    env = environ.Env()
    env.ENVIRON = {name: value.strip() for name, value in os.environ.items() if value.strip()}
    return env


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


def secret_key(home: Path) -> str:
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
