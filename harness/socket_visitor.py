"""A visitor that speaks Streamlit's protocol directly, light enough to run fifty at once."""

import json
import time
from itertools import count
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from harness.browser import path_of
from harness.offered_controls import Event
from ui.runtime.messages import DEFAULT_BOARD_SIZE


def connection_to(url: str) -> connect:
    return connect(
        f"{url.replace('http', 'ws', 1)}/_stcore/stream", max_size=None, compression=None, proxy=None
    )


def with_changes(old: Any, changes: Any) -> Any:
    """See ui/hosts/streamlit/changes.py."""
    if isinstance(changes, list):
        return changes[0]
    new = old.copy()
    for name, inner in changes.items():
        key = int(name) if isinstance(old, list) else name
        new[key] = with_changes(old[key], inner)
    return new


class SocketVisitor:
    def __init__(self, socket: ClientConnection) -> None:
        self.frame: dict[str, Any] = {}
        self.errors: list[str] = []
        self._socket = socket
        self._numbers = count(1)
        self._component = self._fragment = self._script = self._visit = ""

    async def open(self, page: str) -> None:
        request = BackMsg()
        request.rerun_script.page_name = path_of(page)
        await self._exchange(request)

    async def send(self, *events: Event, dragging: bool = False) -> float:
        """Seconds until the answer. With no event, this is a poll for progress."""
        numbered = [{**event, "seq": next(self._numbers), "page": self.frame["page"]} for event in events]
        message = {"session": self.frame["session"], "number": next(self._numbers), "events": numbered}
        message |= {"size": DEFAULT_BOARD_SIZE, "dragging": dragging}
        start = time.perf_counter()
        await (self._send_in_lane if dragging and self.frame.get("lane") else self._send_to_script)(message)
        if self.frame["answers"] != message["number"]:
            self.errors.append(f"No answer to {events}")
        return time.perf_counter() - start

    async def _send_to_script(self, message: dict[str, Any]) -> None:
        request = BackMsg()
        request.rerun_script.page_script_hash = self._script
        request.rerun_script.fragment_id = self._fragment
        state = json.dumps({"message": message})
        request.rerun_script.widget_states.widgets.add(id=self._component, json_value=state)
        await self._exchange(request)

    async def _send_in_lane(self, message: dict[str, Any]) -> None:
        """As static/streamlit/drag_lane.js does."""
        request = BackMsg()
        request.backend_operation_request.session_id = self._visit
        request.backend_operation_request.deferred_file.file_id = json.dumps(message)
        await self._socket.send(request.SerializeToString())
        while not (reply := await self._reply()).HasField("backend_operation_response"):
            pass
        answer = json.loads(reply.backend_operation_response.deferred_file.url)
        self.frame = with_changes(self.frame, answer["changes"])

    async def _reply(self) -> ForwardMsg:
        return ForwardMsg.FromString(await self._socket.recv(decode=False))

    async def _exchange(self, request: BackMsg) -> None:
        await self._socket.send(request.SerializeToString())
        while True:
            reply = await self._reply()
            element = reply.delta.new_element
            if reply.HasField("script_finished"):
                return
            if reply.HasField("new_session"):
                self._visit = reply.new_session.initialize.session_id
            if reply.HasField("navigation"):
                self._script = reply.navigation.page_script_hash
            if element.HasField("exception"):
                self.errors.append(element.exception.message)
            if element.HasField("bidi_component"):
                self._component, self._fragment = element.bidi_component.id, reply.delta.fragment_id
                self.frame = json.loads(element.bidi_component.json)
                if "waiting fault" in self.frame["figure"]:
                    self.errors.append(self.frame["figure"])
