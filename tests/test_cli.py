import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from streamlit import net_util
from streamlit.testing.v1.util import patch_config_options
from streamlit.web import bootstrap
from streamlit.web.server.server_util import is_url_from_allowed_origins

import cli


@pytest.fixture(autouse=True)
def web_requests(monkeypatch):
    """Stands in for the network, and gives Streamlit its own lookup back after each test."""
    monkeypatch.setattr(net_util, "get_external_ip", net_util.get_external_ip.__wrapped__)
    monkeypatch.setattr(net_util, "get_internal_ip", lambda: "192.0.2.7")
    monkeypatch.setattr("requests.get", get := Mock(return_value=Mock(text="203.0.113.9")))
    return get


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


def test_the_classroom_command_asks_no_outside_host_for_its_address(monkeypatch, web_requests, capsys):
    def start_and_meet_another_origin(*_, **__):
        with patch_config_options({"server.address": "0.0.0.0", "server.headless": True}):
            bootstrap._print_url(is_running_hello=False)
            assert is_url_from_allowed_origins("http://192.0.2.7:8501")
            assert not is_url_from_allowed_origins("http://other.example")

    start_and_meet_another_origin()
    assert web_requests.call_count == 2  # what Streamlit does when left alone
    web_requests.reset_mock()
    capsys.readouterr()

    monkeypatch.setattr("streamlit.web.cli.main", start_and_meet_another_origin)
    cli.start_app([])
    web_requests.assert_not_called()
    assert "http://192.0.2.7:" in capsys.readouterr().out
