"""Each fault ends in a clear message with nothing half-written in use, and a retry succeeds."""

import os
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest

from sources import cifar10_dir_problem, download_cifar10, find_cifar10, load_cifar10
from sources.cifar10 import transfer
from sources.cifar10.download import PARTIAL_NAME, DownloadError
from sources.cifar10.files import OFFICIAL_FILES

ROOT = Path(__file__).parents[2]
PART = 3 * transfer.CHUNK_BYTES


class Mirror(BaseHTTPRequestHandler):
    """Serves the archive. The path lists the faults to show, as in /cut/no-ranges."""

    def do_GET(self):
        server, faults = self.server, self.path.split("/")
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        server.starts.append(start)
        start = 0 if "no-ranges" in faults else start
        if "moved" in faults or "circle" in faults:
            return self.answer(302, b"", Location="/circle" if "circle" in faults else "/")
        if "busy" in faults:
            return self.answer(503, b"Busy")
        if "page" in faults:
            return self.answer(200, b"<html>Sign in to use this network</html>")
        if start >= len(server.archive):
            return self.answer(416, b"")
        if "short" in faults:
            start = max(0, start - 100) if "overlap" in faults else start
            body = server.archive[start : start + PART]
            total = "*" if "no-total" in faults else len(server.archive)
            return self.answer(
                206, body, **{"Content-Range": f"bytes {start}-{start + len(body) - 1}/{total}"}
            )
        self.answer(206 if start else 200, server.archive[start:], faults)

    def answer(self, status, body, faults=(), **headers):
        self.send_response(status)
        if "no-length" not in faults:
            headers["Content-Length"] = 10**10 if "huge" in faults else len(body)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        with suppress(ConnectionError):
            first = 0 if "stall" in faults and status == 206 else PART
            self.wfile.write(body[:first])
            if "stall" in faults:
                self.server.go_on.wait(30)
            if "cut" not in faults:
                self.wfile.write(body[first:])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(cache, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.starts, server.go_on = [], threading.Event()
        address = f"http://127.0.0.1:{server.server_port}"
        server.use = lambda *paths: monkeypatch.setenv("CIFAR10_URL", " ".join(address + p for p in paths))
        server.use("/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.go_on.set()
        server.shutdown()


@pytest.fixture
def mirror(server, tiny_files, pack):
    server.archive = pack(tiny_files)
    return server


def assert_succeeds():
    path = download_cifar10()
    assert find_cifar10() == path
    assert len(load_cifar10(path).train_images) == 200
    assert not [entry for entry in path.parent.iterdir() if entry.suffix in (".part", ".unpacking")]


def assert_fails(message):
    with pytest.raises(DownloadError, match=message):
        download_cifar10()
    assert find_cifar10() is None


def start_process(code):
    """Another process that accepts the same tiny files."""
    setup = f"import sources; sources.cifar10.files.OFFICIAL_FILES.update({OFFICIAL_FILES!r})"
    command = [sys.executable, "-uc", f"{setup}\n{code}"]
    return subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8"
    )


def test_progress_rises_to_the_total_and_a_second_call_fetches_nothing(mirror):
    reports = []
    download_cifar10(lambda *report: reports.append(report))
    assert len(reports) > 5
    assert reports == sorted(reports)
    assert reports[-1] == (len(mirror.archive), len(mirror.archive))
    assert_succeeds()
    assert mirror.starts == [0]


@pytest.mark.parametrize("paths", [["/moved"], ["/no-length"], ["/busy", "/page", "/cut/no-ranges", "/"]])
def test_redirects_and_later_addresses_are_followed(mirror, paths):
    mirror.use(*paths)
    assert_succeeds()


@pytest.mark.parametrize("path", ["/cut", "/cut/no-length", "/short", "/short/no-total"])
def test_a_response_that_keeps_ending_early_is_resumed(mirror, path):
    mirror.use(path)
    assert_succeeds()
    assert mirror.starts == list(range(0, len(mirror.archive), PART))


@pytest.mark.parametrize("retry", ["/", "/no-ranges"])
@pytest.mark.parametrize(
    ("path", "message", "kept"),
    [
        ("/cut/no-ranges", "cut the download off", PART),
        ("/cut/no-length/no-ranges", "cut the download off", PART),
        ("/stall", "stopped answering", PART),
        ("/circle", "redirects in a circle", 0),
        ("/busy", "HTTP error 503", 0),
        ("/page", "error page", 0),
        ("/huge", "too large", 0),
    ],
)
def test_a_faulty_server_is_explained_and_a_retry_resumes(mirror, monkeypatch, path, message, kept, retry):
    mirror.use(path)
    with monkeypatch.context() as patch:
        if path == "/stall":
            patch.setattr(transfer, "STALL_SECONDS", 0.3)
        assert_fails(message)
    mirror.use(retry)
    assert_succeeds()
    assert mirror.starts[-1] == kept


def test_an_error_page_does_not_cost_the_bytes_so_far(mirror):
    mirror.use("/cut/no-ranges", "/page", "/")
    assert_succeeds()
    assert mirror.starts[-1] == PART


def test_a_part_that_begins_earlier_than_asked_goes_to_its_place(mirror):
    mirror.use("/short/overlap")
    assert_succeeds()
    assert mirror.starts.count(0) == 1


@pytest.mark.parametrize("path", ["/", "/no-ranges", "/cut/no-ranges"])
def test_a_server_that_has_less_does_not_cost_the_bytes_so_far(mirror, cache, path):
    cache.mkdir()
    kept = mirror.archive[: 3 * PART]
    (cache / PARTIAL_NAME).write_bytes(kept)
    mirror.archive = kept[: 2 * PART]
    mirror.use(path)
    assert_fails("cut the download off")
    assert (cache / PARTIAL_NAME).read_bytes() == kept


def test_the_start_of_another_and_longer_archive_is_replaced(mirror, cache, pack):
    cache.mkdir()
    (cache / PARTIAL_NAME).write_bytes(pack({"other": bytes(2 * 10**6)})[: 10**6])
    assert_succeeds()


def test_the_binary_version_is_named(mirror, pack):
    mirror.archive = pack({"data_batch_1.bin": b"pixels"})
    assert_fails("sent the binary version of CIFAR-10")


def test_the_address_that_keras_uses_is_tried_first(cache, monkeypatch):
    asked = []

    def refuse(address, *_):
        asked.append(address)
        raise transfer.TransferError(address, "could not be reached")

    monkeypatch.delenv("CIFAR10_URL", raising=False)
    monkeypatch.setattr("sources.cifar10.download.fetch_archive", refuse)
    assert_fails("storage.googleapis.com .* zenodo.org .* www.cs.toronto.edu")
    assert asked[0] == "https://storage.googleapis.com/tensorflow/tf-keras-datasets/cifar-10-python.tar.gz"


def test_a_body_of_unstated_length_is_capped(mirror, cache, monkeypatch):
    mirror.use("/no-length")
    with monkeypatch.context() as patch:
        patch.setattr(transfer, "ARCHIVE_BYTES", PART)
        patch.setattr(transfer, "MAX_BYTES", PART)
        assert_fails("too large")
    assert (cache / PARTIAL_NAME).stat().st_size == PART
    assert_succeeds()


def test_an_archive_with_a_changed_file_is_dropped(mirror, tiny_files, pack):
    mirror.archive = pack(tiny_files | {"test_batch": tiny_files["data_batch_1"]})
    assert_fails("test_batch differs")
    mirror.archive = pack(tiny_files)
    assert_succeeds()


def test_a_mistyped_address_is_explained(cache, monkeypatch):
    monkeypatch.setenv("CIFAR10_URL", "cifar.tar.gz")
    assert_fails("not a valid http or https address")


def test_messages_leave_out_passwords_and_tokens():
    error = transfer.TransferError("http://name:secret@127.0.0.1:8000/file?token=secret", "failed")
    assert str(error) == "127.0.0.1:8000 failed"


@pytest.mark.parametrize("leftover", ["junk", "too long", "whole"])
def test_any_leftover_partial_file_leads_to_a_good_copy(mirror, cache, leftover):
    cache.mkdir()
    contents = {"junk": b"junk", "too long": bytes(10**6), "whole": mirror.archive}
    (cache / PARTIAL_NAME).write_bytes(contents[leftover])
    assert_succeeds()
    assert (0 in mirror.starts) == (leftover != "whole")


def test_two_visitors_share_one_download(mirror):
    mirror.use("/stall")
    seen = [threading.Event(), threading.Event()]
    with ThreadPoolExecutor() as pool:
        calls = [pool.submit(download_cifar10, lambda done, _, e=event: done and e.set()) for event in seen]
        both_saw_progress = all(event.wait(10) for event in seen)
        mirror.go_on.set()
    assert both_saw_progress
    assert calls[0].result() == calls[1].result() == find_cifar10()
    assert mirror.starts == [0]


def test_a_waiting_caller_takes_over_from_a_killed_process(mirror):
    mirror.use("/stall")
    with start_process("sources.download_cifar10(lambda done, total: print(done))") as process:
        assert str(PART) in map(str.strip, process.stdout)
        assert find_cifar10() is None
        mirror.use("/")
        download_cifar10(lambda *_: process.kill())  # first called while the other process holds the lock
    assert process.returncode != 0
    assert mirror.starts == [0, PART]
    assert_succeeds()


def test_files_left_by_a_kill_while_unpacking_are_not_used(mirror, cache, tiny_files):
    staging = cache / "cifar-10-batches-py.unpacking"
    staging.mkdir(parents=True)
    for name in tiny_files:
        (staging / name).write_bytes(b"half")
    assert find_cifar10() is None
    assert_succeeds()


@pytest.mark.parametrize("in_cifar10_dir", [False, True])
def test_a_corrupt_copy_is_mended_by_downloading_again(mirror, cache, monkeypatch, in_cifar10_dir):
    folder = download_cifar10()
    if in_cifar10_dir:
        folder = folder.rename(cache.parent / "mine")
        monkeypatch.setenv("CIFAR10_DIR", str(folder))
    (folder / "data_batch_2").write_bytes((folder / "data_batch_1").read_bytes())
    with pytest.raises(ValueError, match=r"damaged.*Download it again"):
        load_cifar10(find_cifar10())
    assert_succeeds()


@pytest.mark.parametrize("wrong", ["nowhere", "empty", "notes.txt"])
def test_a_download_stands_in_for_a_wrong_cifar10_dir_only(mirror, monkeypatch, wrong):
    Path("empty").mkdir()
    Path("notes.txt").write_text("mine", encoding="utf-8")
    monkeypatch.setenv("CIFAR10_DIR", wrong)
    assert wrong in cifar10_dir_problem()
    assert_succeeds()
    assert cifar10_dir_problem() is None
    assert Path("notes.txt").read_text(encoding="utf-8") == "mine"
    assert not any(Path("empty").iterdir())
    monkeypatch.setenv("CIFAR10_DIR", "another")
    assert find_cifar10() is None


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full, which fails as a full disk does")
@pytest.mark.parametrize("file", [PARTIAL_NAME, "cifar-10-batches-py.unpacking/data_batch_4"])
def test_a_full_disk_is_explained(mirror, cache, file):
    (cache / file).parent.mkdir(parents=True)
    (cache / file).symlink_to("/dev/full")
    assert_fails(r"is full.*CLASSIFIER_LAB_CACHE")
    (cache / file).unlink(missing_ok=True)
    assert_succeeds()


@contextmanager
def without_root():
    """Root may write anywhere, so permissions bind only as another user."""
    user = os.geteuid()
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_read_only_cache_is_explained_and_usable_once_filled(mirror, monkeypatch):
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("CLASSIFIER_LAB_CACHE", folder)
        Path(folder).chmod(0o555)
        with without_root():
            assert_fails(r"cannot be written to \(Permission denied\).*CLASSIFIER_LAB_CACHE")
        Path(folder).chmod(0o755)
        assert_succeeds()
        Path(folder).chmod(0o555)
        with without_root():
            assert_succeeds()


def test_the_command_reports_a_failure_plainly(mirror):
    mirror.use("/busy")
    result = subprocess.run(
        [sys.executable, ROOT / "cli.py", "download"], capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 1
    assert "HTTP error 503" in result.stderr
    assert "Traceback" not in result.stderr


def test_the_command_downloads_the_real_archive(cifar_dir, cifar, server, pack):
    if cifar_dir.is_file():
        server.archive = cifar_dir.read_bytes()
    else:
        server.archive = pack({name: (cifar_dir / name).read_bytes() for name in OFFICIAL_FILES})
    result = subprocess.run(
        [sys.executable, ROOT / "cli.py", "download"], capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0
    assert "%|" in result.stderr
    assert str(find_cifar10()) in result.stdout
    assert np.array_equal(load_cifar10(find_cifar10()).test_images, cifar.test_images)
