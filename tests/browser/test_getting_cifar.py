"""From no copy, or a bad one, to a working app, by the download button alone."""

import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from harness.server import Server

DOWNLOAD = "Download CIFAR-10 (170 MB)"


@pytest.fixture(scope="module")
def archive(cifar_dir, tmp_path_factory):
    if cifar_dir.is_file():
        return cifar_dir
    path = tmp_path_factory.mktemp("archive") / "cifar-10-python.tar.gz"
    with tarfile.open(path, "w:gz", compresslevel=0) as packed:
        packed.add(cifar_dir, "cifar-10-batches-py")
    return path


@pytest.fixture
def mirror(archive):
    """Answers with an error page while `broken`, and holds its answer until `released`."""

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            server.released.wait(60)
            self.send_error(503) if server.broken else super().do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=archive.parent)) as server:
        server.broken, server.released = False, threading.Event()
        server.address = f"http://127.0.0.1:{server.server_port}/{archive.name}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def images_in_use(tab):
    return tab.page.locator("[data-name=images] option:checked").inner_text()


def test_a_failed_download_explains_itself_and_a_retry_serves_everyone(new_tab, mirror):
    with Server(environment={"CIFAR10_URL": mirror.address}) as server:
        first, second = (new_tab(server).open("the-problem") for _ in range(2))
        assert images_in_use(first) == "Generated pictures"
        assert "not CIFAR-10" in first.takeaway
        mirror.broken = True
        mirror.released.set()
        assert "503" in first.press(DOWNLOAD).takeaway

        mirror.broken = False
        mirror.released.clear()
        first.page.get_by_role("button", name="Try the download again").click()
        second.page.get_by_role("button", name=DOWNLOAD).click()
        for tab in (first, second):
            tab.page.get_by_role("progressbar", name="Downloading CIFAR-10").wait_for()
        assert first.open("nearest-neighbors").click((0.03, 0.05)).point_count == 61
        mirror.released.set()
        assert images_in_use(second.settle()) == "CIFAR-10"
        assert images_in_use(first.open("the-problem")) == "CIFAR-10"


@pytest.mark.parametrize("fault", ["wrong place", "damaged"])
def test_a_bad_copy_is_named_and_a_download_replaces_it(new_tab, mirror, archive, tmp_path, fault):
    if fault == "damaged":
        (tmp_path / "cifar-10-python.tar.gz").write_bytes(archive.read_bytes()[: archive.stat().st_size // 2])
    mirror.released.set()
    with Server(tmp_path, {"CIFAR10_URL": mirror.address}) as server:
        tab = new_tab(server).open("the-problem")
        assert fault in tab.takeaway
        assert images_in_use(tab) == "Generated pictures"
        assert images_in_use(tab.press(DOWNLOAD)) == "CIFAR-10"
