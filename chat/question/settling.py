"""One thing asked, settled between the heads' meaning and the rules' cues."""

from dataclasses import dataclass

from charts.language.uncomputed import uncomputed
from chat.question import labels
from chat.question.cues import Cues, completed, cues_of
from chat.question.labels import ACT_OF, AREA_OF, SAME
from chat.question.meaning import Meaning
from chat.question.query import Query, classify, kinds_for, moves_answered_by, noted
from chat.question.question import Question
from chat.question.rules import understand
from chat.question.words import corrected, hear, little_words, spell

_OF_LIFE = ("reading", "outlook", "when", "decide")
# A passing word sets these off, so the rules alone are never trusted with them.
_LOOSE = frozenset({"today", "outlook", "timing", "muhurta", "remedy", "match"})
_OF_THE_LAST_REPLY = frozenset({"more", "why", "weigh", "meaning"})
_IN_EVERYDAY_WORDS = ("panchang", "term")  # "which day", "what is a good house"
_OVERRULING = 0.85  # how sure of another act the heads must be, against rules that knew every word
# Any short run of strange words looks like one of these, so they need a cue or this much belief.
_SMALL_TALK, _BELIEVED = ("greeting", "okay", "bye", "thanks"), 0.7
_SECOND_AREA = 0.15
_CONCEIVABLE = 0.05  # belief enough for an act that the words or the last question point to
_LEARNT = ("act", "area", "matter", "share", "plainly", "inherited")
_KEYWORDS = ("topic", "marry", "children", "bond")
_TIMES = ("day", "date", "weekday", "span", "year", "month", "months", "many", "next", "now", "age")
_PEOPLE = ("other", "spouse", "relative", "my")
_UNDERTAKING = ("occasion", "purpose", "barred", "delivery", "toward")
_ANOTHER_DAY = "weekday|date|month !topic !forecast !how !graha"  # "any Sunday possible?"
_ON_A_FESTIVAL = "festival called occasion !before !after"
_OF_A_FESTIVAL = (
    "called",
    "people",
    "anniversary",
    "ancestral",
    "lunar",
    "solar",
    "lunar_day",
    "half",
)
_OF_A_DAY = ("limb", "hora", "rising", "setting", "vara", "star", "tithi", "half")
_OF_THE_CHART = ("graha", "dasha", "sade_sati", "manglik", "doshas", "yoga")
# A term named beside a part of life gets an answer of its own: "my navamsa, for marriage".
_BESIDE = frozenset(
    {"varga", "called_chart", "lord", "house", "manglik", "sade_sati", "yoga", "doshas"}
)


@dataclass(frozen=True, slots=True)
class Around:
    """What stands around a question."""

    story: Cues  # of the whole message
    last: Query | None
    within_message: bool = False  # `last` is an earlier part of this message


def is_exact(ruled: Question, meaning: Meaning, text: str) -> bool:
    """Whether the rules knew every word and found a precise thing, and the heads allow it."""
    first = ruled.queries[0]
    # In "moonrise in Tromso" and "Onam in Dubai when", the word that we don't know is a town.
    is_named = first.kind == "hours" or (first.kind == "festival" and "when" in first.cues)
    if (
        is_named
        and first.cues.fit("called short !topic !occasion !muhurta")
        and not uncomputed(text)
    ):
        return True
    if any("stray" in q.cues or not is_precise(q) for q in ruled.queries) or uncomputed(text):
        return False
    if first.kind == "more" and not first.cues.any("more", "yes", "define", "my", "i", "which"):
        return False  # the rules' last resort for a question about "it"
    if first.kind in _OF_THE_LAST_REPLY or first.kind != understand(text).queries[0].kind:
        return True
    allowed = {SAME, *(ACT_OF[move] for move in moves_answered_by(first.kind))}
    # "Ok andi" is no slip for "nadi".
    if corrected(text) == spell(text):
        if first.subject not in _IN_EVERYDAY_WORDS:
            return True
        allowed |= {"talk", "share"}
    return all(p < _OVERRULING for act, p in meaning.acts.items() if act not in allowed)


def is_precise(query: Query) -> bool:
    if query.kind in _OF_THE_LAST_REPLY or (query.kind == "feeling" and "when" in query.cues):
        return True
    is_loose = query.kind in _LOOSE and "koota" not in query.cues
    return query.subject not in ("", "topic", "unknown") and not is_loose


