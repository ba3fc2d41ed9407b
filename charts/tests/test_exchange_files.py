"""Reading CSV and .jhd files as people and programs save them."""

import datetime as dt

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from charts.files.entry import BadFile
from charts.files.importing import Answers, mark_duplicates, read_files
from charts.files.source import PAGE_LIMITS, Limits, opened
from charts.jyotish.birth import format_offset

TODAY = dt.date(2026, 12, 25)
HEADINGS = "Name,Date,Time,Place\n"
CLEAN = HEADINGS + "José Rao,1995-08-14,09:30,Mumbai\nMeera Iyer,1988-11-03,16:05,Chennai\n"
PEOPLE = [
    "José Rao 1995-08-14 09:30:00 +05:30 19.1 72.9",
    "Meera Iyer 1988-11-03 16:05:00 +05:30 13.1 80.3",
]
JHD = "8 14 1995 6.455 -5.300000 -72.530000 19.040000 0.0 -5.5 -5.5 0 105 Navi^Mumbai India 1"


def read(content, name="people.csv", limits=PAGE_LIMITS, **answers):
    data = content if isinstance(content, bytes) else content.encode()
    return read_files(
        opened([(name, data)], limits), limits, today=TODAY, answers=Answers(**answers)
    ).entries


def summary(entry):
    if not (birth := entry.birth):
        return f"{entry.status} {entry.about}"
    offset = format_offset(birth.utc_offset)
    return f"{entry.name} {birth.date} {birth.time} {offset} {birth.lat:.1f} {birth.lon:.1f}"


def column(heading, *cells, **answers):
    """The entries of a sheet in which only one column varies."""
    usual = {"Name": "A", "Date": "1995-08-14", "Time": "21:30", "Place": "Pune"}
    rows = [usual | {heading: cell} for cell in cells]
    return read("\n".join(map(";".join, [rows[0], *(row.values() for row in rows)])), **answers)


def jhd(**lines):
    values = JHD.split()
    for line, value in lines.items():
        values[int(line[4:]) - 1] = value
    return read("\r\n".join(values), "Asha Rao.JHD")[0]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("\n", "\r\n"),
        'My clients, "2026\n,,,\n' + CLEAN.replace("\n", ",,\r,,,\r"),
        CLEAN.replace("\nMeera", f"\n{HEADINGS}Meera").replace(",", " , "),
        CLEAN.replace(HEADINGS, "Client's Name,D.O.B.,Time of Birth (24h),birth_place\n"),
        CLEAN.replace(HEADINGS, "नाम,जन्म तिथि,जन्म समय,जन्म स्थान\n"),
        CLEAN.replace("Chennai", "Chennai, Tamil Nadu"),
        CLEAN.replace("1995-08-14", "14-Aug-95").replace("1988-11-03", '"November 3, 1988"'),
        CLEAN.replace("1995-08-14", "8/14/1995").replace("1988-11-03", "11/3/1988 0:00"),
        CLEAN.replace("1995-08-14", "14.08.1995").replace("1988-11-03", "०३.११.१९८८"),
        CLEAN.replace("09:30", "9:30").replace("16:05", "1605"),
        CLEAN.replace("09:30", "9.30 a.m.").replace("16:05", "4:05:00\u202fPM IST"),
        CLEAN.replace("09:30", "1899-12-30 09:30:00").replace("16:05", "16.05.00"),
        HEADINGS + "José Rao,34925,0.395833333,Mumbai\nMeera Iyer,32450,0.670138889,Chennai",
        "name,born,city\nJosé Rao,1995-08-14T09:30+05:30,Mumbai\n"
        "Meera Iyer,3 Nov 1988 4:05pm,Madras",
        "First name,Surname,Day,Month,Year,Hour,Minute,AM/PM,Town,State\n"
        "José,Rao,14,8,1995,9,30,AM,Mumbai,MH\nMeera,Iyer,3,11,1988,4,5,PM,Chennai,TN",
        "Date,Name,City,State,DOB,TOB,POB\n2026-01-01,José Rao,Pune,MH,1995-08-14,09:30,Mumbai\n"
        "2026-01-02,Meera Iyer,Agra,UP,1988-11-03,16:05,Chennai",
        "Name;Date;Time;Place;Lat;Long;TZ\nJosé Rao;1995-08-14;09:30;Dadar;19,08;72,88;5,5\n"
        "Meera Iyer;1988-11-03;16:05;;13°05′N;80°17′E;Asia/Kolkata",
    ],
    ids=range(20),
)
def test_a_sheet_reads_the_same_however_it_was_saved(content):
    assert [summary(entry) for entry in read(content)] == PEOPLE


