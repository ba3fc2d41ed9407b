"""Number the attempts, withhold words of distress, and tie corrected births to their shares."""

from django.db import migrations
from django.db.models import F, OuterRef, Subquery

SEATS = {"subject": "profile_id", "partner": "partner_profile_id"}
QUOTING = {"sentence", "message", "arguments"}


def number_attempts(apps, schema_editor):
    Exchange, TurnTrace = apps.get_model("chat", "Exchange"), apps.get_model("chat", "TurnTrace")
    for exchange in Exchange.objects.filter(attempt__gt=1).iterator():
        # Counted back from the latest, since the oldest traces may have expired.
        for back, trace in enumerate(exchange.traces.order_by("-pk")):
            trace.attempt = max(1, exchange.attempt - back)
            trace.save(update_fields=["attempt"])
        for flag in exchange.flags.all():
            if flag.source == "gate":
                trace = exchange.traces.filter(created_at__gte=flag.created_at).order_by("pk").first()
            else:
                trace = exchange.traces.filter(created_at__lte=flag.created_at).order_by("pk").last()
            flag.attempt = trace.attempt if trace else 1
            flag.save(update_fields=["attempt"])
    Exchange.objects.filter(attempt__gt=1).update(shown_attempt=F("attempt"))
    reply = Exchange.objects.filter(pk=OuterRef("exchange")).values("reply")
    latest = TurnTrace.objects.filter(attempt=F("exchange__attempt"), exchange__private=False)
    latest.update(reply=Subquery(reply))


def wordless(value):
    if isinstance(value, dict):
        return {key: wordless(each) for key, each in value.items() if key not in QUOTING}
    return [wordless(each) for each in value] if isinstance(value, list) else value


def withhold_distress(apps, schema_editor):
    flags = apps.get_model("chat", "FlaggedReply").objects
    flags.filter(exchange__private=True, source="gate").delete()
    traces = apps.get_model("chat", "TurnTrace").objects
    for trace in traces.filter(exchange__private=True).iterator():
        trace.steps, trace.withheld = wordless(trace.steps), True
        trace.save(update_fields=["steps", "withheld"])


def tie_copies(apps, schema_editor):
    Profile = apps.get_model("charts", "Profile")
    for conversation in apps.get_model("chat", "Conversation").objects.iterator():
        state, before = conversation.state, conversation.state_before_last_turn
        anothers = Profile.objects.exclude(owner=conversation.user_id)
        shared = anothers.filter(shared_with=conversation.user_id)
        for whose, attached in SEATS.items():
            person = state.get(whose)
            asked = [
                pending
                for pending in (*state.get("pending", ()), *before.get("pending", ()))
                if pending["whose"] == whose and pending.get("corrects")
            ]
            if not (person or asked):
                continue
            amends = state.get("amends") if whose == "subject" else None
            if known := getattr(conversation, attached) or amends:
                original = anothers.filter(pk=known).first()
            else:
                original = namesake(conversation, person or asked[0]["draft"], shared)
            if original:
                for copy in filter(None, (person, *asked)):
                    copy["copied_from"] = original.pk
                is_shared = shared.filter(pk=original.pk).exists()
                mark_read_backs(conversation, person, original, is_shared)
                if not is_shared:
                    drop(conversation, whose, asked)
                conversation.save(update_fields=["state", "state_before_last_turn"])


def namesake(conversation, person, shared):
    """A name that was never typed in this conversation came from a profile."""
    name = person.get("name")
    typed = conversation.exchanges.filter(question__icontains=name or "", details=None)
    in_form = conversation.exchanges.filter(details__name=name)
    if not name or typed.exists() or in_form.exists():
        return None
    own = conversation.user.profiles.filter(name=name)
    return None if own.exists() else shared.filter(name=name).first()


def mark_read_backs(conversation, person, original, is_shared):
    places = {original.place, person["birth"].get("place") if person else ""} - {"", None}
    for exchange in conversation.exchanges.all():
        kept = [
            part
            for part in exchange.parts
            if not (part.get("aside") and any(place in part["text"] for place in places))
        ]
        chosen = (exchange.details or {}).get("name") == original.name
        if kept == exchange.parts and not chosen:
            continue
        if is_shared:
            exchange.quoted_profiles.append(original.pk)
        else:
            exchange.parts = kept
            if chosen:
                exchange.details, exchange.question = None, "…"
        exchange.save()


def drop(conversation, whose, asked):
    for state in (conversation.state, conversation.state_before_last_turn):
        state["pending"] = [each for each in state.get("pending", ()) if each not in asked]
        for key in (whose, "thread", "summary", "just_given", whose == "subject" and "amends"):
            state.pop(key, None)


class Migration(migrations.Migration):
    dependencies = [("chat", "0002_attempts_and_copies"), ("charts", "0002_profile_is_self")]

    operations = [
        migrations.RunPython(each, migrations.RunPython.noop)
        for each in (number_attempts, withhold_distress, tie_copies)
    ]