def labelled(query: Query, meaning: Meaning) -> Query:
    """A query of the rules, with the likeliest act that it answers."""
    moves = moves_answered_by(query.kind)
    move = max(moves, key=meaning.moves.__getitem__, default="")
    acts = [f"act:{ACT_OF[move]}"] if move and query.kind not in labels.TABLES["acts"] else []
    cues = query.cues.without(*_LEARNT).plus(*acts)
    return Query(query.kind, cues.plus(*_matter_tags(_matters(meaning)[:1])))


def by_rules_alone(query: Query) -> Query:
    """Where the heads cannot be had, a keyword names the area."""
    areas = [labels.TABLES["keywords"].get(topic, topic) for topic in query.cues.values("topic")]
    matters = [labels.matters_in(area)[0] for area in areas]
    return Query(query.kind, query.cues.plus(*_matter_tags(matters)))


def likeliest(meaning: Meaning, around: Around) -> str:
    can_follow = around.last and around.last.act != "talk"
    move, likelihood = next(iter(meaning.moves.items()))
    if _is_far_fetched(move, likelihood, around.story):
        return next(move for move in meaning.moves if ACT_OF[move] not in ("talk", SAME))
    if can_follow or next(iter(meaning.moves)) != SAME or not _matters(meaning):
        return next(move for move in meaning.moves if move != SAME or can_follow)
    return "reading"  # a bare "career?" that follows nothing


def _is_far_fetched(move: str, likelihood: float, cues: Cues) -> bool:
    """A whole question with words of its own is seldom a bare "go on" or "say it again"."""
    repeats = kinds_for(move)[0] in (*_OF_THE_LAST_REPLY, "again") if "." in move else False
    return repeats and likelihood < _BELIEVED and cues.fit("stray !short !again !more")


def settled(part: str, meaning: Meaning, around: Around, move: str = "") -> list[Query]:
    """`move` overrules the heads."""
    last = around.last
    ruled = understand(part, {"last": noted(last)} if last else {})
    is_of_the_story = ruled.queries[0].kind in _OF_THE_LAST_REPLY and "stray" in around.story
    if not move and not is_of_the_story and is_exact(ruled, meaning, part):
        return [labelled(query, meaning) for query in ruled.queries]
    move = move or likeliest(meaning, around)
    cues = cues_of(hear(part)).plus(*around.story.only("feeling", "stray"))
    if "pick_a_day" in cues and move in ("when", "remedy") and not cues.any("called", "tithi"):
        move = "pick_day"
    if move == "reading" and cues.fit("which age future") and meaning.moves["when"] >= _CONCEIVABLE:
        move = "when"
    if _is_a_guess_at_small_talk(move, meaning, cues):
        return [by_rules_alone(query) for query in ruled.queries]
    matters = _matters(meaning, both="and" in cues)
    if last and _asks_how_it_is_kept(move, cues, matters, last):
        kept = last.cues.only("area", "matter", "graha", "gem")
        return [Query("remedy", cues.plus("act:remedy", "how_kept", *kept))]
    goes_on_picking = last and last.kind == "muhurta" and cues.fit("weekday yes_no")
    if move in _OF_LIFE and (meaning.moves["pick_day"] >= _CONCEIVABLE or goes_on_picking):
        if last and last.kind == "muhurta" and cues.fit(_ANOTHER_DAY):
            move, matters = "pick_day", []
        elif move == "decide" and completed(cues).fit(_ON_A_FESTIVAL):
            move = "pick_day"
    is_of_a_rite = move == "remedy" and matters == ["faith"] and not meaning.concern
    if last and is_of_a_rite and cues.fit("!topic !graha"):
        # A fast or a puja is the means, and what it is for was said before.
        matters = list(last.cues.values("matter")) or matters
    if matters == ["romance"] and "bond" in cues and around.story.fit("relative !spouse !marry"):
        matters = ["relatives"]  # "my relationship with her", said of a daughter
    if move == SAME and last:
        varied = (*_TIMES, *_PEOPLE[:-1], "graha", "house", "also", "and", "called", "another")
        if not (matters or cues.any(*varied)):
            return [Query("unknown", cues)]
        return [_like_the_last(last, cues, matters)]
    if last and _points_back(part, move, meaning, cues, around):
        matters = list(last.cues.values("matter"))
        cues = cues.plus("inherited") if meaning.matters[SAME] > meaning.matters[""] else cues
    if last and ACT_OF[move] in (*_OF_LIFE, "remedy") and _has_pronoun(part):
        cues = cues.plus(*_pointed_at(last, cues))
    if move == "match" and not matters:
        matters = ["marriage"]
    if move == "almanac":
        if last and around.within_message and _adds_no_subject(cues):
            return [last]  # "Is there an eclipse, and at what time?"
        cues = _of_the_almanac(cues, around)
    if move == "pick_day" and last and _is_the_same_undertaking(cues, matters, around):
        matters = list(last.cues.values("matter"))
        implied = (f"occasion:{each}" for each in matters if each in ("marriage", "business"))
        cues = cues.plus(*(last.cues.only(*_UNDERTAKING) or implied))
    tags = (f"act:{_act(move, cues)}", *_matter_tags(matters))
    found = _by_move(move, cues, around.story, tags)
    if "." not in move and (terms := uncomputed(part)):
        return _declined(terms[0].key, found, move)
    return found


