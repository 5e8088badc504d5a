import os

import pytest
from hypothesis import settings

from sources import find_cifar10

CIFAR_DIR = find_cifar10()  # now, before a test hides it

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--walk-seed", default="0", help="take another random walk over the controls")


@pytest.fixture(scope="session")
def cifar_dir():
    return CIFAR_DIR or pytest.skip("needs CIFAR-10: set CIFAR10_DIR or run `classifier-lab download`")


@pytest.fixture(scope="session")
def cifar(cifar_dir):
    from sources import load_cifar10

    return load_cifar10(cifar_dir)


@pytest.fixture(scope="session")
def browser():
    from harness.browser import chromium, find_chromium

    if find_chromium() is None:
        pytest.skip("needs Chromium or Chrome on the PATH, or its path in CHROMIUM")
    with chromium() as browser:
        yield browser


def pytest_sessionfinish(session):
    """With REQUIRE_ALL_TESTS set, as in CI, a skipped test fails the run."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("REQUIRE_ALL_TESTS") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
