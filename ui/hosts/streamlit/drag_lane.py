"""A drag's frames, answered on Streamlit's connection but without running a script.

A run costs the server and the browser more than a frame of a drag does. Streamlit has one request that
needs none: it takes a download's name and answers with an address. The lane takes a message in place of
the name, and answers with what has changed in the frame. static/streamlit/drag_lane.js is its other end.
"""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor

from streamlit.proto.BackMsg_pb2 import BackendOperationRequest
from streamlit.proto.ForwardMsg_pb2 import BackendOperationResponse
from streamlit.runtime import Runtime
from streamlit.runtime.backend_operation_handler import DeferredFileHandler
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ui.hosts.streamlit.changes import changes
from ui.hosts.streamlit.scheduler import ThreadScheduler
from ui.runtime.session import Frame, Session

# Few, so that a click waits little however many visitors drag. Two, since a frame may wait for a job.
_workers = ThreadPoolExecutor(2, "drag")
_downloads = DeferredFileHandler(lambda: Runtime.instance().media_file_mgr)


class DragLane:
    def __init__(self, session: Session, scheduler: ThreadScheduler) -> None:
        self.lock = threading.Lock()  # held by whichever uses the session: the lane or a script
        self._session, self._scheduler = session, scheduler
        self._waiting = ""  # the newest message, until a worker takes it
        self._waiting_lock = threading.Lock()
        self._in_order = asyncio.Lock()  # each answer builds on the one before it
        self._last: Frame | None = None  # of this drag

    def offer(self, frame: Frame, wanted: bool) -> None:
        """Call with a script's frame. Charts wait during a drag only beside a board, so it needs one."""
        context, self._last = get_script_run_ctx(), None
        visit = context and Runtime.instance()._session_mgr.get_session_info(context.session_id)
        frame["lane"] = bool(visit and wanted and frame["boards"])
        if visit:
            visit.session._backend_operation_dispatcher.register("deferred_file", self)

    async def handle(self, request: BackendOperationRequest, session_id: str) -> BackendOperationResponse:
        message = request.deferred_file.file_id
        if not message.startswith("{"):
            return await _downloads.handle(request, session_id)
        # A message repeats all events not yet acknowledged, so it can take the place of one that still waits.
        with self._waiting_lock:
            replaced, self._waiting = self._waiting, message
        response = BackendOperationResponse(request_id=request.request_id)
        response.deferred_file.SetInParent()  # it stays empty if the other's request carries the answer
        if not replaced:
            async with self._in_order:
                response.deferred_file.url = await asyncio.wrap_future(_workers.submit(self._answer))
        return response

    def _answer(self) -> str:
        with self._waiting_lock:
            message, self._waiting = self._waiting, ""
        self._scheduler.make_room_for_a_drag()
        with self.lock:
            frame = self._session.respond(json.loads(message), self._session.shown.page)
            del frame["chart"], frame["explanation"]
            frame["lane"] = bool(frame["boards"])
            last, self._last = self._last, frame
        return json.dumps({"since": last and last["answers"], "changes": changes(last, frame)})
