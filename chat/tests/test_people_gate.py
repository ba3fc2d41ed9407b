"""The gate judges a sentence on the chart of whoever it speaks of."""

from dataclasses import replace

import pytest

from charts.language.messages import LANGUAGES
from charts.language.naming import called
from charts.language.wording import Wording
from charts.person import RELATIONS
from charts.setting import Setting
from charts.subjects import placements
from charts.subjects.sheet import Sheet
from chat.tests.reader_fixture import ASHA, AT, HUSBAND, UNTIMED
from guardrails.claims.checker import ClaimChecker
from guardrails.verdict import Facts

# His Moon is in Aquarius and his lagna Leo, in Saturn mahadasha. Hers are Pisces, Virgo and Ketu.
SON = replace(UNTIMED, relation="son")


def allowed(sentence, other=HUSBAND):
    facts = Facts(Setting(AT), ASHA, (SON, other), about=(other,))
    return ClaimChecker(facts).check(sentence).allowed


@pytest.mark.parametrize(
    ("sentence", "his", "hers"),
    [
        ("His Moon is in {}.", "Aquarius", "Pisces"),
        ("He has a {} lagna.", "Leo", "Virgo"),
        ("He was born in {} nakshatra.", "Shatabhisha", "Uttara Bhadrapada"),
        ("The lagna is {}.", "Leo", "Virgo"),
        ("In the birth chart, the Moon is in {}.", "Aquarius", "Pisces"),
        ("He is running {} mahadasha.", "Saturn", "Ketu"),
        ("He is in {} mahadasha now.", "Saturn", "Ketu"),
        ("Unka lagnesh {} hai.", "Surya", "Budh"),
        ("लग्नेश {} है।", "सूर्य", "बुध"),
        ("उनका चंद्र {} राशि में है।", "कुंभ", "मीन"),
    ],
)
def test_a_reply_about_him_is_not_judged_on_her_chart(sentence, his, hers):
    assert (allowed(sentence.format(his)), allowed(sentence.format(hers))) == (True, False)


def test_you_is_still_the_one_who_asks():
    assert allowed("Your Moon is in Pisces.")
    assert not allowed("Your Moon is in Aquarius.")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_relation_is_understood_as_we_word_it(lang):
    wrong = []
    for relation in RELATIONS:
        other = replace(HUSBAND, relation=relation)
        wording = Wording(lang, owner=called(other.who, Wording(lang)))
        his, hers = (
            wording.sentence(
                placements.sign.entry(Sheet(Setting(AT), each), "lagna").clauses(wording)[0]
            )
            for each in (other, ASHA)
        )
        if not allowed(his, other) or allowed(hers, other):
            wrong.append(his)
    assert wrong == []


@pytest.mark.parametrize(
    ("name", "sentence", "his", "hers"),
    [
        ("Karthik", "Karthik's Moon is in {}.", "Aquarius", "Pisces"),
        ("Mangal", "Abhi unki {} mahadasha chal rahi hai.", "Shani", "Mangal"),
    ],
)
def test_a_name_may_also_be_a_term(name, sentence, his, hers):
    man = replace(HUSBAND, name=name)
    assert allowed(sentence.format(his), man)
    assert not allowed(sentence.format(hers), man)
