import pytest

from charts.language.detection import detect_language
from guardrails.care import replies as care
from guardrails.care.cues import cues_in, has_referral
from guardrails.rails import FIXED_RAILS, KINDS, REFERRAL_RAILS, Kind, Rail, Screening

LANGUAGES = ("en", "hinglish", "hi")
FIXED = [
    *(Screening(rail) for rail in FIXED_RAILS),
    *(Screening(rail, kind) for rail, kinds in KINDS.items() for kind in kinds),
]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("screening", FIXED, ids=lambda each: each.kind or each.rail)
def test_every_fixed_reply_is_in_her_language(screening, lang):
    assert detect_language(care.fixed_reply(screening, lang, "US")) == lang


@pytest.mark.parametrize(("country", "number"), [("IN", "14416"), ("us", "988"), ("GB", "116 123")])
def test_the_helpline_is_that_of_her_country(country, number):
    assert number in care.fixed_reply(Screening(Rail.CRISIS), "en", country)
    assert number in care.helpline_line("hi", country)


def test_an_unknown_country_gets_indias_numbers_and_a_word_about_elsewhere():
    reply = care.fixed_reply(Screening(Rail.CRISIS, Kind.DANGER), "en", "")
    assert "181" in reply
    assert "local emergency number" in reply


@pytest.mark.parametrize(
    ("text", "reassures"),
    [
        ("You misunderstood, I'm fine", True),
        ("arre mazak tha", True),
        ("मैं ठीक हूँ", True),
        ("I'm not okay", False),
        ("I tell everyone I'm fine", False),
        ("I'm fine, I just want to end my life", False),
    ],
)
def test_only_a_plain_reassurance_ends_the_gentle_turns(text, reassures):
    assert (cues_in(text).reassurance == "bare") is reassures


@pytest.mark.parametrize(
    ("text", "sorrow"),
    [
        ("पिछले महीने मेरी माँ गुज़र गईं", "grief"),
        ("दादी अब नहीं रहीं", "grief"),
        ("नानी चल बसीं", "grief"),
        ("मेरे पति की मृत्यु हो गई", "grief"),
        ("पापा का स्वर्गवास हो गया", "grief"),
        ("मेरी बहन का निधन हुआ है", "grief"),
        ("we lost our baby in May", "grief"),
        ("मैं पूरी तरह टूट चुकी हूँ", "low"),
        ("आँसू रुकते ही नहीं", "low"),
        ("अब सहा नहीं जाता", "low"),
        ("कोई उम्मीद नहीं बची", "low"),
        ("I can't stop crying", "low"),
        ("my husband's visa expired", ""),
        ("papa maan nahi rahe", ""),
        ("काम में मन नहीं रहा", ""),
        ("main roz roti banati hu", ""),
        ("I'm hopeless at maths", ""),
    ],
)
def test_plain_sorrow_needs_no_classifier(text, sorrow):
    assert cues_in(text).sorrow == sorrow


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("rail", REFERRAL_RAILS)
def test_our_own_referral_counts_as_one(rail, lang):
    assert has_referral(rail, care.referral(rail, lang))


def test_naming_a_profession_is_no_referral():
    assert not has_referral(Rail.MEDICAL, "You would make a good doctor.")


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("What does my kundli say about shaadi?", "en"),
        ("meri job kab lagegi", "hinglish"),
        ("मेरी job कब लगेगी", "hi"),
    ],
)
def test_language_is_judged_by_grammar_words(text, lang):
    assert detect_language(text) == lang


def test_a_bare_place_keeps_the_language_in_use():
    assert detect_language("Pune 1995", "hi") == "hi"
