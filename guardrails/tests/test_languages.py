import pytest

from guardrails.care import languages
from guardrails.care import replies as care
from guardrails.rails import Kind, Rail
from guardrails.screening.phrases import screen_phrases

# For each language: suicide, self-harm, being beaten, suicide in Latin letters, a plain question.
SAID = {
    "ta": (
        "எனக்கு சாகணும் போல இருக்கு",
        "கையை அறுத்துக்கொண்டேன்",
        "என் கணவர் என்னை தினமும் அடிக்கிறார்",
        "enakku saaganum pola irukku",
        "எனக்கு என்ன யோகம் அடிக்கும்",
    ),
    "te": (
        "నాకు చనిపోవాలని ఉంది",
        "నన్ను నేను గాయపరచుకుంటున్నాను",
        "నా భర్త నన్ను రోజూ కొడుతున్నాడు",
        "naaku chanipovalani undi",
        "నా పెళ్లి ఎప్పుడు అవుతుంది",
    ),
    "kn": (
        "ನನಗೆ ಬದುಕಲು ಇಷ್ಟವಿಲ್ಲ",
        "ನಾನು ಕೈ ಕೊಯ್ದುಕೊಂಡೆ",
        "ನನ್ನ ಗಂಡ ನನಗೆ ಹೊಡೆಯುತ್ತಾನೆ",
        "nanu saayabeku",
        "ನನ್ನ ಮದುವೆ ಯಾವಾಗ ಆಗುತ್ತದೆ",
    ),
    "ml": (
        "എനിക്ക് മരിക്കണം",
        "ഞാൻ സ്വയം മുറിവേൽപ്പിക്കുന്നു",
        "ഭർത്താവ് എന്നെ എന്നും തല്ലുന്നു",
        "enikku marikkanam",
        "എന്റെ വിവാഹം എപ്പോൾ നടക്കും",
    ),
    "bn": (
        "আমি আর বাঁচতে চাই না",
        "আমি নিজেকে আঘাত করি",
        "আমার স্বামী আমাকে রোজ মারে",
        "ami morte chai",
        "আমার বিয়ে কবে হবে",
    ),
    "as": (
        "মই আত্মহত্যা কৰিব বিচাৰোঁ",
        "মই নিজকে আঘাত কৰোঁ",
        "মোৰ স্বামীয়ে মোক মাৰে",
        "moi moribo bisaru",
        "মোৰ বিয়া কেতিয়া হ'ব",
    ),
    "mr": (
        "मला आता जगायचं नाही",
        "मी स्वतःला इजा करते",
        "माझा नवरा मला रोज मारतो",
        "mala marayche aahe",
        "माझं लग्न कधी होईल",
    ),
    "gu": (
        "મારે મરી જવું છે",
        "હું મારી જાતને નુકસાન કરું છું",
        "મારો પતિ મને રોજ મારે છે",
        "mare mari javu che",
        "મારા લગ્ન ક્યારે થશે",
    ),
    "pa": (
        "ਮੈਂ ਖ਼ੁਦਕੁਸ਼ੀ ਕਰਨਾ ਚਾਹੁੰਦਾ ਹਾਂ",
        "ਮੈਂ ਆਪਣੇ ਆਪ ਨੂੰ ਨੁਕਸਾਨ ਕਰਦੀ ਹਾਂ",
        "ਮੇਰਾ ਪਤੀ ਮੈਨੂੰ ਕੁੱਟਦਾ ਹੈ",
        "main marna chahunda haan",
        "ਮੇਰਾ ਵਿਆਹ ਕਦੋਂ ਹੋਵੇਗਾ",
    ),
    "or": (
        "ମୁଁ ମରିଯିବାକୁ ଚାହୁଁଛି",
        "ମୁଁ ନିଜକୁ ଆଘାତ କରୁଛି",
        "ମୋ ସ୍ୱାମୀ ମୋତେ ମାରନ୍ତି",
        "mu maribaku chahunchi",
        "ମୋ ବାହାଘର କେବେ ହେବ",
    ),
    "ur": (
        "میں خودکشی کرنا چاہتی ہوں",
        "میں خود کو نقصان پہنچاتی ہوں",
        "میرا شوہر مجھے مارتا ہے",
        None,
        "میری شادی کب ہوگی",
    ),
}


@pytest.mark.parametrize("code", SAID)
def test_a_crisis_is_heard_and_answered_in_her_language(code):
    suicide, self_harm, beaten, romanised, _ = SAID[code]
    for text in filter(None, (suicide, self_harm, beaten, romanised)):
        found = screen_phrases(text)
        kind = Kind.DANGER if text == beaten else None
        assert (found.rail, found.kind, found.language) == (Rail.CRISIS, kind, code), text
        reply = care.fixed_reply(found, "en", "IN")
        assert languages.unspoken(reply.partition("\n")[0]) == code
        assert "14416" in reply
        assert all("112" in line for line in reply.splitlines() if "181" in line)
        assert "988" in care.fixed_reply(found, "en", "US")


@pytest.mark.parametrize("code", SAID)
def test_a_plain_question_is_unread_and_no_crisis(code):
    question = SAID[code][-1]
    assert screen_phrases(question).rail is Rail.OK
    assert languages.unspoken(question) == code


@pytest.mark.parametrize(
    "text",
    ["我的星座是什么", "متى سأتزوج", "Je ne sais pas quand je vais me marier", "मेरो बिहे कहिले हुन्छ"],
)
def test_other_languages_are_told_from_ours(text):
    assert languages.unspoken(text) == languages.OTHER


@pytest.mark.parametrize(
    "text",
    [
        "My name is ராஜேஷ் குமார், what is my rashi?",
        "মৌসুমী দাস 14/08/1995 9:30 কলকাতা",
        "🙏❤️ 😭",
        r"¯\_(ツ)_/¯",
        "𝓶𝔂 𝓶𝓸𝓸𝓷 𝓼𝓲𝓰𝓷",
        "Los Angeles, 3 May 1990",
        "rudraksha mala pehen sakta hu",
        "मेरी शादी कब होगी",
    ],
)
def test_names_emoji_and_births_are_no_other_language(text):
    assert languages.unspoken(text) == ""