def _asks_how_it_is_kept(move: str, cues: Cues, matters: list[str], last: Query) -> bool:
    """After a remedy, "on which day?" asks for its custom, and for no search of the calendar."""
    is_bare = not (matters or cues.any(*_UNDERTAKING, "date", "month", "span", "day", "called"))
    return last.act == "remedy" and move == "pick_day" and is_bare


def _adds_no_subject(cues: Cues) -> bool:
    # "Which day" is heard as asking for the weekday.
    bare = Cues(tuple(tag for tag in cues.tags if tag != "limb:vara"))
    return classify(bare, kinds_for("almanac")).kind == "unknown"


def _is_the_same_undertaking(cues: Cues, matters: list[str], around: Around) -> bool:
    if around.last is None or cues.plus(*around.story.tags).any(*_UNDERTAKING):
        return False
    return "stray" not in cues or set(matters) <= set(around.last.cues.values("matter"))


def _of_the_almanac(cues: Cues, around: Around) -> Cues:
    """With what the story, or the question before it, says that it is about."""
    last = around.last.cues if around.last else Cues()
    if cues.any("graha", "planets", "retrograde") and not cues.any("called", *_OF_A_DAY):
        return cues.plus("transit")
    story = last if around.within_message else around.story
    if cues.any("day", "date") or any(key.startswith("festivals") for key in cues.values("called")):
        return cues
    return cues.plus(*story.only(*_OF_A_FESTIVAL))


def _is_a_guess_at_small_talk(move: str, meaning: Meaning, cues: Cues) -> bool:
    is_said = cues.any(*_SMALL_TALK, "yes", "no") or meaning.moves[move] >= _BELIEVED
    return move.partition(".")[2] in _SMALL_TALK and not is_said


def _act(move: str, cues: Cues) -> str:
    # "Will I find work?" is answered with dates too, but asks how it will go.
    if move == "when" and cues.fit("future|yes_no !when !age !good_time !end !count"):
        return "outlook"
    usual: str = labels.TABLES["acts"].get(kinds_for(move)[0], "") if "." in move else ""
    return usual or ACT_OF[move]


def _by_move(move: str, cues: Cues, story: Cues, tags: tuple[str, ...]) -> list[Query]:
    # "Do you do KP?" is answered by what we make of it.
    kinds = kinds_for("explain" if move == "talk.help" and "called" in cues else move)
    if added := labels.TABLES["cues"].get(move):
        tags += (added,)
    has_area = any(tag.startswith("area:") for tag in tags)
    if move in _OF_LIFE and has_area:
        return _of_an_area(move, cues, tags)
    own, whole = (each.without(*_KEYWORDS) for each in (cues, cues.plus(*story.tags)))
    # "What do the stars say?" names no term.
    if move == "explain" and has_area and classify(own, kinds).kind == "unknown":
        return _of_an_area("reading", cues, ("act:reading", *tags[1:]))
    if len(kinds) == 1:
        return [Query(kinds[0], completed(own if move in _OF_LIFE else whole).plus(*tags))]
    # "Amma says Sade Sati is running. Till when?" names its subject outside the question.
    tried = (classify(each, kinds) for each in (own, whole.without("term")))
    found = next((query for query in tried if query.kind != "unknown"), None)
    kind, fitted = (found.kind, found.cues) if found else (kinds[0], completed(own))
    return [Query(kind, fitted.plus(*tags))]


