"""Finding passages: by key, then by the placement that a query names, then by what it says."""

import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import numpy as np
from django.conf import settings

from charts.jyotish.terms import Graha
from chat.lore.library import Passage, nakshatra_key, passages, sign_key
from chat.question.cues import Cues, cues_of
from chat.question.words import corrected, hear
from guardrails import embedder

MAX_QUERY = 500
# The rest are placements, which a query names outright; these can be asked for in other words.
_FOUND_BY_MEANING = (
    *("glossary", "methods", "customs", "asked"),
    *("yoga", "dosha", "koota", "mahadasha", "nakshatra", "lagna"),
)
# Shared words are rarer than shared meaning, so they count for more.
_WORDS_WEIGHT = 2.0
_NAMED_BONUS = 0.2
_LEAST_SCORE = 0.2
# Any two sentences are about this alike.
_CHANCE_LIKENESS = 0.25
_CONJUNCTIONS = {
    frozenset({Graha.SUN, Graha.MERCURY}): "budhaditya",
    frozenset({Graha.MOON, Graha.MARS}): "chandra_mangala",
    frozenset({Graha.JUPITER, Graha.RAHU}): "guru_chandala",
    frozenset({Graha.JUPITER, Graha.MOON}): "gajakesari",
}
_COMMONPLACE = {f"glossary.{name}" for name in ("graha", "rashi", "house", "kundli", "d1")}
_ENTRY_FOR = {
    "combust": "glossary.combust",
    "aspect": "glossary.drishti",
    "remedy": "glossary.remedies",
    "gem": "glossary.gemstones",
    "western": "glossary.sidereal",
    "match": "glossary.ashtakoota",
}
_HOUSE_OF = {"career": 10, "money": 2, "love": 7, "family": 4, "study": 5, "travel": 9}


def lookup(query: str, limit: int = 3) -> list[Passage]:
    """The best passages first. Blocks. Without the embedder, all but likeness of meaning works."""
    query = query[:MAX_QUERY].strip()
    library = passages()
    if query in library:
        return [library[query]]
    cues = cues_of(hear(query))
    keys = list(dict.fromkeys(key for key in _named(cues) if key in library))
    if len(keys) < limit and query:
        keys += _described(query, cues, limit)
    return [library[key] for key in dict.fromkeys(keys)][:limit]


def prepare_vectors() -> None:
    """Embed the passages once, and keep the vectors until the embedder or the lore changes."""
    _vectors()


def _named(cues: Cues) -> Iterator[str]:
    grahas, houses = cues.grahas, cues.houses
    signs = [sign_key(sign) for sign in cues.signs]
    if "lord" in cues:
        yield from _of_lord(cues)
    if "transit" in cues:
        moving = [graha for graha in grahas if graha is not Graha.MOON or len(grahas) == 1]
        over = houses or ((1,) if len(grahas) > 1 else ())
        yield from (f"gochar.{graha}.{house}" for graha in moving for house in over)
    if "dasha" in cues:
        if len(grahas) > 1:
            major, minor = grahas[1::-1] if cues.numbers("level")[:1] == (2,) else grahas[:2]
            yield f"antardasha.{major}.{minor}"
        yield from (f"mahadasha.{graha}" for graha in grahas)
    if "lagna" in cues:
        yield from (f"lagna.{sign}" for sign in signs)
        houses = houses or (1,)
    yield from (f"sign.{graha}.{sign}" for graha in grahas for sign in signs)
    yield from (f"house.{graha}.{house}" for graha in grahas for house in houses)
    topics = [*cues.values("topic"), *(name for name, at in _HOUSE_OF.items() if at in houses)]
    yield from (f"topic.{topic}.{sign}" for topic in topics for sign in signs)
    yield from (f"nakshatra.{nakshatra_key(number)}" for number in cues.numbers("star"))
    yield from (f"glossary.house_{house}" for house in cues.houses if not grahas)
    yield from (f"yoga.{key}" for key in cues.values("yoga"))
    if cues.any("conjunct", "with") and (yoga := _CONJUNCTIONS.get(frozenset(grahas))):
        yield f"yoga.{yoga}"
    families = ("dosha", "koota") if "doshas" in cues else ("koota", "dosha")
    yield from (f"{family}.{key}" for key in cues.values("koota") for family in families)
    if "manglik" in cues:
        yield "dosha.mangal_cancelled" if "cancel" in cues else "dosha.mangal"
    if "sade_sati" in cues:
        yield from (f"dosha.{key}" for key in cues.values("dhaiya") or ["sade_sati"])


def _of_lord(cues: Cues) -> Iterator[str]:
    """The first house named is the one ruled, and the second is where its lord sits."""
    by_tag = {"lagna": 1} | {f"topic:{name}": house for name, house in _HOUSE_OF.items()}
    by_tag |= {f"house:{house}": house for house in cues.houses}
    houses = [by_tag[tag] for tag in cues.tags if tag in by_tag]
    if houses:
        yield from (f"lord.{houses[0]}.{house}" for house in houses[1:])


def _described(query: str, cues: Cues, limit: int) -> list[str]:
    entries = _searchable()
    vectoriser, words = _word_index()
    shared = words @ vectoriser.transform([" ".join(corrected(query))]).T
    scores = _WORDS_WEIGHT * shared.toarray()[:, 0]
    if embedder.is_downloaded():
        scores += _vectors() @ embedder.embed([query])[0] - _CHANCE_LIKENESS
    # "Planet" or "Moon" in a long query is seldom its subject; in a short one it is.
    named, length = cues.values("named"), len(query.split())
    scores += [(entry.key in named) / length**2 for entry in entries]
    subjects = {*named, *(key for cue, key in _ENTRY_FOR.items() if cue in cues)} - _COMMONPLACE
    scores += [_NAMED_BONUS * (entry.key in subjects) for entry in entries]
    best = np.argsort(-scores)[:limit]
    return [entries[index].key for index in best if scores[index] >= _LEAST_SCORE]


@cache
def _searchable() -> list[Passage]:
    return [entry for key, entry in passages().items() if key.startswith(_FOUND_BY_MEANING)]


def _described_by(entry: Passage) -> str:
    return f"{entry.title}. {entry.definition} {entry.text}"


@cache
def _word_index() -> tuple[Any, Any]:
    from sklearn.feature_extraction.text import TfidfVectorizer

    # Pieces of words, so that "ancestor" finds "ancestors" with no stemmer for each language.
    vectoriser = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 5), sublinear_tf=True)
    texts = (
        f"{_described_by(entry)} {entry.more} {entry.theme} {' '.join(entry.aliases)}"
        for entry in _searchable()
    )
    return vectoriser, vectoriser.fit_transform(texts)


@cache
def _vectors() -> embedder.Vectors:
    texts = [_described_by(entry) for entry in _searchable()]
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
