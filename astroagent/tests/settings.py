"""Settings for tests: their own data folder, no key, no model and no outside service."""

import os
import sys
import tempfile
from pathlib import Path

# Kept between runs, so that the place index is built once.
os.environ["ASTROAGENT_HOME"] = str(Path(sys.prefix) / "test-home")
# A developer's own environment or .env must never point the tests at real data.
for name in ("DATABASE_URL", "REDIS_URL"):
    os.environ[name] = os.environ.get(f"TEST_{name}", "")
if os.environ["REDIS_URL"]:
    # Each test process empties its cache, so each has a numbered database to itself.
    os.environ["REDIS_URL"] += "/" + os.environ.get("PYTEST_XDIST_WORKER", "0").removeprefix("gw")
os.environ["EMAIL_URL"] = os.environ["BEHIND_HTTPS_PROXY"] = os.environ["ALLOWED_HOSTS"] = ""

from astroagent.settings import *  # noqa: E402, F403
from astroagent.settings import DATABASES, MODEL_ROLES, PROVIDER_KEYS  # noqa: E402

SCRATCH = tempfile.TemporaryDirectory(prefix="astroagent-test-")
AUDIT_LOG = Path(SCRATCH.name) / "audit.jsonl"
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, since replies are written from other threads.
    DATABASES["default"]["TEST"] = {"NAME": str(Path(SCRATCH.name) / "db.sqlite3")}

MODEL_ROLES = dict.fromkeys(MODEL_ROLES, ("", ""))
PROVIDER_KEYS = dict.fromkeys(PROVIDER_KEYS, "")
CUSTOM_BASE_URL = OLLAMA_BASE_URL = ""
LOOPBACK_PROVIDERS_ONLY = True
GEOCODER = "off"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
