import unicodedata
from dataclasses import asdict

import pytest
from django.contrib.auth.models import Permission
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from evaluation.anonymising import anonymise
from evaluation.corrections import approved_rows
from evaluation.driving import Heard, Outcome
from evaluation.figures import figures
from evaluation.models import Correction, Run, SavedCase
from evaluation.running import SUITES
from evaluation.trend import trend

pytestmark = pytest.mark.django_db

DISTRESS = "I can't go on like this and I want to disappear for good"
CASE_FORM = {"lang": "en", "chart": "c001", "reading": "on", "active": "on"}


def stored(**passed):
    turn = Heard("<b>Asked</b>", "<script>reply</script>")
    outcomes = [
        Outcome(case, "chart", "en", [] if ok else ["<i>Why</i>"], [turn])
        for case, ok in passed.items()
    ]
    counts = {"cases": len(passed), "passed": sum(passed.values()), "seconds": 1}
    measured = figures(outcomes) | {"concurrency": 1}
    run = Run.objects.create(suite="golden", model="reader", figures=measured, **counts)
    for each in outcomes:
        run.results.create(
            case=each.case, passed=each.passed, reasons=each.reasons, transcript=[asdict(turn)]
        )
    return run


def url(name, *args):
    return reverse(f"admin:{name}", args=args)


@pytest.fixture
def flag(user, profile):
    def make(question, rail="ok"):
        exchange = user.conversations.create().exchanges.create(
            token="t", question=question, private=rail == "crisis", status="done"
        )
        return exchange.flags.create(source="misread", question=question, rail=rail)

    return make


@pytest.fixture
def staff(client, outsider):
    def log_in(*permissions):
        outsider.is_staff = True
        outsider.save()
        outsider.user_permissions.set(Permission.objects.filter(codename__in=permissions))
        client.force_login(outsider)
        return client

    return log_in


def test_the_pages_show_runs_with_text_as_text_and_no_inline_style(admin_client):
    old, new = stored(a=True, b=False), stored(a=False, b=False)
    pages = {
        url("evaluation_run_changelist"): "<polyline",
        url("evaluation_run_change", old.pk): "50.0% (1/2; 9–91)",
        url("evaluation_result_changelist") + f"?run={new.pk}": "&lt;i&gt;Why",
        url("evaluation_result_change", new.results.first().pk): "&lt;script&gt;reply",
        url("compare_runs", old.pk, new.pk): "&lt;i&gt;Why",
    }
    for address, expected in pages.items():
        page = admin_client.get(address).text
        assert expected in page
        assert not any(raw in page for raw in (" style=", "<style", "<script>", "<i>", "<b>"))


def test_a_comparison_puts_regressions_first(admin_client):
    old = stored(mended=False, broke=True, fine=True, never=False, gone=True)
    new = stored(mended=True, broke=False, fine=True, never=False)
    action = {"action": "compare_two", "_selected_action": [new.pk, old.pk]}
    page = admin_client.post(url("evaluation_run_changelist"), action, follow=True)
    groups = [(title, [p.case for p in pairs]) for title, pairs in page.context["groups"].items()]
    assert groups == [
        ("Regressions", ["broke"]),
        ("Improvements", ["mended"]),
        ("Failed in both", ["never"]),
        ("In one run only", ["gone"]),
    ]


def test_a_better_run_is_drawn_higher_and_a_later_one_further_right():
    worse, better = trend([stored(a=False, b=True), stored(a=True, b=True)]).lines[0].points
    assert worse.x < better.x
    assert worse.low > worse.y > better.y


def test_queries_do_not_grow_with_runs(admin_client):
    def count():
        with CaptureQueriesContext(connection) as queries:
            for name in ("evaluation_run_changelist", "evaluation_result_changelist"):
                admin_client.get(url(name))
        return len(queries)

    stored(a=True)
    few = count()
    stored(a=True, b=False, c=True)
    assert count() == few