@pytest.mark.parametrize("name", ["आशा राव", "浇咎蛔囱浇咎蛔", "Zoë", "Na"])
def test_names_in_any_script_come_through(name):
    assert column("Name", name)[0].name == name


def test_an_order_that_the_file_does_not_settle_is_asked_even_in_india():
    open_, same = column("Date", "03/04/1995", "05/05/1995")
    assert (open_.status, open_.needs_order, same.status) == ("ambiguous", True, "ok")
    assert "3 April 1995 or 4 March 1995" in open_.message
    assert column("Date", "03/04/1995", day_first=False)[0].birth.date == dt.date(1995, 3, 4)


def test_another_row_or_the_heading_settles_the_order():
    assert column("Date", "03/04/1995", "04/13/1995", day_first=True)[0].birth.date.month == 3
    (entry,) = read("Name,DOB (mm/dd/yyyy),Place\nA,03/04/1995,Pune")
    assert entry.birth.date.month == 3


def test_rows_in_both_orders_settle_nothing():
    entries = column("Date", "03/04/1995", "04/13/1995", "13/04/1995")
    assert [entry.status for entry in entries] == ["ambiguous", "ok", "ok"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["9:30", "21:15"], "09:30:00"),
        (["12:15", "08:00"], "12:15:00"),
        (["4:30", "05:10"], "ambiguous"),
        (["4:30", "05:10", "21:15"], "ambiguous"),
        (["9:30"], "ambiguous"),
        (["10:30", "9:15 pm"], "ambiguous"),
        (["midnight"], "ambiguous"),
        (["00:00"], "00:00:00"),
        (["shaam saadhe paanch baje"], "17:30:00"),
        ([""], "None"),
        (["Not known"], "None"),
        (["N/A"], "None"),
        (["25:10"], "invalid"),
        (["9.3"], "invalid"),
        (["morning"], "invalid"),
        (["before 6 am"], "invalid"),
    ],
)
def test_a_time_is_read_with_its_column(cells, expected):
    entry = column("Time", *cells)[0]
    assert (str(entry.birth.time) if entry.birth else entry.status) == expected


def test_what_was_assumed_is_said():
    assert column("Time", "10:30")[0].assumed == ("I read “10:30” as 10:30 am.",)
    assert "14 August 1995" in column("Date", "14/08/95")[0].assumed[0]
    assert column("Time", "9:30", "21:15")[0].assumed == ("I read “9:30” as 9:30 am.",)


