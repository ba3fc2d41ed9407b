"""The computed values that a text gives, whatever its language and wording."""

from functools import lru_cache

from charts.language.lexicon import jyotish

Values = frozenset[tuple[str, str]]

_KINDS = ("graha", "sign", "nakshatra", "house", "tithi", "yoga", "dignity", "number", "date")


@lru_cache(maxsize=2048)
def values_in(text: str) -> Values:
    """Each as its kind and its key: ("sign", "12")."""
    tokens = jyotish().tokens(text, astrological=True)
    found = ((token.kind.replace("house_lord", "house"), token.key) for token in tokens)
    # "The 7th" may leave its house unsaid.
    found = (("house" if kind == "ordinal" else kind, key) for kind, key in found)
    return frozenset(value for value in found if value[0] in _KINDS)