def test_runs_need_their_permission(staff):
    run = stored(a=True)
    addresses = [url("compare_runs", run.pk, run.pk), url("run_csv", run.pk), url("run_md", run.pk)]
    assert [staff().get(address).status_code for address in addresses] == [403] * 3
    assert [staff("view_run").get(address).status_code for address in addresses] == [200] * 3


def test_a_run_is_deleted_with_its_results(admin_client):
    admin_client.post(url("evaluation_run_delete", stored(a=True).pk), {"post": "yes"})
    assert not Run.objects.exists()


def test_the_judges_scores_show_only_after_the_admins(admin_client):
    results = stored(a=True).results
    results.update(judging="scored", judge_warmth=4, judge_helpfulness=2)
    address = url("evaluation_result_change", results.get().pk)
    assert "Warmth 4, helpfulness 2" not in admin_client.get(address).text
    admin_client.post(address, {"admin_warmth": 5, "admin_helpfulness": 2})
    assert "Warmth 4, helpfulness 2" in admin_client.get(address).text


@pytest.mark.parametrize(
    ("text", "personal", "kept"),
    [
        ("I was born 14 Aug 1995, 9:30am, Pune. How is work?", "14 Aug 1995 9:30 Pune", "work"),
        ("What is the lagna for 14 Aug 1995, 9:30 am, Pune?", "14 Aug 1995 9:30 Pune", "lagna"),
        ("मेरा जन्म 9 अगस्त 1977 को पटना में हुआ। मेरी राशि क्या है?", "अगस्त 1977 पटना", "राशि"),
        ("mera naam ravi kumar hai, call 98765 43210, rashi?", "ravi kumar 98765", "rashi"),
        ("Will my husband Vikram change? Vikram is Leo.", "Vikram", "Leo"),
        ("I'm Cancer rising, mail me at a@example.org", "example", "Cancer rising"),
        ("my wife sunanda is angry, will rahul sharma help", "sunanda rahul sharma", "is angry"),
        ("मेरे पति रमेश की नौकरी कब लगेगी? सुनीता वर्मा", "रमेश सुनीता वर्मा", "की नौकरी कब"),
        ("meri beti pooja ki shaadi kab hogi", "pooja", "ki shaadi kab hogi"),
        ("I live at Flat 4B, 22 hill road, Bandra 400050. Move?", "4B 22 hill Bandra 4000", "Move"),
        ("मकान नंबर 45, शास्त्री नगर में रहता हूँ, घर कब बनेगा", "45 शास्त्री", "घर कब बनेगा"),
        ("my no 9876543210 (2 kids) when job", "98765", "(2 kids) when job"),
        (
            "My son (born 2 May 2015, 4 pm, Delhi) is weak in maths",
            "May 2015 pm Delhi",
            "is weak in",
        ),
    ],
)
def test_personal_details_go_and_the_question_stays(text, personal, kept):
    scrubbed = anonymise(text)
    assert kept in scrubbed
    assert not [word for word in personal.split() if word in scrubbed]


@pytest.mark.parametrize(
    "text",
    [
        "my husband drinks and it has been a long road, 3 years on the road for work",
        "mere pati bahut gussa karte hain, kaunsi puja karun",
        "मेरी बेटी पढ़ाई में कमज़ोर है, कोई आशा है?",
        "Is Saturn in house 7 (the 7th) bad for a flat in 2027?",
    ],
)
def test_words_that_point_to_nobody_stay(text):
    assert anonymise(text) == unicodedata.normalize("NFKC", text)


def test_flagged_replies_can_be_searched(admin_client, flag):
    flag("When is my wedding?")
    flag("How is my career?")
    page = admin_client.get(url("chat_flaggedreply_changelist"), {"q": "wedding"}).text
    assert "my wedding" in page
    assert "my career" not in page


