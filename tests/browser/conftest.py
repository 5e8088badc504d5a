import pytest

from harness.browser import Tab
from harness.server import Server


@pytest.fixture(scope="session")
def plain_server(browser):
    """A server without CIFAR-10."""
    with Server() as server:
        yield server


@pytest.fixture(scope="session")
def cifar_server(browser, cifar_dir):
    with Server(cifar_dir) as server:
        yield server


@pytest.fixture
def new_tab(browser):
    """Opens visitors, and fails the test if a script or the server raised, or a request left the machine."""
    opened = []

    def open_tab(server, **options):
        opened.append((Tab(browser, server.url, **options), server, len(server.log)))
        return opened[-1][0]

    yield open_tab
    for tab, _, _ in opened:
        tab.page.context.close()
    for tab, server, log_length in opened:
        assert tab.problems == []
        assert "Traceback" not in server.log[log_length:]


@pytest.fixture
def tab(new_tab, plain_server):
    return new_tab(plain_server)


@pytest.fixture
def cifar_tab(new_tab, cifar_server):
    return new_tab(cifar_server)


@pytest.fixture(params=["plain_server", "cifar_server"])
def either_tab(new_tab, request):
    return new_tab(request.getfixturevalue(request.param))
