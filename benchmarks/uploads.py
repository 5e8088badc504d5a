"""Large uploads on a server with 4 GB of address space: python -m benchmarks.uploads [WORD]

Each case gets a new server, on which one more visitor clicks all the while. WORD picks the cases that
have it in their name. It needs Linux, and about two minutes.
"""

import asyncio
import io
import resource
import sys
import time
import zipfile
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import numpy as np
import psutil
import requests
from PIL import Image
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection

from benchmarks.timing import milliseconds, print_table
from harness.server import ROOT, Server
from harness.socket_visitor import SocketVisitor, connection_to

ADDRESS_SPACE = 4 * 10**9
PLAIN_START = (sys.executable, "-m", "streamlit", "run", str(ROOT / "streamlit_app.py"))  # the harder case
PAGE = "nearest-neighbors"
PHOTO, ZIP, TABLE = "JPEG", "A zip", "CSV"  # how each uploader's label begins
READY = ("Classify this photo", "Use in the image lessons", "Show on the board")


def photo(format: str, width: int, height: int, **options: object) -> bytes:
    file = io.BytesIO()
    Image.new("RGB", (width, height), "teal").save(file, format, **options)
    return file.getvalue()


def image_zip() -> bytes:
    """Noise does not compress, so 320 small photos make 200 MB."""
    random, packed = np.random.default_rng(0), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number in count():
            if packed.tell() > 199 * 2**20:
                break
            with archive.open(f"{'ab'[number % 2]}/{number}.jpg", "w") as file:
                pixels = random.integers(256, size=(750, 1000, 3), dtype=np.uint8)
                Image.fromarray(pixels).save(file, "JPEG", quality=90)
    return packed.getvalue()


