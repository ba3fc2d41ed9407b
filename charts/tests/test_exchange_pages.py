"""The import page, the exports and `import_profiles`."""

import csv
import datetime as dt
import gzip
import io
import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.urls import reverse

from charts.files.source import PAGE_LIMITS
from charts.jyotish.options import Ayanamsa, DashaYear, Node, Options
from charts.models import Profile

HEADINGS = "Name,Date,Time,Place\n"
MIXED = HEADINGS + (
    "Asha,1995-08-14,09:30,Mumbai\nRavi,2001-04-25,,Patna\n<i>Uma</i>,1990-02-30,09:30,Pune\n"
)
AWKWARD_NAMES = ["=1+1", "+91 Asha", "-x", "@home", "'=already", "'t Hart", "007", 'आशा; "A", B']


def upload(client, *texts, suffix="csv", **fields):
    files = [SimpleUploadedFile(f"{n}.{suffix}", text.encode()) for n, text in enumerate(texts)]
    return client.post(reverse("charts:import"), {"files": files, **fields})


def send(client, preview, **fields):
    return client.post(reverse("charts:import"), {"pending": preview.context["pending"], **fields})


def held(user):
    return [(p.name, p.birth, p.options, p.notes) for p in user.profiles.all()]


@pytest.fixture
def command(tmp_path):
    def run(text, *flags):
        (path := tmp_path / "people.csv").write_text(text, encoding="utf-8")
        out = io.StringIO()
        call_command("import_profiles", str(path), *flags, stdout=out, stderr=io.StringIO())
        return out.getvalue()

    return run


def test_the_preview_gives_reasons_and_saves_nothing(user_client, user, profile):
    page = upload(user_client, MIXED, save="").text
    for words in ("Import 1 profile", "Already among", "&lt;i&gt;Uma", "line 4", "1990-02-30"):
        assert words in page
    assert user.profiles.count() == 1


def test_confirming_twice_saves_the_good_rows_once(user_client, user):
    preview = upload(user_client, MIXED)
    for _press in range(2):
        assert send(user_client, preview, save="").url == reverse("charts:profiles")
    assert [profile.name for profile in user.profiles.all()] == ["Asha", "Ravi"]


def test_nothing_is_saved_until_the_date_order_is_answered(user_client, user):
    preview = upload(user_client, MIXED + "Jo,03/04/1995,09:30,Pune")
    assert "Does the day or the month come first?" in send(user_client, preview, save="").text
    assert not user.profiles.exists()
    send(user_client, send(user_client, preview, order="month-first"), save="")
    assert user.profiles.get(name="Jo").date == dt.date(1995, 3, 4)


def test_a_row_s_questions_are_answered_in_turn_and_shown_before_saving(user_client, user):
    page = upload(user_client, HEADINGS + "Dadi,15 Jan 1950,2:30,Bombay")
    page = send(user_client, page, **{"answer-0": "1"})
    page = send(user_client, page, save="", **{"answer-0": "1"})
    assert "2:30 pm (UTC+04:51)" in page.text
    assert not user.profiles.exists()
    send(user_client, page, save="")
    assert user.profiles.get().time == dt.time(14, 30)


def test_an_answer_is_not_asked_again_when_the_file_comes_back(user_client, user):
    text = "Wer,Date,Time,Place\nJo,03/04/1995,9.3,Pune"
    page = send(user_client, upload(user_client, text), **{"column-0-1": "name"})
    assert "“9.3”" in page.text
    page = send(user_client, page, **{"typed-0": "9:30 pm"})
    send(user_client, send(user_client, page, order="day-first"), save="")
    assert (user.profiles.get().date.month, user.profiles.get().time.hour) == (4, 21)
    again = upload(user_client, text).context
    assert (again["questions"], again["unordered"]) == ([], [])
    assert again["left_out"][0].status == "duplicate"


def test_a_bad_file_does_not_refuse_those_beside_it(user_client, user):
    page = upload(user_client, "", "nonsense", MIXED)
    assert "This file is empty" in page.text
    send(user_client, page, save="")
    assert user.profiles.count() == 2


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_an_export_comes_back_past_the_limits(user_client, user, mumbai_birth, suffix):
    people = range(PAGE_LIMITS.people + 1)
    Profile.objects.bulk_create(
        Profile(owner=user, name=f"P{n}", birth=mumbai_birth, notes="x" * 2000) for n in people
    )
    exported = user_client.get(reverse(f"charts:export_{suffix}")).content
    user.profiles.all().delete()
    packed = SimpleUploadedFile(f"all.{suffix}.gz", gzip.compress(exported, 1))
    send(user_client, user_client.post(reverse("charts:import"), {"files": [packed]}), save="")
    assert user.profiles.count() == len(people)


def test_many_jhd_files_come_in_at_once_past_a_bad_one(user_client, user):
    charts = [f"8\n{day}\n1995\n9.30\n-5.30\n-72.53\n19.04" for day in range(1, 31)]
    send(user_client, upload(user_client, *charts, "nonsense", suffix="jhd"), save="")
    assert user.profiles.count() == 30


