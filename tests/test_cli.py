import sys
from pathlib import Path

import pytest

import cli


def test_flags_are_passed_on_to_streamlit(monkeypatch):
    calls = []
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments, **_: calls.append(arguments))
    monkeypatch.setattr(sys, "argv", ["classifier-lab", "--server.port", "8600"])
    cli.main()
    app = Path(__file__).resolve().parents[1] / "streamlit_app.py"
    assert calls == [["run", str(app), "--server.port", "8600"]]


def test_a_mistyped_command_shows_the_usage(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["classifier-lab", "downlaod"])
    with pytest.raises(SystemExit, match=r"(?s)downlaod.*classifier-lab download"):
        cli.main()
