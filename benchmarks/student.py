"""A student without a browser: the messages that one would send over Streamlit's websocket."""

import asyncio
import json
import time

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from tests.harness import add_commit

PATIENCE_SECONDS = 120
PICTURES = ("player", "space", "board", "live", "worksheet")


class Student:
    def __init__(self, server, page="", query=""):
        self._address = f"{server.url.replace('http', 'ws', 1)}/_stcore/stream"
        self._page, self._query = page, query
        self._cached, self._script = {}, ""
        self._picture = self._slider = self._fragment = self._data = self._store = None
        self._sweeps, self._holdings = set(), {"held": [], "has": []}
        self.payload, self.received = {}, 0

    async def __aenter__(self):
        self._socket = await connect(
            self._address,
            subprotocols=["streamlit"],
            max_size=None,
            proxy=None,
            open_timeout=PATIENCE_SECONDS,
            ping_interval=None,
        )
        return self

    async def __aexit__(self, *error):
        await self._socket.close()

    async def open(self):
        """Seconds until the page has run, and its first slider is ready."""
        seconds = await self._rerun(BackMsg())
        while (store := json.loads(self._store[1]["payload"]) if self._store else {}).get(
            "awaited"
        ):
            told = {"session": store["session"], "entries": {}, "received": 0, "cleared": False}
            seconds += await self._commit({**told, "complete": store["awaited"]}, self._store)
        return seconds + (await self.approach(0) if self.payload.get("sliders") else 0)

    async def approach(self, number):
        """Seconds until a view's slider has its frames."""
        slider = self.payload["sliders"][number]
        if slider["key"] in self._sweeps:
            return 0
        return await self._commit(
            {"want": slider["field"], "has": [slider["key"], slider["value"]]}
        )

    async def move_slider(self, share, number=0):
        """Seconds of waiting, from reaching for a slider until letting go of it is answered."""
        before, waited = self._query, 0
        if self._picture is None:  # the baseline
            message = BackMsg()
            widget = message.rerun_script.widget_states.widgets.add(id=self._slider)
            widget.double_array_value.data.append(share)
            return await self._rerun(message)
        if tasks := self.payload.get("tasks"):
            return await self._answer(tasks, share)
        if sliders := self.payload.get("sliders"):
            waited, slider = await self.approach(number), sliders[number]
            others = [stop for stop in slider["stops"] if stop != slider["value"]]
            value = others[int(share * len(others))]
            changes = {slider["field"]: value, "has": [slider["key"], value]}
        else:
            scenario = self.payload["settings"]["scenario"]
            rest = [(1 - share) / (len(scenario["names"]) - 1)] * (len(scenario["names"]) - 1)
            changes = {"scenario": {**scenario, "posterior": [share, *rest]}}
        waited += await self._commit(changes)
        if self._query == before:
            raise RuntimeError("The change did not reach the address.")
        return waited

    async def _answer(self, tasks, share):
        """Seconds until a worksheet with a moved board has been checked."""
        ((seed, first),) = tasks[0]["variants"].items()
        board = {**first["start"], "posterior": [share, *[(1 - share) / 3] * 3]}
        sent = {"seed": int(seed), "answers": [{"scenario": board}, *[{}] * (len(tasks) - 1)]}
        waited = await self._commit({"revision": str(share), "sent": sent})
        if not self.payload["answer"]["findings"]:
            raise RuntimeError("The worksheet was not checked.")
        return waited

    async def turn(self, lesson, stop, answer):
        """Seconds until the server has answered. A browser shows the scene without waiting."""
        place = {"lesson": lesson, "stop": stop, "answer": answer}
        waited = await self._commit({**place, "state": {}, "then": "", **self._holdings})
        if any(scene.get("pending") for scene in self.payload["scenes"].values()):
            await self._commit({"ahead": True, **self._holdings})
        if f"stop={stop}" not in self._query:
            raise RuntimeError("The turn did not reach the address.")
        return waited

    async def download(self, label):
        await self._commit({"label": label}, self._files)
        if not json.loads(self._files[1]["payload"])["delivery"]["base64"]:
            raise RuntimeError("No file came.")

    async def _commit(self, changes, view=None):
        widget, data, fragment = view or (self._picture, self._data, self._fragment)
        commit = {"id": str(time.perf_counter()), "epoch": data["epoch"], "changes": changes}
        return await self._rerun(add_commit(BackMsg(), widget, commit, fragment))

    async def _rerun(self, message):
        state = message.rerun_script
        state.page_name, state.query_string = self._page, self._query
        state.page_script_hash = self._script
        state.cached_message_hashes.extend(self._cached)
        start = time.perf_counter()
        await self._socket.send(message.SerializeToString())
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not self._ends_the_run(await self._socket.recv()):
                pass
        return time.perf_counter() - start

    def _ends_the_run(self, raw):
        self.received += len(raw)
        message = ForwardMsg.FromString(raw)
        if message.metadata.cacheable:
            # A browser forgets a message after a few runs.
            self._cached = dict([*self._cached.items(), (message.hash, message)][-6:])
        message = self._cached.get(message.ref_hash, message)
        if message.HasField("navigation"):
            self._script = message.navigation.page_script_hash
        if message.HasField("page_info_changed"):
            self._query = message.page_info_changed.query_string
        element = message.delta.new_element
        if element.HasField("exception"):
            raise RuntimeError(f"The page failed: {element.exception.message}")
        data = json.loads(element.bidi_component.json or "{}")
        if data.get("kind") == "store":
            self._store = element.bidi_component.id, data, ""
        if data.get("kind") == "downloads":
            self._files = element.bidi_component.id, data, message.delta.fragment_id
        if data.get("kind") in PICTURES and self._picture in (None, element.bidi_component.id):
            self._picture, self._fragment = element.bidi_component.id, message.delta.fragment_id
            self._data, self.payload = data, json.loads(data["payload"])
            scenes = self.payload.get("scenes", {}).items()
            self._holdings["held"] += [int(n) for n, scene in scenes if "pending" not in scene]
            self._holdings["has"] += self.payload.get("frames", {})
            keys = {slider["key"] for slider in self.payload.get("sliders", ())}
            heads = " ".join(sweep[:40] for sweep in self.payload.get("sweeps", ()))
            arrived = {key for key in keys if key in heads}
            self._sweeps = (self._sweeps & keys) | arrived
        self._slider = self._slider or element.slider.id
        finished = message.HasField("script_finished")
        return finished and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