def test_queries_do_not_grow_with_the_rows(user_client, django_assert_max_num_queries):
    rows = "".join(f"P{n},1995-08-14,09:30,Pune\n" for n in range(50))
    with django_assert_max_num_queries(14):
        send(user_client, upload(user_client, HEADINGS + rows), save="")


def test_a_preview_is_of_no_use_to_another_account(user_client, outsider):
    preview = upload(user_client, MIXED)
    user_client.force_login(outsider)
    assert "expired" in send(user_client, preview, save="").text
    assert not Profile.objects.exists()


def test_limits_are_named(user_client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"import": (3, 10**9)}
    too_many = HEADINGS + "A,1995-08-14,09:30,Pune\n" * (PAGE_LIMITS.people + 1)
    assert "can hold 1000 people" in upload(user_client, too_many).text
    assert "can hold 2 MB" in upload(user_client, "x" * (PAGE_LIMITS.bytes + 1)).text
    assert "at least one file" in upload(user_client).text
    assert upload(user_client, MIXED).status_code == 429


@pytest.mark.parametrize("name", ["import", "export_csv", "export_json"])
def test_every_page_needs_a_login(client, db, name):
    assert "login" in client.get(reverse(f"charts:{name}")).url


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_an_export_brings_back_every_profile(user_client, user, outsider, mumbai_birth, suffix):
    options = Options(Ayanamsa.KP, Node.TRUE, DashaYear.SAVANA)
    for name in AWKWARD_NAMES:
        user.profiles.create(name=name, birth=mumbai_birth, notes=f"{name}\nsecond, line")
    old = replace(mumbai_birth, date=dt.date(1880, 3, 4), utc_offset=dt.timedelta(seconds=17_491))
    south = replace(mumbai_birth, lat=-34.6, lon=-58.38, utc_offset=dt.timedelta(hours=-3))
    south = replace(south, time=None, place="34.60°S 58.38°W", zone="America/Sao_Paulo")
    for birth in (old, south):
        user.profiles.create(name="Other", birth=birth, options=options)

    exported = user_client.get(reverse(f"charts:export_{suffix}")).text
    user_client.force_login(outsider)
    send(user_client, upload(user_client, exported, suffix=suffix), save="")
    assert held(outsider) == held(user)


def test_no_exported_text_is_a_formula_or_a_number(user_client, user, mumbai_birth):
    for name in AWKWARD_NAMES:
        user.profiles.create(name=name, birth=replace(mumbai_birth, place=name), notes=f"\t{name}")
    text = user_client.get(reverse("charts:export_csv")).content.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert len(rows) == len(AWKWARD_NAMES)
    for row in rows:
        for column in ("name", "place", "notes", "utc_offset"):
            assert row[column].lstrip()[0] not in "=+-@0"


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_an_export_leaves_out_what_is_only_shared(client, profile, outsider, suffix):
    profile.shared_with.add(outsider)
    client.force_login(outsider)
    assert "Asha" not in client.get(reverse(f"charts:export_{suffix}")).text


def test_a_dry_run_needs_no_user_and_no_database(command):
    lines = [json.loads(line) for line in command(MIXED, "--dry-run", "--json").splitlines()]
    assert [(line["name"], line["status"]) for line in lines] == [
        ("Asha", "ok"),
        ("Ravi", "ok"),
        ("<i>Uma</i>", "invalid"),
    ]
    assert [line["birth"]["time"] for line in lines[:2]] == ["09:30:00", None]


def test_the_command_saves_the_good_rows_and_lists_the_rest(command, user, profile):
    shown = command(MIXED, "--user", "asha")
    assert "duplicate" in shown
    assert "invalid" in shown
    assert user.profiles.count() == 2


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (MIXED, [], "--user"),
        (MIXED, ["--user", "nobody"], "no user"),
        (MIXED + "Jo,03/04/1995,09:30,Pune", ["--user", "asha"], "line 5.*--date-order"),
        (HEADINGS + "Jo,,,", ["--user", "asha"], "Nobody could be read"),
    ],
)
def test_the_command_refuses_and_saves_nothing(command, user, text, flags, cause):
    with pytest.raises(CommandError, match=cause):
        command(text, *flags)
    assert not user.profiles.exists()


def test_a_failure_part_of_the_way_through_saves_nobody(command, user):
    inserts = []

    def fill_the_disk(execute, sql, *args):
        inserts.extend([sql] if sql.startswith("INSERT") else [])
        if len(inserts) == 2 and sql.startswith("INSERT"):
            raise OperationalError("disk is full")
        return execute(sql, *args)

    rows = "".join(f"P{n},1995-08-14,09:30,Pune\n" for n in range(501))
    with connection.execute_wrapper(fill_the_disk), pytest.raises(CommandError, match="disk"):
        command(HEADINGS + rows, "--user", "asha")
    assert not user.profiles.exists()
