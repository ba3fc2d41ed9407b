import sys
from pathlib import Path

from charts.jyotish.position import Position
from evaluation.bench import engine

PYTHON = Path(sys.executable)


def test_both_sides_are_timed(monkeypatch):
    monkeypatch.setattr(engine, "_ROUNDS", 2)
    ours, bare = engine.side_by_side(engine.basic_chart, "pyswisseph", PYTHON)
    assert min(ours, bare) > 0


def test_a_peer_that_stops_leaves_no_baseline(capsys):
    _, baseline = engine.side_by_side(engine.drawing, "no-such-peer", PYTHON)
    assert baseline is None
    assert "no-such-peer could not be measured" in capsys.readouterr().err


def test_a_peer_that_computes_another_chart_leaves_no_baseline(monkeypatch, capsys):
    monkeypatch.setattr(engine, "Position", lambda longitude: Position(longitude + 1))
    assert engine.side_by_side(engine.basic_chart, "pyswisseph", PYTHON)[1] is None
    assert "puts the Moon elsewhere" in capsys.readouterr().err


def test_a_failed_install_names_its_cause(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(engine, "REQUIREMENTS", tmp_path / "absent.txt")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    assert engine.install_peers(tmp_path / "peers") is None
    assert "absent.txt" in capsys.readouterr().err
