"""A student without a browser: the messages that one would send over Streamlit's websocket."""

import asyncio
import json
import time

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from zviz.kit.board_settings import BoardSettings

PATIENCE_SECONDS = 120


class Student:
    def __init__(self, server, page="", query=""):
        self._address = f"{server.url.replace('http', 'ws', 1)}/_stcore/stream"
        self._page, self._query = page, query
        self._cached, self._script = set(), ""
        self._board = self._slider = self._fragment = self._epoch = None

    async def __aenter__(self):
        self._socket = await connect(
            self._address,
            subprotocols=["streamlit"],
            max_size=None,
            compression=None,
            proxy=None,
            open_timeout=PATIENCE_SECONDS,
            ping_interval=None,
        )
        return self

    async def __aexit__(self, *error):
        await self._socket.close()

    async def open(self):
        """Seconds until the page has run."""
        return await self._rerun(BackMsg())

    async def move_slider(self, value):
        """Seconds until a new value for Q(θ1) is answered, by the board or by the baseline."""
        message = BackMsg()
        widget = message.rerun_script.widget_states.widgets.add()
        if self._board:
            message.rerun_script.widget_states.widgets.add(id=self._board, json_value="{}")
            message.rerun_script.fragment_id = self._fragment
            settings = BoardSettings().to_json()
            settings["scenario"]["posterior"] = [value, 0, 1 - value, 0]
            commit = {"id": str(time.perf_counter()), "epoch": self._epoch, "changes": settings}
            widget.id = f"$$STREAMLIT_INTERNAL_KEY_{self._board}__events"
            widget.json_trigger_value = json.dumps([{"event": "commit", "value": commit}])
        else:
            widget.id = self._slider
            widget.double_array_value.data.append(value)
        before = self._query
        seconds = await self._rerun(message)
        if self._board and self._query == before:
            raise RuntimeError("The change did not reach the address.")
        return seconds

    async def _rerun(self, message):
        state = message.rerun_script
        state.page_name, state.query_string = self._page, self._query
        state.page_script_hash = self._script
        state.cached_message_hashes.extend(self._cached)
        start = time.perf_counter()
        await self._socket.send(message.SerializeToString())
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not self._ends_the_run(ForwardMsg.FromString(await self._socket.recv())):
                pass
        return time.perf_counter() - start

    def _ends_the_run(self, message):
        if message.metadata.cacheable:
            self._cached.add(message.hash)
        if message.HasField("navigation"):
            self._script = message.navigation.page_script_hash
        if message.HasField("page_info_changed"):
            self._query = message.page_info_changed.query_string
        element = message.delta.new_element
        if element.HasField("exception"):
            raise RuntimeError(f"The page failed: {element.exception.message}")
        if "-board-" in element.bidi_component.id:
            self._board, self._fragment = element.bidi_component.id, message.delta.fragment_id
            self._epoch = json.loads(element.bidi_component.json)["epoch"]
        self._slider = self._slider or element.slider.id
        finished = message.HasField("script_finished")
        return finished and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