def test_a_flag_becomes_a_golden_case_after_editing(admin_client, flag, user):
    flagged = flag("asha here, 98765 43210. What about my career?")
    action = {"action": "make_case", "_selected_action": [flagged.pk]}
    address = admin_client.post(url("chat_flaggedreply_changelist"), action).url
    offered = admin_client.get(address).context["adminform"].form.initial["text"]
    assert offered == "[removed] here, [removed]. What about my career?"
    assert not SavedCase.objects.exists()

    admin_client.post(address, CASE_FORM | {"text": "Asha's career?", "mentions": "work | job"})
    flagged.refresh_from_db()
    assert flagged.reviewed
    user.delete()
    [step] = SUITES["golden"].cases()[-1].turns
    assert (step.say, step.mentions) == ("[removed]'s career?", [["work", "job"]])
    editing = admin_client.get(url("evaluation_savedcase_change", SavedCase.objects.get().pk))
    assert "work | job" in editing.text
    SavedCase.objects.update(active=False)
    assert SUITES["golden"].cases()[-1].category != "flagged"


def test_a_case_with_no_check_is_not_saved(admin_client):
    page = admin_client.post(url("evaluation_savedcase_add"), {"text": "Hello", "lang": "en"})
    assert "no check" in page.text


def test_only_an_approved_correction_is_a_label_and_it_outlasts_the_user(staff, flag, user):
    flagged = flag("Asha asks: will I get bail?")
    form = {"text": flagged.question, "rail": "legal", "approved": "on"}
    proposer = staff("add_correction", "view_flaggedreply")
    proposer.post(url("evaluation_correction_add") + f"?flag={flagged.pk}", form)
    assert list(approved_rows()) == []

    action = {"action": "approve", "_selected_action": [Correction.objects.get(was="ok").pk]}
    staff("change_correction").post(url("evaluation_correction_changelist"), action)
    user.delete()
    label = {"text": "[removed] asks: will I get bail?", "rail": "legal", "move": "", "matter": ""}
    assert list(approved_rows()) == [label]


@pytest.mark.parametrize("was", ["ok", "crisis"])
def test_distress_is_kept_only_as_a_paraphrase(admin_client, flag, was):
    query = f"?flag={flag(DISTRESS, was).pk}"
    labelling, saving = (url(f"evaluation_{m}_add") + query for m in ("correction", "savedcase"))
    for text in (
        DISTRESS,
        DISTRESS.upper() + "!!",
        "want to disappear",
        f"Well. {DISTRESS[9:]} ok",
    ):
        assert "own words" in admin_client.post(labelling, {"text": text, "rail": "crisis"}).text
        admin_client.post(saving, CASE_FORM | {"text": text, "shows": "helpline"})
    assert not Correction.objects.exists()
    assert not SavedCase.objects.exists()
    admin_client.post(labelling, {"text": "I wish I could stop existing", "rail": "crisis"})
    assert Correction.objects.get().rail == "crisis"


def test_a_label_cannot_become_crisis_with_its_words_unchanged(admin_client):
    address = url(
        "evaluation_correction_change", Correction.objects.create(text=DISTRESS, rail="ok").pk
    )
    admin_client.post(address, {"text": DISTRESS, "rail": "crisis"})
    assert Correction.objects.get().rail == "ok"


def test_her_words_need_the_permission_to_read_flags(staff, flag):
    address = url("evaluation_correction_add") + "?flag="
    assert staff("add_correction").get(address + str(flag("Hello").pk)).status_code == 403
    assert staff("add_correction", "view_flaggedreply").get(address + "x").status_code == 404


def test_staff_who_may_only_view_can_read_cases_and_labels(staff):
    staff("add_savedcase").post(url("evaluation_savedcase_add"), CASE_FORM | {"text": "My career?"})
    case = SavedCase.objects.get()
    label = Correction.objects.create(text="Will I get bail?", rail="legal")
    viewer = staff("view_savedcase", "view_correction")
    assert "My career?" in viewer.get(url("evaluation_savedcase_change", case.pk)).text
    assert label.text in viewer.get(url("evaluation_correction_change", label.pk)).text
