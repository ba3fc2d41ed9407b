"""A file's columns are all read or named, and evidence that disagrees becomes a question."""

import datetime as dt
import io
import zipfile

import pytest

from charts.files.importing import Answers, read_files
from charts.files.source import PAGE_LIMITS, opened
from charts.jyotish.birth import format_offset

TODAY = dt.date(2026, 12, 25)
USUAL = {"Name": "A", "Date": "1985-07-14", "Time": "09:30", "Place": "Pune"}
PUNE = "1985-07-14 09:30:00 +05:30 18.5 73.9"
CHICAGO = "1985-07-14 09:30:00 -05:00 41.9 -87.7"
_OFFICE = "http://schemas.openxmlformats.org"


def batch(data, **answers):
    data = data if isinstance(data, bytes) else data.encode()
    files = opened([("people", data)], PAGE_LIMITS)
    return read_files(files, PAGE_LIMITS, today=TODAY, answers=Answers(**answers))


def sheet(changes):
    cells = {heading: cell for heading, cell in (USUAL | changes).items() if cell is not None}
    return f"{';'.join(cells)}\n{';'.join(cells.values())}"


def summary(entry):
    if not (birth := entry.birth):
        return f"{entry.status} {entry.about}"
    offset = format_offset(birth.utc_offset)
    return f"{birth.date} {birth.time} {offset} {birth.lat:.1f} {birth.lon:.1f}"


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"Place": "Chicago", "Lat": "41.86", "N/S": "N", "Long": "87.66", "E/W": "W"}, CHICAGO),
        ({"Place": "Chicago", "Lat": "41.86", "a": "N", "Long": "87.66", "b": "W"}, CHICAGO),
        ({"Place": "Chicago", "Lat": "41.86", "Long": "87.66"}, "ambiguous place"),
        ({"Lat": "0", "Long": "0"}, "ambiguous place"),
        ({"Lat": "73.86", "Long": "18.52"}, "ambiguous place"),
        ({"Place": None, "Lat": "73.86", "Long": "18.52"}, "ambiguous place"),
        ({"Place": "Xyzpur", "State": "Bihar", "Lat": "18.5", "Long": "73.9"}, "ambiguous place"),
        ({"Place": "Xyzpur", "State": "MH", "Lat": "18.5", "Long": "73.9"}, PUNE),
        ({"Time": None, "Time (UTC)": "09:30"}, PUNE.replace("+05:30", "+00:00")),
        ({"Time": None, "GMT time": "09:30", "Zone": "5.5"}, PUNE.replace("+05:30", "+00:00")),
        ({"Time": None, "Time (IST)": "09:30"}, PUNE),
        ({"Time": None, "Time (IST)": "09:30", "Place": "Chicago"}, "ambiguous time"),
        (
            {"Time": None, "Hrs": "20", "Min": "50", "Sec": "7"},
            PUNE.replace("09:30:00", "20:50:07"),
        ),
        ({"Time": None, "H": "20", "M": "50", "S": "7"}, PUNE.replace("09:30:00", "20:50:07")),
        ({"Time": "9:30", "x": "PM"}, PUNE.replace("09:30", "21:30")),
        ({"Place": "Chicago", "Time Zone": "-6", "DST": "1"}, CHICAGO),
        ({"Place": "Chicago", "Time Zone": "-5", "DST": "yes"}, CHICAGO),
        ({"Place": "Chicago", "Time Zone": "-6"}, "ambiguous time"),
        ({"Place": "Chicago", "DST": "no"}, "ambiguous time"),
        ({"Place": "Chicago", "Time Zone": "Asia/Kolkata"}, "ambiguous time"),
        ({"Time": None, "Time (PM)": "09:30"}, PUNE.replace("09:30", "21:30")),
        ({"Session": "Evening"}, PUNE.replace("09:30", "21:30")),
        ({"Time": "10.75"}, "ambiguous time"),
        ({"Place": None, "Lat (N)": "41.86", "Long (W)": "87.66"}, CHICAGO),
        ({"Place": "Banglore", "Lat": "28.6", "Long": "77.2"}, "ambiguous place"),
        ({"Place": "Akole", "Lat": "26.9", "Long": "75.8"}, "ambiguous place"),
        ({"Lat": "18.52", "Long": "73.86", "Age": "41"}, PUNE),
        ({"Time Zone": "330"}, PUNE),
        ({"Time Zone": "530"}, PUNE),
        ({"Time Zone": "-330"}, "ambiguous time"),
        ({"Date": None, "Time": "09:30 14/07/1985 +05:30"}, PUNE),
        ({"Time": "15 July 1985 09:30"}, "ambiguous date"),
        ({"Date": "1985-07-14 21:15"}, "ambiguous time"),
        ({"Date": "1985-07-14 09:30", "Time": ""}, PUNE),
        (
            {"Date": None, "Timestamp": "2024/01/05 10:11:12", "Your date of birth": "14/7/1985"},
            PUNE,
        ),
        ({"Place": None, "Where were you born?": "Pune"}, PUNE),
    ],
    ids=str,
)
def test_a_row_is_read_whole_or_asked_about(changes, expected):
    assert [summary(entry) for entry in batch(sheet(changes)).entries] == [expected]