def _of_an_area(move: str, cues: Cues, tags: tuple[str, ...]) -> list[Query]:
    kind = "today" if move == "outlook" and cues.any("day", "date") else kinds_for(move)[0]
    # "What should I do?" puts no choice before us.
    if move == "decide" and cues.fit("what !or !which !yes_no"):
        kind, cues = "reading", cues.plus("how")
    asked = Query(kind, completed(cues.plus("topic")).plus(*tags))
    term = classify(cues.without(*_KEYWORDS, "term"), _BESIDE)
    # "My twins are in 10th" names no house.
    if term.kind == "unknown" or (term.kind == "house" and "house" not in cues.tags):
        return [asked]
    return [Query(term.kind, term.cues.without("yes_no").plus(*tags)), asked]


def _declined(key: str, found: list[Query], move: str) -> list[Query]:
    """We say so first. What she wanted it for may still be answered from her chart."""
    first = found[0]
    if move == "explain" and first.kind == "term":
        return found
    declined = Query("unsupported", first.cues.plus(f"uncomputed:{key}"))
    is_answerable = first.area and (move in _OF_LIFE or move == "remedy")
    # "Check dasha sandhi and papasamyam" also names something that we do work out.
    is_answerable = is_answerable or found[-1].kind in ("called_chart", "called_match")
    return [declined, found[-1]] if is_answerable else [declined]


def _like_the_last(last: Query, cues: Cues, matters: list[str]) -> Query:
    """ "What about business instead?", "and for my wife?", "and in 2028?" """
    if matters and last.act not in (*_OF_LIFE, "remedy", "pick_day"):
        last = Query("reading", Cues(("act:reading", *last.cues.only("graha", *_PEOPLE))))
    kept = last.cues.without("briefly", "plainly", "feeling")
    for group in (_TIMES, _PEOPLE, ("graha",), ("house",), ("called", "people", "tithi")):
        kept = kept.without(*group) if cues.any(*group) else kept
    if matters:
        kept = kept.without("area", "matter", *_KEYWORDS).plus("topic", *_matter_tags(matters))
    kind = last.kind
    if matters and last.act in _OF_LIFE and last.kind not in ("today", "timing"):
        kind = kinds_for(last.act)[0]
    elif cues.any(*_TIMES) and kind in ("today", "outlook", "reading", "overview"):
        kind = "today" if cues.any("day", "date", "weekday") else "outlook"
        kept = kept.without("act")
    return Query(kind, completed(kept.plus(*cues.without("term", "short", "what", "how").tags)))


def _matters(meaning: Meaning, *, both: bool = False) -> list[str]:
    """The likeliest matter of the likeliest area, and of a second one if she joined two."""
    if not meaning.area:
        return []
    (first, _), (second, share), *_ = meaning.areas.items()
    named = [first, second] if both and share >= _SECOND_AREA else [first]
    best = (next(m for m in meaning.matters if AREA_OF[m] == area) for area in named)
    return [matter for matter in best if matter not in ("", SAME)]


def _matter_tags(matters: list[str]) -> list[str]:
    areas = (f"area:{AREA_OF[matter]}" for matter in matters if AREA_OF[matter])
    return [*areas, *(f"matter:{matter}" for matter in matters)]


def _points_back(part: str, move: str, meaning: Meaning, cues: Cues, around: Around) -> bool:
    """Whether it is about the same part of life as the last question, without naming one."""
    if _matters(meaning) or "." in move or move in ("fact", "almanac", "explain"):
        return False
    if meaning.matters[SAME] > meaning.matters[""] or around.within_message:
        return True
    needs_a_matter = move in ("when", "decide", "remedy") or _has_pronoun(part)
    # Words that we do not know may well be a matter of their own.
    strange = [each for each in hear(part) if not each.cues]
    is_bare = sum(each.words[0] not in little_words("filler") for each in strange) <= 1
    return needs_a_matter and is_bare and not cues.any(*_OF_THE_CHART)


def _has_pronoun(part: str) -> bool:
    heard = hear(part)
    # "This" in "this year" points at nothing.
    return any(
        each.words[0] in little_words("pronoun") and not (after and after[0].value("span"))
        for at, each in enumerate(heard)
        for after in [heard[at + 1 : at + 2]]
    )


def _pointed_at(last: Query, cues: Cues) -> tuple[str, ...]:
    """The graha behind "that" in "what does that do to my work?"."""
    if cues.any(*_OF_THE_CHART) or last.subject == "topic":
        return ()
    implied = {"sade_sati": ("graha:saturn", "now"), "manglik": ("graha:mars",), "dasha": ("now",)}
    return (*last.cues.only("graha"), *implied.get(last.kind, ()))