def table(columns: int, digits: int) -> bytes:
    values = np.random.default_rng(0).uniform(0, 9, (2**22 // columns, columns)).round(digits)
    lines, size = [",".join([*(f"x{column}" for column in range(columns)), "label"])], 10 * columns
    for number, row in enumerate(values):
        lines.append(",".join([*(f"{value:.{digits}f}" for value in row), "abc"[number % 3]]))
        if (size := size + len(lines[-1]) + 1) > 5 * 2**20 - 10 * columns:
            break
    return "\n".join(lines).encode()


class Case(NamedTuple):
    visitors: int
    uploader: str
    make: Callable[[], bytes]


CASES = {
    "ten PNGs of 110 megapixels": Case(10, PHOTO, partial(photo, "PNG", 11_000, 10_000, compress_level=1)),
    "a WebP of 110 megapixels": Case(1, PHOTO, partial(photo, "WEBP", 11_000, 10_000, method=0)),
    "ten WebPs of 64 megapixels": Case(10, PHOTO, partial(photo, "WEBP", 9248, 6936, method=0)),
    "ten zips of 200 MB": Case(10, ZIP, image_zip),
    "ten 5 MB tables": Case(10, TABLE, partial(table, 4, 3)),
    "a 5 MB table, 4 columns of 3 decimals": Case(1, TABLE, partial(table, 4, 3)),
    "a 5 MB table, 2 columns of one digit": Case(1, TABLE, partial(table, 2, 0)),
    "a 5 MB table, 784 columns of one digit": Case(1, TABLE, partial(table, 784, 0)),
}


class Recorder:
    """A connection that notes what SocketVisitor passes over."""

    def __init__(self, socket: ClientConnection) -> None:
        self.send, self._socket = socket.send, socket
        self.replies: list[ForwardMsg] = []
        self.times: list[float] = []

    async def recv(self, decode: bool = False) -> bytes:
        raw = await self._socket.recv(decode=False)
        self.replies.append(ForwardMsg.FromString(raw))
        self.times.append(time.monotonic())
        return raw

    async def run_ends(self) -> None:
        await self.recv()
        while not self.replies[-1].HasField("script_finished"):
            await self.recv()


async def upload(url: str, uploader: str, content: bytes, together: asyncio.Barrier) -> tuple[str, float]:
    """What the dialog says in the end, and the longest time for which it said nothing."""
    async with connection_to(url) as socket:
        recorder = Recorder(socket)
        visitor = SocketVisitor(recorder)  # type: ignore[arg-type]
        await visitor.open(PAGE)
        await visitor.send({"type": "dialog", "name": "data"})
        await recorder.run_ends()
        session = next(filter(None, (r.new_session.initialize.session_id for r in recorder.replies)))
        script = next(filter(None, (r.navigation.page_script_hash for r in recorder.replies)))
        deltas = (reply.delta for reply in recorder.replies)
        field = next(d for d in deltas if d.new_element.file_uploader.label.startswith(uploader))

        await together.wait()
        file_id = uuid4().hex
        if status := await asyncio.to_thread(_put, url, f"{session}/{file_id}", content):
            return status, 0
        request = BackMsg()
        request.rerun_script.page_script_hash, request.rerun_script.fragment_id = script, field.fragment_id
        state = request.rerun_script.widget_states.widgets.add(id=field.new_element.file_uploader.id)
        state.file_uploader_state_value.uploaded_file_info.add(file_id=file_id, name="file")
        recorder.replies, recorder.times = [], [time.monotonic()]
        await recorder.send(request.SerializeToString())
        await recorder.run_ends()
        return _outcome(recorder.replies), np.diff(recorder.times).max()


def _put(url: str, place: str, content: bytes) -> str | None:
    with requests.Session() as browser:
        browser.trust_env = False
        token = browser.get(f"{url}/_stcore/health").cookies["_streamlit_xsrf"]
        headers = {"X-Xsrftoken": token, "Content-Type": "multipart/form-data; boundary=" + place[-32:]}
        start = f'--{place[-32:]}\r\nContent-Disposition: form-data; name="file"; filename="file"\r\n\r\n'
        body = iter([start.encode(), content, f"\r\n--{place[-32:]}--\r\n".encode()])
        answer = browser.put(f"{url}/_stcore/upload_file/{place}", body, headers=headers)
    return None if answer.ok else f"HTTP {answer.status_code}"


def _outcome(replies: list[ForwardMsg]) -> str:
    for element in (reply.delta.new_element for reply in replies):
        if element.button.label in READY:
            return "read"
        if 'class="refusal"' in element.html.body:
            return element.html.body.split(">")[1].split(". ")[0]
    return "a fault"


def peak_bytes(pid: int) -> int:
    status = Path(f"/proc/{pid}/status").read_text("utf-8")
    return 1024 * int(status.partition("VmHWM:")[2].split()[0])


async def measure(server: Server, case: Case, content: bytes) -> list[str]:
    process, together = psutil.Process(server.process.pid), asyncio.Barrier(case.visitors + 1)
    async with connection_to(server.url) as socket:
        other = SocketVisitor(socket)
        uploads = asyncio.gather(
            *(upload(server.url, case.uploader, content, together) for _ in range(case.visitors))
        )
        await other.open(PAGE)
        await together.wait()
        start, cpu, before = time.monotonic(), sum(process.cpu_times()[:4]), process.memory_info().rss
        answers = []
        for number in count():
            answers.append(await other.send({"type": "set", "values": {"k": 1 + number % 50}}))
            if (await asyncio.wait([uploads], timeout=0.2))[0]:
                break
        seconds, cpu = time.monotonic() - start, sum(process.cpu_times()[:4]) - cpu
    outcomes, silences = zip(*uploads.result(), strict=True)
    peak = peak_bytes(process.pid)
    return [
        "; ".join(f"{outcomes.count(outcome)}: {outcome}" for outcome in dict.fromkeys(outcomes)),
        f"{seconds:.1f} s; {cpu:.1f} s",
        "; ".join(f"{size / 1e6:,.0f}" for size in (before, peak, process.memory_info().rss)),
        f"{max(silences):.1f} s",
        milliseconds(max(answers)),
    ]


def row(name: str, case: Case) -> list[str]:
    content = case.make()
    with Server(command=PLAIN_START) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
        return [name, *asyncio.run(asyncio.wait_for(measure(server, case, content), 300))]


def main(word: str = "") -> None:
    header = ["case", "outcome", "time; CPU", "MB before; peak; after", "longest silence", "other's longest"]
    print_table(header, (row(name, case) for name, case in CASES.items() if word in name))


if __name__ == "__main__":
    main(*sys.argv[1:2])