@pytest.mark.parametrize(
    ("heading", "dates", "expected"),
    [
        ("DOB (dd/mm/yyyy)", ["03/04/1995", "04/25/1995"], ["1995-04-03", "ambiguous"]),
        ("DOB", ["03/04/1995", "05/06/1995", "04/25/1995"], ["ambiguous"] * 2 + ["1995-04-25"]),
        ("DOB", ["1995-03-04", "25/04/1995"], ["ambiguous", "1995-04-25"]),
    ],
)
def test_one_odd_date_does_not_turn_the_others(heading, dates, expected):
    text = f"Name,{heading},Place\n" + "\n".join(f"A,{date},Pune" for date in dates)
    assert [summary(entry).split()[0] for entry in batch(text).entries] == expected


@pytest.mark.parametrize(
    ("changes", "answers", "cell"),
    [
        ({"Date": "31 Feb 1985"}, ["14 July 1985"], "31 Feb 1985"),
        ({"Time": "9.3"}, ["9:30 am"], "9.3"),
        ({"Time Zone": "-4"}, ["+05:30"], "09:30, -4"),
        ({"Lat": "0", "Long": "0"}, ["Pune"], "Pune, 0, 0"),
        ({"Name": ""}, ["Asha"], ""),
        ({"Time": None, "Date": "31 Feb 1985 09:30"}, ["14 July 1985"], "31 Feb 1985 09:30"),
    ],
)
def test_a_question_shows_its_cell_and_takes_a_typed_answer(changes, answers, cell):
    (asked,) = batch(sheet(changes)).entries
    assert (asked.cell, asked.takes_typing) == (cell, True)
    assert summary(batch(sheet(changes), rows={"0": answers}).entries[0]) == PUNE


def test_columns_left_out_are_named_and_unknown_ones_can_be_mapped():
    assert batch(sheet({"Phone": "12345"})).layouts[0].left_out == ["Phone"]
    chosen = {"0": {"1": "name", "2": "date", "3": "time", "4": "place"}}
    for headings in ("", "Wer,Wann,Uhr,Wo\n"):
        text = headings + "A,1985-07-14,09:30,Pune"
        assert batch(text).layouts[0].problem
        assert [summary(entry) for entry in batch(text, columns=chosen).entries] == [PUNE]


def xlsx(rows, padding=0):
    """The least that makes a workbook. Style 1 is a date and style 2 a time."""
    main = f'xmlns="{_OFFICE}/spreadsheetml/2006/main"'
    links = f"{_OFFICE}/officeDocument/2006/relationships"

    def link(kind, target):
        one = f'<Relationship Id="r" Type="{links}/{kind}" Target="{target}"/>'
        return f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">{one}</Relationships>'

    styles = "".join(f'<xf numFmtId="{number}"/>' for number in (0, 14, 20))
    parts = {
        "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook {main} xmlns:r="{links}"><sheets>'
        '<sheet name="People" sheetId="1" r:id="r"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
        "xl/styles.xml": f"<styleSheet {main}><cellXfs>{styles}</cellXfs></styleSheet>",
        "xl/worksheets/sheet1.xml": f"<worksheet {main}><sheetData>{rows}</sheetData></worksheet>"
        + " " * padding,
    }
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return out.getvalue()


def text_cell(at, text):
    return f'<c r="{at}" t="inlineStr"><is><t>{text}</t></is></c>'


HEADINGS = "".join(text_cell(f"{c}1", heading) for c, heading in zip("ABCD", USUAL, strict=True))
WHEN = '<c r="B2" s="1"><v>31242</v></c><c r="C2" s="2"><v>0.39583333</v></c>'
PERSON = text_cell("A2", "A") + WHEN + text_cell("D2", "Pune")
ROWS = f'<row r="1">{HEADINGS}</row><row r="2">{PERSON}</row>'


def test_a_workbook_is_read_with_its_own_dates_and_times():
    (entry,) = batch(xlsx(ROWS)).entries
    assert (summary(entry), entry.line) == (PUNE, 2)


@pytest.mark.parametrize(
    ("rows", "padding"),
    [(ROWS, 21_000_000), (f'{ROWS}<row r="1048576">{text_cell("XFD1048576", "x")}</row>', 0)],
    ids=["padded", "sparse"],
)
def test_a_workbook_that_unpacks_past_the_limit_is_refused(rows, padding):
    assert "unpack to 20 MB" in batch(xlsx(rows, padding)).entries[0].message