@pytest.mark.parametrize(
    ("heading", "cell", "expected", "reason"),
    [
        ("Name", "", "incomplete name", "name is missing"),
        ("Name", "x" * 101, "invalid name", "100 characters"),
        ("Date", "", "incomplete date", "missing"),
        ("Date", "30 Feb 1990", "invalid date", "30 Feb 1990"),
        ("Date", "August 1995", "invalid date", "August 1995"),
        ("Date", "1995", "invalid date", "1995"),
        ("Date", "2031-01-01", "invalid date", "hasn't come"),
        ("Place", "", "incomplete place", "Which town"),
        ("Place", "Xyzzypur", "invalid place", "Xyzzypur"),
        ("Place", "Cambridge", "ambiguous place", "one of these"),
        ("Latitude", "19.07", "invalid place", "19.07"),
        ("Time zone", "Mars/Olympus", "invalid time", "Mars/Olympus"),
        ("Ayanamsa", "mine", "invalid ayanamsa", "lahiri"),
        ("Gender", "F;stray", "invalid row", "stray"),
    ],
)
def test_a_bad_row_is_listed_with_its_line_and_reason(heading, cell, expected, reason):
    (entry,) = column(heading, cell)
    assert (summary(entry), entry.line) == (expected, 2)
    assert reason in entry.message


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "empty"),
        ("a.csv", "Asha", "No row of headings"),
        ("a.csv", "Asha,1995-08-14,09:30,Pune", "headed Name"),
        ("a.csv", HEADINGS, "nobody"),
        ("a.csv", "Name,Date,Time\nA,1995-08-14,09:30", "Place"),
        ("a.csv", "Name,Date,Uhr,Place\nA,1995-08-14,09:30,Pune", "“Uhr”"),
        ("a.csv", "Name,DOB,D.O.B,Place\nA,1,2,Pune", "same thing"),
        ("a.csv", CLEAN.replace("Mumbai", '"Mumbai'), "Line 2"),
        ("a.csv", b"\x89PNG\x81\x8d", "not text"),
        ("a.xlsx", "PK\x03\x04", "damaged"),
        ("a.csv", "Name,Date,Time,Clock correction,Place\nA,1995-08-14,09:30,1,Pune", "may change"),
        ("a.csv", "Name,Date,Time (ghati),Place\nA,1995-08-14,09:30,Pune", "ghati"),
        ("a.json", "{", "not valid JSON"),
        ("a.json", "[]", "not an export"),
        ("a.json", '{"version": 2, "profiles": []}', "newer"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_by_name(name, content, cause):
    (entry,) = read(content, name)
    assert (entry.file, entry.status, entry.about) == (name, "invalid", "file")
    assert cause in entry.message


def test_too_many_people_refuse_the_whole_import():
    with pytest.raises(BadFile, match="3 people"):
        read(CLEAN * 2, limits=Limits(megabytes=1, people=3))


def test_a_duplicate_needs_the_same_name_moment_and_town():
    rows = ["Asha,09:30,Mumbai", "ASHA,9:30 am,Bombay", "Usha,09:30,Mumbai", "Asha,09:30,Delhi"]
    entries = read("Date,Name,Time,Place\n" + "\n".join(f"1995-08-14,{row}" for row in rows))
    assert [e.status for e in mark_duplicates(entries, None)] == ["ok", "duplicate", "ok", "ok"]


def test_a_jhd_file_counts_westwards_and_in_minutes():
    entry = jhd()
    assert summary(entry) == "Asha Rao 1995-08-14 06:45:30 +05:30 19.1 72.9"
    assert (entry.birth.place, entry.birth.zone) == ("Navi Mumbai, India", "Asia/Kolkata")
    south = {"line5": "3.000000", "line6": "58.230000", "line7": "-34.360000"}
    assert summary(jhd(**south)) == "ambiguous place"
    west = jhd(**south, line13="Unknown", line14="Unknown")
    assert west.birth.place == "34.60°S 58.38°W"
    assert summary(west).endswith("-03:00 -34.6 -58.4")


@pytest.mark.parametrize(
    ("written", "time"),
    [("6.449999999999", "06:45:00"), ("6.9999999999", "07:00:00"), ("6.599999", "07:00:00")],
)
def test_noise_in_a_jhd_time_is_rounded_away(written, time):
    assert str(jhd(line4=written).birth.time) == time


@pytest.mark.parametrize(
    ("change", "about"),
    [
        ({"line1": "13"}, "date"),
        ({"line4": "6.75"}, "time"),
        ({"line4": "NaN"}, "time"),
        ({"line5": "20.0"}, "time"),
        ({"line7": "95.0"}, "place"),
    ],
)
def test_a_bad_jhd_file_is_one_bad_entry(change, about):
    assert summary(jhd(**change)) == f"invalid {about}"


@seed(1)
@settings(max_examples=150, deadline=None)
@given(
    st.sampled_from(["Name", "Date", "Time", "Place", "Offset", "Coordinates", "Month"]),
    st.text() | st.text("0123456789:./- apm+", max_size=20),
)
def test_any_cell_is_read_or_refused_with_a_reason(heading, cell):
    assert all(entry.birth or entry.message for entry in column(heading, cell))
