"""The name of the rule that a false claim breaks, under which it is counted and shown."""

from charts.jyotish.terms import Sign
from guardrails.claims import claims
from guardrails.claims.claims import LAGNA, MOVING, NATAL, Claim, Named, Star, Test

_RULES = {
    claims.DignityRule: "dignity",
    claims.DashaLength: "dasha",
    claims.Deity: "nakshatra",
    claims.Dasha: "dasha",
    claims.SaturnPassage: "sade_sati",
    claims.Uncomputed: "uncomputed",
    claims.Trait: "match",
    claims.Limb: "panchang",
    claims.At: "house",
    claims.Is: "lordship",
    claims.Degree: "degree",
    claims.Occupants: "house",
    claims.Bindus: "ashtakavarga",
}


def rule_of(claim: Claim) -> str:
    match claim.statement:
        case claims.Combination(key):
            return "dosha" if key == "mangal" else "yoga"
        case claims.Stated(key) | claims.Placement((Named(key), *_)):
            subject = key.partition(".")[0]
            return "match" if subject == "matching" else subject
        case claims.Placement() if claim.owner and claim.skies[0] != NATAL:
            return "transit" if claim.skies[0] in MOVING else "varga"
        case claims.Placement(points, (claims.At(Sign()), *_)) if points == (LAGNA,):
            return "lagna"
        case claims.Placement(_, tests):
            return rule_of_test(tests[0])
        case statement:
            return _RULES[type(statement)]


def rule_of_test(test: Test) -> str:
    match test:
        case claims.At(Star()):
            return "nakshatra"
        case claims.At(Sign()):
            return "sign"
        case claims.Related(how):
            return "conjunction" if how in ("conjunction", "exchange") else "aspect"
        case claims.Has("state", value):
            return "retrograde" if value == "direct" else value
        case claims.Has(what):
            return what if what in ("dignity", "pada") else "sign"
        case claims.Misnamed(what):
            return what
    return _RULES[type(test)]
