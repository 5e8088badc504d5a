import os
from pathlib import Path

import pytest
from threadpoolctl import threadpool_limits

from harness import visitor
from harness.browser import Tab
from harness.static_host import StaticHost
from tests.site.helpers import export
from ui.hosts.site.export.rehearsal import HeldImages
from ui.runtime.image_library import CIFAR


@pytest.fixture(scope="package")
def site(cifar_dir, tmp_path_factory):
    """With the defaults. EXPORTED_SITE may name such an export, which saves half a minute."""
    if earlier := os.environ.get("EXPORTED_SITE"):
        return Path(earlier)
    folder = tmp_path_factory.mktemp("site")
    done = export(folder, CIFAR10_DIR=str(cifar_dir))
    assert "5,000 training and 1,000 test images of CIFAR-10" in done.stdout, done.stderr
    return folder


@pytest.fixture
def host(site):
    with StaticHost(site) as host:
        yield host


@pytest.fixture
def new_tab(browser):
    """Opens visitors, and fails the test if a script raised or a request left the machine."""
    opened = []

    def open_tab(host, **options):
        opened.append(Tab(browser, host.url, **options))
        return opened[-1]

    yield open_tab
    for tab in opened:
        tab.page.context.close()
    assert [problem for tab in opened for problem in tab.problems] == []


@pytest.fixture
def tab(new_tab, host):
    return new_tab(host)


@pytest.fixture(scope="package")
def library_with_the_sites_images(cifar):
    return HeldImages(visitor.SCHEDULER, {CIFAR: cifar.first(5000, 1000)})


@pytest.fixture
def native(monkeypatch, library_with_the_sites_images):
    """Visitors whose lessons run in this Python, as the app's do, on the images that the site has."""
    monkeypatch.setattr(visitor, "LIBRARY", library_with_the_sites_images)
    with threadpool_limits(1, user_api="blas"):  # as in the app and the export, so that sums round alike
        yield visitor.Visitor
