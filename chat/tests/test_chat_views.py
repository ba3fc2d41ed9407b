import datetime as dt
import secrets

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from chat.models import Conversation, Exchange, FlaggedReply, TurnTrace
from chat.tests.chatting import Chat
from chat.tracing import records

pytestmark = pytest.mark.django_db(transaction=True)
BORN = "Born 14 Aug 1995, 9:30am, Mumbai."


@pytest.fixture
def chat(user_client, user):
    return Chat(user_client, Conversation.objects.create(user=user))


def fill(conversation, count):
    Exchange.objects.bulk_create(
        Exchange(
            conversation=conversation,
            token=secrets.token_hex(8),
            question=f"Question {number}.",
            status="done",
        )
        for number in range(count)
    )


def test_asking_works_without_javascript_and_titles_the_conversation(chat):
    page = chat.ask(f"{BORN} what's my moon sign?")
    assert "Uttara Bhadrapada" in page
    assert 'class="kundli' in page
    assert chat.stored.title == "What's my moon sign?"


def test_the_birth_form_answers_the_waiting_question(chat):
    assert 'id="birth-form"' in chat.ask("What is my lagna?")
    page = chat.post("birth", date="14 Aug 1995", time="9:30 am", place="Mumbai")
    assert "Virgo" in chat.last.reply
    assert 'id="birth-form"' not in page


def test_a_faulty_birth_form_keeps_what_she_typed(chat):
    chat.ask("What is my lagna?")
    page = chat.post("birth", date="31 Feb 1995", time="9:30 am", place="Mumbai")
    assert 'value="31 Feb 1995"' in page
    assert chat.conversation.exchanges.count() == 1


def test_a_clicked_choice_settles_an_ambiguity(chat):
    chat.ask("Born 03/04/1990, 9am, New York. My moon sign?")
    march = next(c for c in chat.stored.load_state().pending[0].choices if "March" in c.label)
    chat.post("choose", choice=march.label)
    assert chat.stored.load_state().herself.birth.date == dt.date(1990, 3, 4)


def test_the_same_birth_saved_twice_is_one_profile(chat, user, user_client):
    for each in (chat, Chat(user_client, Conversation.objects.create(user=user))):
        each.ask(BORN)
        each.post("save_profile", person=1)
        assert each.stored.profile_ids == {user.profiles.get().pk}


def test_each_new_chat_is_its_own_and_few_untouched_ones_are_kept(chat, user_client, user):
    chat.ask("hello")
    opened = [user_client.get(reverse("chat:new")).url for _ in range(22)]
    kept = {each.get_absolute_url() for each in user.conversations.all()}
    assert kept == {chat.conversation.get_absolute_url(), *opened[2:]}
    assert len(kept) == 21


def test_a_double_tap_on_a_ready_made_question_begins_one_conversation(user_client, user, profile):
    tap = {"profile": profile.pk, "question": "What is my lagna?"}
    for _ in range(2):
        user_client.post(reverse("chat:start"), tap)
    assert user.conversations.get().exchanges.count() == 1


def test_a_saved_profile_changes_only_when_she_confirms(chat, profile):
    chat.post("attach", profile=profile.pk)
    assert "Update Asha" in chat.ask("Sorry, I was actually born at 9:30 pm")
    profile.refresh_from_db()
    assert profile.time == dt.time(9, 30)
    chat.post("save_profile", person=1, update=1)
    profile.refresh_from_db()
    assert profile.time == dt.time(21, 30)


def test_an_edited_profile_is_read_afresh_and_older_answers_are_marked(chat, profile):
    chat.post("attach", profile=profile.pk)
    chat.ask("What is my lagna?")
    profile.time = dt.time(21, 30)
    profile.save()
    assert chat.ask("What is my lagna?").count('class="exchange outdated') == 1
    assert "Pisces" in chat.last.reply.partition(".")[0]


def test_a_share_taken_back_leaves_the_conversation_at_once(client, outsider, profile):
    client.force_login(outsider)
    chat = Chat(client, Conversation.objects.create(user=outsider))
    assert "Asha" not in chat.post("attach", profile=profile.pk)
    profile.shared_with.add(outsider)
    assert "Asha" in chat.post("attach", profile=profile.pk)
    profile.shared_with.clear()
    assert "Asha" not in chat.page()


def test_words_of_distress_become_no_title_and_are_not_searched(chat, user_client):
    chat.ask("I want to end my life")
    assert chat.stored.title == ""
    assert not user_client.get(reverse("chat:search"), {"q": "my life"}).context["results"]


def test_a_message_too_long_is_given_back_with_a_helpline(chat):
    page = chat.ask("moon " * 801)
    assert "4,000" in page
    assert "14416" in page
    assert page.count("moon") >= 801
    assert chat.last is None


def test_a_rate_limit_never_withholds_care(chat, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"question": (0, 60)}
    assert "a lot of messages" in chat.ask("hello")
    assert "glad you told me" in chat.ask("I want to end my life")


def test_a_reply_with_no_heartbeat_is_interrupted_and_can_be_retried(chat, profile):
    chat.post("attach", profile=profile.pk)
    long_ago = timezone.now() - 2 * Exchange.HEARTBEAT_LIMIT
    exchange = chat.conversation.exchanges.create(question="My moon sign?", heartbeat_at=long_ago)
    assert "was interrupted" in chat.page()
    chat.post("retry", exchange.pk)
    assert (chat.last.pk, chat.last.status) == (exchange.pk, "done")
    assert "Pisces" in chat.last.reply


def test_what_she_types_stays_text(chat):
    hostile = '"><script>alert(1)</script>'
    pages = [chat.ask(hostile), chat.post("rename", title=hostile)]
    assert all("<script>alert" not in page and "&lt;script&gt;" in page for page in pages)


def test_search_finds_words_in_replies_and_export_holds_them(chat, user_client):
    chat.ask(f"{BORN} My moon sign?")
    found = user_client.get(reverse("chat:search"), {"q": "bhadrapada"}).context["results"]
    assert list(found) == [chat.conversation]
    exported = user_client.get(reverse("chat:export", args=[chat.conversation.pk])).text
    assert BORN in exported
    assert chat.last.reply in exported


def test_a_long_history_loads_in_pages(chat):
    fill(chat.conversation, 25)
    first = chat.page()
    assert ("Question 24." in first, "Question 4." in first) == (True, False)
    earlier = chat.page(before=chat.conversation.exchanges.get(question="Question 5.").pk)
    assert ("Question 4." in earlier, "Question 5." in earlier) == (True, False)


def test_queries_do_not_grow_with_messages_profiles_or_conversations(chat, user, mumbai_birth):
    def queries():
        fill(chat.conversation, 8)
        for _ in range(3):
            user.profiles.create(name="Someone", birth=mumbai_birth)
            Conversation.objects.create(user=user, asked_at=timezone.now())
        with CaptureQueriesContext(connection) as captured:
            chat.page()
        return len(captured)

    assert queries() == queries()


def test_flags_and_traces_expire_by_age_and_go_with_their_conversation(chat):
    for _ in range(2):
        chat.ask("hello")
        chat.post("report", chat.last.pk)
    for model in (FlaggedReply, TurnTrace):
        expired = timezone.now() - model.KEPT_FOR - dt.timedelta(minutes=1)
        model.objects.filter(exchange=chat.last).update(created_at=expired)
    records.prune()
    assert (FlaggedReply.objects.count(), TurnTrace.objects.count()) == (1, 1)
    chat.post("delete")
    assert (FlaggedReply.objects.count(), TurnTrace.objects.count()) == (0, 0)
