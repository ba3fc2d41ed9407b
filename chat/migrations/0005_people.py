"""From two seats to a list of people, in which a saved profile is held by its number."""

from django.db import migrations
from django.db.migrations.exceptions import IrreversibleError

SEATS = {"subject": "profile_id", "partner": "partner_profile_id"}
IDS = {"subject": 1, "partner": 2}
RELATIONS = {
    *("husband", "wife", "partner", "son", "daughter", "child", "mother", "father"),
    *("brother", "sister", "friend", "relative", "groom", "bride", "someone"),
}


def who(relation, name, whose):
    """The first release kept a name, or any word after "my", as the relation."""
    if relation and relation not in RELATIONS:
        relation, name = "someone", name or relation
    return {"relation": relation or ("someone" if whose == "partner" else ""), "name": name}


def with_people(state, profiles):
    state, people = dict(state), []
    amends = state.pop("amends", None)
    for whose, id in IDS.items():
        person = state.pop(whose, None)
        if profiles.get(whose):
            person = {"profile_id": profiles[whose]}
        if person:
            person = {**person, **who(person.get("relation"), person.get("name"), whose), "id": id}
            person["amends"] = amends if whose == "subject" else None
            people.append({key: value for key, value in person.items() if value})
    pending = []
    for each in map(dict, state.get("pending", ())):
        whose = each.pop("whose")
        asked_of = who(each.pop("relation", ""), "", whose)
        pending.append({**each, "who": asked_of, "corrects": IDS[whose] * each.get("corrects", 0)})
    ids = [person["id"] for person in people]
    last = IDS.get(state.get("thread", {}).get("whose"))
    added = {
        "people": people,
        "last_id": 2 if people or any(each["corrects"] for each in pending) else 0,
        "about": [last] if last in ids else ids[:1],
        "pending": pending,
        "just_given": IDS.get(state.pop("just_given", None)),
    }
    return state | {key: value for key, value in added.items() if value}


def to_people(apps, schema_editor):
    for conversation in apps.get_model("chat", "Conversation").objects.iterator():
        profiles = {whose: getattr(conversation, name) for whose, name in SEATS.items()}
        conversation.state = with_people(conversation.state, profiles)
        before = with_people(conversation.state_before_last_turn, {})
        conversation.state_before_last_turn = before
        conversation.save(update_fields=["state", "state_before_last_turn"])


def none_to_undo(apps, schema_editor):
    if apps.get_model("chat", "Conversation").objects.exists():
        raise IrreversibleError("Conversations cannot go back to two seats. Restore a backup.")


class Migration(migrations.Migration):
    dependencies = [("chat", "0004_exchange_about")]

    operations = [migrations.RunPython(to_people, none_to_undo)]
