from itertools import product

import pytest

from charts.jyotish.matching import MAXIMUM
from charts.jyotish.sade_sati import Phase
from charts.jyotish.terms import HOUSES, Graha, Sign
from charts.jyotish.vargas import DIVISIONS
from charts.language.sentences import split
from chat.lore import search
from chat.lore.library import nakshatra_key, passage, passages, sign_key

SIGNS = [sign_key(sign) for sign in Sign]
TOPICS = ("career", "money", "love", "family", "study", "wellbeing", "travel")
FAMILIES = {
    "sign": (Graha, SIGNS),
    "house": (Graha, HOUSES),
    "lord": (HOUSES, HOUSES),
    "lagna": (SIGNS,),
    "nakshatra": ([nakshatra_key(number) for number in range(1, 28)],),
    "mahadasha": (Graha,),
    "antardasha": (Graha, Graha),
    "gochar": (Graha, HOUSES),
    "topic": (TOPICS, SIGNS),
    "koota": (MAXIMUM,),
    "dosha": (Phase,),
    "glossary": ([*Graha, *SIGNS, *(f"d{n}" for n in DIVISIONS), *(f"house_{h}" for h in HOUSES)],),
}


def keys_of(family):
    return {".".join(map(str, (family, *parts))) for parts in product(*FAMILIES[family])}


@pytest.fixture
def no_embedder(monkeypatch):
    monkeypatch.setattr(search.embedder, "is_downloaded", lambda: False)


@pytest.mark.parametrize("family", FAMILIES)
def test_no_placement_lacks_its_passage(family):
    assert keys_of(family) - set(passages()) == set()


@pytest.mark.parametrize("lang", ["hi", "hinglish"])
def test_every_passage_is_whole_in_every_language(lang):
    def parts(lang):
        names = ("text", "more", "definition", "theme", "high", "low")
        return {(key, n) for key, each in passages(lang).items() for n in names if getattr(each, n)}

    assert parts(lang) == parts("en")


def test_no_passage_borrows_a_sentence_from_another():
    sentences = [
        sentence.strip()
        for entry in passages().values()
        for sentence in split(f"{entry.text} {entry.more}")
    ]
    assert len(sentences) == len(set(sentences))


@pytest.mark.parametrize(
    ("query", "key"),
    [
        ("lord.10.4", "lord.10.4"),
        ("shani in makar rashi", "sign.saturn.capricorn"),
        ("satrun in aquarious", "sign.saturn.aquarius"),
        ("सातवें भाव में मंगल", "house.mars.7"),
        ("the career lord in the twelfth", "lord.10.12"),
        ("saptamesh in lagna", "lord.7.1"),
        ("Jupiter passing through the 8th from my moon", "gochar.jupiter.8"),
        ("venus sub period within rahu major period", "antardasha.rahu.venus"),
        ("sun and mercury together", "yoga.budhaditya"),
        ("the elephant and the lion", "yoga.gajakesari"),
        ("ayanamsa", "glossary.ayanamsa"),
    ],
)
def test_a_passage_is_found_first_by_its_key_terms_or_words(no_embedder, query, key):
    assert search.lookup(query)[0].key == key


@pytest.mark.parametrize("query", ["", "   ", "zzzz qqqq"])
def test_nothing_is_found_for_nothing(no_embedder, query):
    assert search.lookup(query) == []


@pytest.mark.skipif(not search.embedder.is_downloaded(), reason="needs the sentence embedder")
def test_meaning_finds_a_passage_that_shares_no_word_with_the_query(monkeypatch):
    # Embedding the whole library takes too long for a test.
    few = [passage(f"glossary.{name}") for name in ("retrograde", "tithi", "gemstones")]
    vectors = search.embedder.embed([entry.text for entry in few])
    monkeypatch.setattr(search, "_searchable", lambda: few)
    monkeypatch.setattr(search, "_vectors", lambda: vectors)
    monkeypatch.setattr(search, "_word_index", search._word_index.__wrapped__)
    assert search.lookup("एक ग्रह आकाश में पीछे की ओर चलता हुआ दिखता है")[0].key == "glossary.retrograde"
