import re

import pytest

from charts.births.text import cue
from charts.language import prepared


@pytest.fixture
def built(monkeypatch, tmp_path):
    """A table, and the words that it has really been built from."""
    calls = []

    @prepared.prepared
    def table(word):
        calls.append(word)
        return {word: len(word)}

    monkeypatch.setattr(prepared, "FILE", tmp_path / "cache" / "tables")
    monkeypatch.setattr(prepared, "_made", {})
    prepared._stored.cache_clear()
    prepared.save(lambda: table("shani"))
    calls.clear()
    yield table, calls
    prepared._stored.cache_clear()


def test_only_what_was_not_prepared_is_built(built):
    table, calls = built
    assert (table("shani"), table("guru"), calls) == ({"shani": 5}, {"guru": 4}, ["guru"])


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-1], lambda b: b[:-2] + b"xx"])
def test_a_damaged_file_is_ignored(built, damage):
    table, calls = built
    prepared.FILE.write_bytes(damage(prepared.FILE.read_bytes()))
    assert (table("shani"), calls, prepared.is_current()) == ({"shani": 5}, ["shani"], False)


def test_the_tables_of_other_code_are_ignored(built, monkeypatch):
    table, calls = built
    monkeypatch.setattr(prepared, "_fingerprint", lambda: b"another release")
    assert (table("shani"), calls) == ({"shani": 5}, ["shani"])


@pytest.mark.parametrize("name", ["words.toml", "words.py"])
def test_an_edit_changes_the_fingerprint(monkeypatch, tmp_path, name):
    monkeypatch.setattr(prepared, "PACKAGES", (tmp_path,))
    (tmp_path / name).write_text("a = 1")
    before = prepared._fingerprint.__wrapped__()
    (tmp_path / name).write_text("a = 12")
    assert prepared._fingerprint.__wrapped__() != before


def test_an_interrupted_save_leaves_the_old_file_alone(built):
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        prepared.save(interrupt)
    assert list(prepared.FILE.parent.iterdir()) == [prepared.FILE]
    assert prepared.is_current()


@pytest.mark.parametrize("flags", [0, re.IGNORECASE | re.ASCII])
@pytest.mark.parametrize(
    "source", [r"(?P<day>\d\d?)(st|nd)?(?P<rest>.*)", "(?x) a b", cue("event")]
)
def test_a_pattern_is_the_one_that_python_compiles(source, flags):
    ours, theirs = prepared.compiled(source, flags), re.compile(source, flags)
    assert (ours, ours.groupindex, ours.groups) == (theirs, theirs.groupindex, theirs.groups)


def test_a_pattern_names_its_last_group():
    assert prepared.compiled(r"(a)|(?P<second>b)").match("b").lastgroup == "second"
