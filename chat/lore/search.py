"""Finding passages: by key, then by the terms in a query, then by its meaning."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np
from django.conf import settings

from charts.jyotish.terms import Sign
from chat.lore.library import Passage, nakshatra_key, passages, sign_key
from guardrails import embedder
from guardrails.vocabulary import Token, fold, tokenise

MAX_QUERY = 500
# The rest are placements, which a query names outright; these can be asked for in other words.
_FOUND_BY_MEANING = ("glossary", "yoga", "dosha", "koota", "mahadasha", "nakshatra", "lagna")
_LEAST_LIKENESS = 0.3
_TOPICS = ("career", "money", "love", "family", "study", "wellbeing", "travel")
_WORD = re.compile(r"[\w\u0900-\u0963]+")


def lookup(query: str, limit: int = 3) -> list[Passage]:
    """The best passages first. Blocks. Without the embedder, keys and terms still work."""
    query = query[:MAX_QUERY].strip()
    library = passages()
    if query in library:
        return [library[query]]
    keys = [key for key in _by_terms(tokenise(query)) if key in library]
    named = _by_alias(query)
    # A term's bare definition must leave room for what the rest of the query means.
    keys = list(dict.fromkeys(keys + named[: max(1, limit - 1)]))
    if len(keys) < limit and query and embedder.is_downloaded():
        keys += _by_meaning(query, limit)
    return [library[key] for key in dict.fromkeys(keys + named)][:limit]


def prepare_vectors() -> None:
    """Embed the passages once, and keep the vectors until the embedder or the lore changes."""
    _vectors()


def _by_terms(tokens: list[Token]) -> Iterator[str]:
    def keys(*kinds: str) -> list[str]:
        return [token.key for token in tokens if token.kind in kinds]

    words = {token.text for token in tokens}
    grahas = keys("graha")
    signs = [sign_key(Sign(int(number))) for number in keys("sign")]
    houses = keys("house_lord", "house", "ordinal")
    if keys("house_lord") or not words.isdisjoint(("lord", "ruler", "swami", "स्वामी")):
        yield from (f"lord.{houses[0]}.{house}" for house in houses[1:])
    if not words.isdisjoint(("transit", "transits", "transiting", "gochar", "गोचर")):
        yield from (f"gochar.{graha}.{house}" for graha in grahas for house in houses)
    if levels := keys("dasha"):
        if len(grahas) > 1:
            major, minor = grahas[1::-1] if levels[:2] == ["2", "1"] else grahas[:2]
            yield f"antardasha.{major}.{minor}"
        yield from (f"mahadasha.{graha}" for graha in grahas)
    yield from (f"sign.{graha}.{sign}" for graha in grahas for sign in signs)
    yield from (f"house.{graha}.{house}" for graha in grahas for house in houses)
    if keys("lagna") or "rising" in words:
        yield from (f"lagna.{sign}" for sign in signs)
    yield from (f"topic.{topic}.{sign}" for topic in _TOPICS if topic in words for sign in signs)
    yield from (f"nakshatra.{nakshatra_key(int(number))}" for number in keys("nakshatra"))
    yield from (f"yoga.{key}" for key in keys("yoga"))
    yield from (f"dosha.{key}" for key in keys("dosha"))
    yield from (f"{family}.{key}" for key in keys("koota") for family in ("koota", "dosha"))


def _by_alias(query: str) -> list[str]:
    """Glossary entries that the query names, the most particular name first."""
    text = _spaced(query)
    found = [(len(alias), key) for alias, key in _aliases().items() if alias in text]
    return list(dict.fromkeys(key for _, key in sorted(found, reverse=True)))


def _spaced(text: str) -> str:
    return f" {' '.join(_WORD.findall(fold(text)))} "


@cache
def _aliases() -> dict[str, str]:
    return {_spaced(alias): key for key, entry in passages().items() for alias in entry.aliases}


def _by_meaning(query: str, limit: int) -> list[str]:
    likeness = _vectors() @ embedder.embed([query])[0]
    best = np.argsort(-likeness)[:limit]
    return [_searchable()[index].key for index in best if likeness[index] >= _LEAST_LIKENESS]


@cache
def _searchable() -> list[Passage]:
    return [entry for key, entry in passages().items() if key.startswith(_FOUND_BY_MEANING)]


@cache
def _vectors() -> embedder.Vectors:
    texts = [f"{entry.title}. {entry.definition} {entry.text}" for entry in _searchable()]
    digest = hashlib.sha256("\n".join([embedder.EMBEDDER_ID, *texts]).encode()).hexdigest()
    path = Path(settings.DATA_DIR) / f"lore-{digest[:16]}.npy"
    if not path.exists():
        vectors = embedder.embed(texts)
        path.parent.mkdir(parents=True, exist_ok=True)
        # Renamed into place, so that another process never reads half a file.
        with NamedTemporaryFile(dir=path.parent, delete=False) as file:
            np.save(file, vectors)
        Path(file.name).replace(path)
    return np.asarray(np.load(path), dtype=np.float32)
