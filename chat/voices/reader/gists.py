"""A sentence in Hindi or Hinglish for a passage that exists only in English."""

from charts.jyotish.terms import Graha, Sign
from charts.language.wording import Wording


def gist(wording: Wording, key: str) -> str:
    """Empty where the passage has no short form."""
    match key.split("."):
        case ["sign", graha, sign]:
            return wording.say(f"gist.{graha}", sign=Sign[sign.upper()])
        case ["house", graha, house]:
            return wording.say("gist.house", graha=Graha(graha), house=int(house))
        case ["lord", house, sits]:
            name = "gist.lord_at_home" if house == sits else "gist.lord"
            return wording.say(name, house=int(house), sits=int(sits))
        case ["antardasha", _, minor]:
            return wording.say("gist.antardasha", graha=Graha(minor))
        case ["topic", topic, sign]:
            return wording.say(f"gist_{topic}.{sign}")
        case ["gochar", graha, house]:
            return wording.say("gist.gochar", graha=Graha(graha), house=int(house))
    return ""
