import pytest

from charts.language.third_person import in_third_person


@pytest.mark.parametrize(
    ("text", "gender", "turned"),
    [
        (
            "You often worry, and your friends help you.",
            "f",
            "She often worries, and her friends help her.",
        ),
        ("You ask questions and change your mind.", "m", "He asks questions and changes his mind."),
        ("You tend to gather strength and wait.", "m", "He tends to gather strength and wait."),
        ("The people you love make you feel safe.", "m", "The people he loves make him feel safe."),
        (
            "Those close to you may see how tired you are.",
            "f",
            "Those close to her may see how tired she is.",
        ),
        ("The help you give helps you grow.", "m", "The help he gives helps him grow."),
        ("You are hard on yourself.", "", "They are hard on themselves."),
        ("Try a walk before you answer.", "m", "He might try a walk before he answers."),
        ('Say "you win" to me.', "m", 'Say "you win" to me.'),
        ("{your} {graha} gives you work.", "f", "{your} {graha} gives her work."),
    ],
)
def test_english_has_cases_and_verbs_to_agree(text, gender, turned):
    assert in_third_person(text, "en", gender) == turned


@pytest.mark.parametrize(
    ("lang", "text", "turned"),
    [
        ("hi", "आपको लगता है कि आप पर सब अपने आप आता है।", "उन्हें लगता है कि उन पर सब अपने आप आता है।"),
        ("hi", "आप आपस में बात कीजिए।", "वे आपस में बात करें।"),
        (
            "hinglish",
            "Aap mein dhairya hai, jo aapne seekha.",
            "Unmein dhairya hai, jo unhone seekha.",
        ),
    ],
)
def test_hindi_takes_the_honorific(lang, text, turned):
    assert in_third_person(text, lang, "m") == turned
