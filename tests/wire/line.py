"""A browser tab as the server meets it: a websocket, an address, and the storage behind them."""

import json
import secrets
from contextlib import ExitStack

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from tests.harness import PATIENCE_MS, add_commit


class Line:
    """`kept` stands for the tab's sessionStorage. No editor runs here, so nothing else is kept."""

    late_query = ""  # what it says while the server's newer address is still on its way

    def __init__(self, server, address):
        self.server, self.kept = server, {}
        self._closing, self._history, self._views = ExitStack(), [], []
        self.open(address)

    @property
    def address(self):
        return self._route + f"?{self.query}" * bool(self.query)

    def open(self, address):
        """Load a page. Its session is a new one, just as after a restart of the server."""
        self.close()
        self._route, _, self.query = address.removeprefix(self.server.url).partition("?")
        stream = f"ws{self.server.url[4:]}/_stcore/stream"
        options = {"subprotocols": ["streamlit"], "max_size": None, "proxy": None}
        options["ping_interval"] = None  # its thread would draw from `random`, under Hypothesis
        self._socket = self._closing.enter_context(connect(stream, **options))
        self._page, self._shown, self._values = "", {}, {}  # its hash, its deltas, its widgets
        self._told, self._received = set(), 0  # as in web/host/store.js
        self.run(BackMsg())

    def reload(self):
        self.open(self.address)

    def close(self):
        if (store := self.payload("store")) and store["leaving"]:
            self._store(store["leaving"], json.dumps(self.query))
        self._closing.close()

    def go_back(self):
        self._history.pop()
        self._route, _, self.query = self._history[-1].partition("?")
        message, self._page = BackMsg(), ""
        message.rerun_script.is_history_navigation = True
        self.run(message)

    def follow(self, link):
        self._page, self.query = link.page_script_hash, link.query_string
        self.run(BackMsg())

    def elements(self, *kinds):
        """Each with the part of the page that reruns for it, from the top of the page down."""
        for _, delta in sorted(self._shown.items()):
            holder = delta.new_element if delta.HasField("new_element") else delta.add_block
            if (kind := holder.WhichOneof("type")) and kind in (kinds or [kind]):
                yield getattr(holder, kind), delta.fragment_id

    def views(self, *kinds):
        """The data of those that kit/page/bridge.py has mounted, or of all."""
        return (view for view in self._views if view["kind"] in (kinds or [view["kind"]]))

    def _read_views(self):
        for component, part in self.elements("bidi_component"):
            if "kind" in (data := json.loads(component.json or "{}")):
                data |= {"id": component.id, "part": part}
                yield {**data, "payload": json.loads(data["payload"])}

    def payload(self, *kinds):
        return next((view["payload"] for view in self.views(*kinds)), None)

    def commit(self, view, changes):
        """As in web/host/host.js, it is sent until it is acknowledged."""
        sent = {"id": secrets.token_hex(4), "epoch": view["epoch"], "changes": changes}
        for _ in range(3):
            self.run(add_commit(BackMsg(), view["id"], sent, view["part"]))
            now = next((each for each in self.views() if each["id"] == view["id"]), None)
            if not now or sent["id"] == now["acknowledged"] or now["epoch"] != view["epoch"]:
                return
        raise AssertionError(f"The server never took {changes}.")

    def run(self, message):
        state = message.rerun_script
        state.page_name, state.query_string = self._route.strip("/"), self.late_query or self.query
        state.page_script_hash = self._page
        widgets = state.widget_states.widgets  # a browser sends all that were ever changed
        self._values |= {
            each.id: each for each in widgets if "trigger" not in each.WhichOneof("value")
        }
        widgets.extend([each for each in self._values.values() if each not in widgets])
        state.context_info.url = self.server.url + self._route
        self._socket.send(message.SerializeToString())
        self._hear_the_run(state.fragment_id)
        self._views = list(self._read_views())
        shown = {getattr(each, "id", "") for each, _ in self.elements()}
        self._values = {name: value for name, value in self._values.items() if name in shown}
        assert [each.message for each, _ in self.elements("exception")] == []
        if self._history[-1:] != [self.address]:
            self._history.append(self.address)
        self.tell_the_store()

    def _hear_the_run(self, part):
        drawn = {}
        while True:
            message = ForwardMsg.FromString(self._socket.recv(PATIENCE_MS / 1000))
            match message.WhichOneof("type"), message.script_finished:
                case "new_session", _:
                    self.config = message.new_session.config
                case "navigation", _:
                    pages = {p.page_script_hash: p for p in message.navigation.app_pages}
                    self._page = message.navigation.page_script_hash
                    self._route = f"/{pages[self._page].url_pathname}"
                case "page_info_changed", _:
                    self.query = message.page_info_changed.query_string
                case "delta", _:
                    drawn[tuple(message.metadata.delta_path)] = message.delta
                case "script_finished", ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                    drawn = {}
                case "script_finished", ending:
                    is_whole = ending != ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY
                    rest = () if is_whole else self._shown.items()
                    self._shown = {at: old for at, old in rest if old.fragment_id != part} | drawn
                    return

    def _store(self, key, text):
        self.kept.pop(key, None)
        if text is not None:
            self.kept[key] = text

    def tell_the_store(self):
        """What web/host/store.js does: keep Python's results, and send those that it asks for."""
        store = next(self.views("store"))
        asked = store["payload"]
        for serial, key, text in asked["results"]:
            if serial > self._received:
                self._store(key, text)
                self._received = serial
        prefixes = (*asked["awaited"], *({*asked["wanted"]} - self._told))
        entries = {key: text for key, text in self.kept.items() if key.startswith(prefixes)}
        self._told |= {*asked["wanted"]}
        if entries or asked["awaited"]:
            told = {"entries": entries, "complete": prefixes, "received": self._received}
            self.commit(store, {"session": asked["session"], **told, "cleared": False})
