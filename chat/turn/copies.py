"""A profile corrected in chat is a copy, which lasts only while she may read the profile."""

from collections.abc import Collection
from dataclasses import replace

from chat.turn.state import State
from chat.voices.interface import Summary, Whose

_SEATS: tuple[Whose, ...] = ("subject", "partner")


def originals(state: State) -> set[int]:
    """The profiles of which the state holds a copy, whole or half corrected."""
    holders = (*(state.person(whose) for whose in _SEATS), *state.pending)
    return {each.copied_from for each in holders if each and each.copied_from}


def without(state: State, profile_ids: Collection[int]) -> State:
    """The state with nothing that came from these profiles."""
    kept = replace(
        state, pending=tuple(p for p in state.pending if p.copied_from not in profile_ids)
    )
    for whose in _SEATS:
        if (person := state.person(whose)) and person.origin in profile_ids:
            kept = kept.with_person(whose, None)
    return state if kept == state else without_notes(kept)


def without_notes(state: State) -> State:
    """Both voices' notes repeat what they have read in a chart."""
    return replace(state, thread={}, summary=Summary(), just_given=None)


def as_her_own(state: State, profile_ids: Collection[int]) -> State:
    """A copy of her own profile is hers, even once she deletes the profile."""
    pending = tuple(
        replace(p, copied_from=None) if p.copied_from in profile_ids else p for p in state.pending
    )
    subject, partner = (
        replace(each, copied_from=None) if each and each.copied_from in profile_ids else each
        for each in (state.subject, state.partner)
    )
    return replace(state, subject=subject, partner=partner, pending=pending)


def read_back(before: State, after: State) -> set[int]:
    """The profiles whose birth details a turn between these states may have spelt out."""
    given = (
        after.person(whose)
        for whose in _SEATS
        if whose == after.just_given or after.person(whose) != before.person(whose)
    )
    asked = (p.copied_from for p in after.pending if p not in before.pending)
    return {pk for pk in (*(person and person.origin for person in given), *asked) if pk}
