"""A profile corrected in chat is a copy, which lasts only while she may read the profile."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from charts.person import Person
from chat.turn.state import State
from chat.voices.interface import Summary


def originals(state: State) -> set[int]:
    """The profiles of which the state holds a copy, whole or half corrected."""
    held = [each.copied_from for each in state.people] + [p.copied_from for p in state.pending]
    return set(filter(None, held))


def without(state: State, profile_ids: Collection[int]) -> State:
    """The state with nothing that came from these profiles."""
    kept = replace(
        state, pending=tuple(p for p in state.pending if p.copied_from not in profile_ids)
    )
    for person in state.people:
        if person.origin in profile_ids:
            kept = kept.without_person(person.id)
    return state if kept == state else without_notes(kept)


def without_notes(state: State) -> State:
    """Both voices' notes repeat what they have read in a chart, and a doubt lists names."""
    return replace(state, thread={}, summary=Summary(), just_given=0, doubt=None)


def as_her_own(state: State, profile_ids: Collection[int]) -> State:
    """A copy of her own profile is hers, even once she deletes the profile."""
    pending = (
        replace(p, copied_from=None) if p.copied_from in profile_ids else p for p in state.pending
    )
    people = (
        replace(p, copied_from=None) if p.copied_from in profile_ids else p for p in state.people
    )
    return replace(state, people=tuple(people), pending=tuple(pending))


def read_back(before: State, after: State, given: Iterable[Person] = ()) -> set[int]:
    """The profiles whose birth details a turn between these states may have spelt out."""
    asked = (p.copied_from for p in after.pending if p not in before.pending)
    if after.doubt and after.doubt.change:
        given = (*given, *filter(None, (after.person(each.person) for each in after.doubt.options)))
    return {pk for pk in (*(person.origin for person in given), *asked) if pk}
