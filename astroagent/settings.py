"""Django settings. Everything that an operator may set is listed in .env.example."""

from pathlib import Path
from typing import Any

import django_stubs_ext
import platformdirs
from csp.constants import NONE, SELF

from astroagent.environment import (
    address,
    allowed_hosts,
    mail_settings,
    number,
    read_environment,
    seconds,
    secret_keys,
    tile_hosts,
)

# Lets typed code write ModelAdmin[Profile] and the like.
django_stubs_ext.monkeypatch()

env = read_environment()
PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates and static files inside the package; a checkout, beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DATA_DIR = Path(env.str("ASTROAGENT_HOME", platformdirs.user_data_dir("astroagent"))).expanduser()
PLACE_INDEX = DATA_DIR / "places.sqlite3"
AUDIT_LOG = DATA_DIR / "logs" / "audit.jsonl"

SECRET_KEY, SECRET_KEY_FALLBACKS = secret_keys(env, DATA_DIR)
DEBUG = env.bool("DEBUG", False)
ALLOWED_HOSTS = allowed_hosts(env)
SOURCE_URL = env.str("SOURCE_URL", "")

INSTALLED_APPS = [
    "astroagent",
    "evaluation",
    "chat",
    "chat.memory",
    "chat.providers",
    "guardrails",
    "charts",
    "charts.links",
    "astroagent.accounts",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    # Below the static files: it gzips a stream in pieces, and browsers read only the first.
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "astroagent.accounts.middleware.NoStoreMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "astroagent.accounts.middleware.PreferencesMiddleware",
    "astroagent.accounts.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "astroagent.urls"
ASGI_APPLICATION = "astroagent.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates", PACKAGE.parent / "charts" / "subjects"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
FORM_RENDERER = "astroagent.rendering.FormRenderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_MAX_AGE = 600

# Storage: SQLite and memory on one machine; PostgreSQL and Redis to share between workers.
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, Any] = {
    "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "db.sqlite3"}
}
if DATABASE_URL := address(env, "DATABASE_URL", "postgres", "postgresql", "sqlite"):
    DATABASES["default"] = env.db_url_config(DATABASE_URL)
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # Without IMMEDIATE, a read followed by a write fails with "database is locked" under load.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON"
        ),
    }
    # A reply writes once a sentence, which should not mean opening the file once a sentence.
    DATABASES["default"]["CONN_MAX_AGE"] = None
else:
    # Under ASGI each request has a thread of its own, so only a pool can reuse connections.
    pool = {"min_size": 1, "max_size": 20, "max_idle": 60, "timeout": 5}
    DATABASES["default"].setdefault("OPTIONS", {}).update(pool=pool, connect_timeout=5)
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True

CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "astroagent.layers.LocalChannelLayer"}}
if REDIS_URL := address(env, "REDIS_URL", "redis", "rediss", "unix"):
    patience = {"socket_timeout": 1, "socket_connect_timeout": 1}
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": patience,
    }
    # Pub/sub, since the core layer drops what passes its cap and forgets groups on a restart.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, **patience}]},
    }

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "chat:new"
LOGOUT_REDIRECT_URL = "front"
CAN_SEND_EMAIL = "EMAIL_URL" in env
if CAN_SEND_EMAIL:
    globals().update(mail_settings(env))
    EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "astroagent@localhost")

# Each is a count and a window in seconds.
RATE_LIMITS = {
    "login": (10, 300),
    "login_address": (100, 300),
    "signup": (20, 3600),
    "reset": (5, 3600),
    "question": (30, 60),
    "import": (30, 3600),
    "share": (30, 3600),
    "key_test": (20, 600),
    # Open to visitors, many of whom share one address on a mobile network.
    "page": (120, 60),
    "reading": (40, 60),
    "places": (600, 60),
}

# An astrologer brings a folder of .jhd files, one for each client.
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
# The server refuses more. The largest import, in that many files, takes a little over half of it.
MAX_BODY_BYTES = 5_000_000

BEHIND_HTTPS_PROXY = env.bool("BEHIND_HTTPS_PROXY", False)
if BEHIND_HTTPS_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^health/"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("hi", "हिन्दी")]
LOCALE_PATHS = [PACKAGE.parent / "charts/language"]
TIME_ZONE = "UTC"
USE_TZ = True

GEOCODER = env.str("GEOCODER", "photon")
GEOCODER_URL = env.str("GEOCODER_URL", "")
MAP_TILE_URL = env.str("MAP_TILE_URL", "https://tile.openstreetmap.org/{z}/{x}/{y}.png")

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", *tile_hosts(MAP_TILE_URL)],
        "base-uri": [NONE],
        "object-src": [NONE],
        "frame-ancestors": [NONE],
        "form-action": [SELF],
    }
}

# Models. Each role is a provider and a model name; both empty means that the role is unset.
MODEL_ROLES = {
    role.lower(): (env.str(f"{role}_PROVIDER", ""), env.str(f"{role}_MODEL", ""))
    for role in ("DEFAULT", "SMALL", "FALLBACK", "EVAL", "SWEEP", "JUDGE")
}
PROVIDER_KEYS = {
    "openrouter": env.str("OPENROUTER_API_KEY", ""),
    "ollama_cloud": env.str("OLLAMA_API_KEY", ""),
    "openai": env.str("OPENAI_API_KEY", ""),
    "gemini": env.str("GEMINI_API_KEY", ""),
    "custom": env.str("CUSTOM_API_KEY", ""),
}
CUSTOM_BASE_URL = env.str("CUSTOM_BASE_URL", "")
OLLAMA_BASE_URL = env.str("OLLAMA_BASE_URL", "")
MODEL_PARAMETERS = env.str("MODEL_PARAMETERS", "{}")
CONTEXT_WINDOW = int(number(env, "CONTEXT_WINDOW", 0))
FIRST_TOKEN_TIMEOUT = seconds(env, "FIRST_TOKEN_TIMEOUT")  # None leaves each provider its own
TURN_TIMEOUT = seconds(env, "TURN_TIMEOUT")
LOOPBACK_PROVIDERS_ONLY = False
USER_DAILY_TURNS = int(number(env, "USER_DAILY_TURNS", 100))
SITE_DAILY_TURNS = int(number(env, "SITE_DAILY_TURNS", 5000))

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
