"""Thanks, objections and errands are answered in the light of what came before."""

import pytest

from chat.tests.care.caring import say
from chat.tests.reader_fixture import ASHA
from chat.tests.test_counsel import Sitting
from chat.turn.in_memory import OfflineConversation
from chat.turn.state import State


@pytest.mark.parametrize(
    ("before", "words"),
    [
        (("outlook", "promotion"), "My main reason is this"),
        (("timing", "marriage"), "neither a promise nor the only chance"),
        (("decide", "business", "job or business"), "forbids neither path"),
        (("reading", "nature"), "Which part felt furthest off?"),
        (("signs", ""), "is calculated"),
        (("outlook", "health"), "isn't the answer you hoped for"),
    ],
)
def test_an_objection_is_met_on_its_own_ground(before, words):
    sitting = Sitting()
    sitting.ask(*before)
    assert words in sitting.ask("disagree", "")


@pytest.mark.parametrize(("matter", "is_wished"), [("exams", True), ("parting", False)])
def test_thanks_get_one_good_wish_where_it_presumes_nothing(matter, is_wished):
    sitting = Sitting()
    sitting.ask("outlook", matter)
    assert ("best wishes" in sitting.ask("thanks", "")) == is_wished
    assert "best wishes" not in sitting.ask("bye", "")


@pytest.mark.django_db(transaction=True)
async def test_a_birth_is_read_back_and_can_be_taken_out():
    conversation = OfflineConversation(State.of(ASHA))
    await say(conversation, "My boyfriend Farhan was born 3 March 1993 at 5pm in Pune")
    assert "3 March 1993" in (await say(conversation, "What do you remember?")).reply
    kept = await say(conversation, "Forget that I said Farhan is rude")
    assert len(kept.state.people) == 2
    gone = await say(conversation, "Please delete Farhan's details")
    assert [person.relation for person in gone.state.people] == [""]
