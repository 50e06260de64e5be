"""What a person does on a page, with no browser. It sees only what Python sends."""

import base64
import gzip
import html
import json
import re
import secrets
from urllib.parse import parse_qs

import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg

from tests.catalog import SETTINGS
from tests.reference import TERMS
from tests.wire.line import Line
from zviz import decompose
from zviz.files import link

EDITORS = ("library", "worksheet")
MENUS = ("selectbox", "button_group")


def label_of(control):
    return re.sub(r"\\(.)|\u2060", r"\1", control.label)


def words_in(markup):
    return html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", "", markup, flags=re.DOTALL))


def options_of(menu):
    return [getattr(option, "content", option) for option in menu.options]


class Tab(Line):
    def open(self, address):
        self._drafts, self._verdict = {}, {}
        super().open(address)

    @property
    def linked(self):
        """The settings that the address holds."""
        name = self.address.partition("?")[0].strip("/").lower() or "split"
        tokens = parse_qs(self.query).get(link.PARAMETER)
        return link.decode(tokens[0], name, SETTINGS[name]) if tokens else SETTINGS[name]()

    @property
    def markup(self):
        return "\n".join(each.body for each, _ in self.elements("html"))

    @property
    def text(self):
        """Its prose, the sentence under its charts, and what is said of a table or a form."""
        table, said = self.payload("preview") or {}, [words_in(self.markup), *self.messages]
        said += [table.get(part, "") for part in ("summary", "problem", "notes")]
        said += [each["text"] for each in table.get("questions", ())]
        said += [each["sentence"] for each in table.get("omitted", ())]
        return "\n".join([*said, self.frame.get("sentence", "")])

    @property
    def messages(self):
        shown = re.findall(r'<div class="zv-message[^>]*>(.*?)</div>', self.markup)
        verdict = self._verdict.get("problem")
        return [verdict] * bool(verdict) + [*map(words_in, shown)]

    @property
    def frame(self):
        live = self.payload("live")
        return json.loads(live["frame"])["frames"][0] if live else {}

    @property
    def board(self):
        """The arguments of its split."""
        payload = self.payload("board", "space")
        scenario = {**payload["settings"]["scenario"], **payload["view"]}
        return {name: scenario[name] for name in ("prior", "posterior", "behaviors")}

    @property
    def readouts(self):
        found = dict(re.findall(r'data-readout="(.*?)" data-value="(.*?)"', self.markup))
        found |= {each["name"]: each["value"] for each in self.frame.get("readouts", ())}
        found |= self.frame.get("terms") or {}
        if board := self.payload("board", "space"):
            split = None if "overview" in board else decompose(**self.board)
            found |= {t: getattr(split, t) for t in TERMS} if split else board["overview"]["terms"]
        return {name: value if value is None else float(value) for name, value in found.items()}

    def assert_readouts(self, tolerance=1e-12, **expected):
        shown = self.readouts
        assert {name: shown[name] for name in expected} == pytest.approx(expected, abs=tolerance)

    def assert_masses(self, expected):
        assert self.board["posterior"] == pytest.approx(expected, abs=1e-12)

    def control(self, label, *kinds):
        """The one with this label, or else whose label starts so, and its part of the page."""
        found = [each for each in self.elements(*kinds) if label_of(each[0]).startswith(label)]
        return min(found, key=lambda each: label_of(each[0]) != label, default=(None, ""))

    def set(self, control, part, kind, value):
        message = BackMsg()
        message.rerun_script.fragment_id, self._verdict = part, {}
        widgets = message.rerun_script.widget_states.widgets
        widgets.add(id=control.id, **{kind: value})
        self.run(message)

    def press(self, label):
        for view in self.views("form"):
            if label in view["payload"]["buttons"]:
                return self._send(view, {})
        for view, _, answers in self._questions():
            if label in answers:
                return self.commit(view, answers[label])
        if (button := self.control(label, "button"))[0]:
            assert not button[0].disabled
            return self.set(*button, "trigger_value", True)
        if (toggle := self.control(label, "checkbox"))[0]:
            return self.set(*toggle, "bool_value", not toggle[0].default)
        return self.set(*self.control(label, "popover", "expandable"), "bool_value", True)

    def _questions(self):
        """About an uploaded table, each with its answers by their labels."""
        for view in self.views("preview"):
            for question in view["payload"]["questions"]:
                yield view, question, dict(question["options"])

    def go_to(self, label):
        self._verdict = {}
        self.follow(self.control(label, "page_link")[0])

    def options(self, label):
        return options_of(self.control(label, *MENUS)[0])

    def choose(self, label, option):
        for view, question, answers in self._questions():
            if question["text"] == label:
                return self.commit(view, answers[option])
        menu, part = self.control(label, *MENUS)
        assert option in options_of(menu)
        if menu.DESCRIPTOR.name == "ButtonGroup":
            return self.set(menu, part, "string_array_value", {"data": [option]})
        return self.set(menu, part, "string_value", option)

    def give_role(self, column, role):
        table = next(self.views("preview"))
        keys = {each["name"]: each["key"] for each in table["payload"]["columns"]}
        roles = {name: value for value, name in table["payload"]["offered"].items()}
        self.commit(table, {keys[column]: roles[role]})

    def enter(self, label, number):
        self.set(*self.control(label, "number_input"), "double_value", number)

    def value(self, label):
        """What a box or a menu starts with, as Python last drew it."""
        if found := self._box(label):
            view, box = found
            return self._drafts.get(view["payload"]["draft"], {}).get(box["key"], box["text"])
        for _, question, answers in self._questions():
            if question["text"] == label:
                return list(answers)[question["chosen"]]
        control = self.control(label, "number_input", "selectbox")[0]
        if not control.HasField("default"):
            return None
        return control.options[control.default] if hasattr(control, "options") else control.default

    def _box(self, label):
        for view in self.views("form"):
            for box in view["payload"]["boxes"]:
                if box["label"] == label:
                    return view, box
        return None

    def fill(self, label, text):
        view, box = self._box(label)
        self._drafts.setdefault(view["payload"]["draft"], {})[box["key"]] = text
        return view

    def type_in(self, label, text):
        self._send(self.fill(label, text), {})

    def upload(self, data):
        view = next(v for v in self.views("form") if "file" in v["payload"]["boxes"][0]["kind"])
        self._send(view, {"file": base64.b64encode(data).decode()})
        self._drafts.pop(view["payload"]["draft"], None)

    def _send(self, view, typed):
        """A draft that is refused stays, and is sent again with the next."""
        draft, sent = view["payload"]["draft"], secrets.token_hex(4)
        typed = self._drafts.pop(draft, {}) | typed
        self.commit(view, {"id": sent, "typed": typed})
        verdicts = (each["payload"]["verdict"] for each in self.views("form"))
        self._verdict = next((each for each in verdicts if each and each["id"] == sent), {})
        if self._verdict.get("problem"):
            self._drafts[draft] = dict.fromkeys(self._verdict.get("emptied", ()), "") | typed

    def check(self, sent, **more):
        """Send a document as its editor would, and return Python's answer if the editor stays."""
        revision = secrets.token_hex(4)
        self.commit(next(self.views(*EDITORS)), {"revision": revision, "sent": sent, **more})
        if payload := self.payload(*EDITORS):
            assert payload["answer"]["revision"] == revision
        return payload and payload["answer"]

    def change(self, **changes):
        """What the picture reports when a gesture ends."""
        self.commit(next(self.views("board", "space", "live", "player")), changes)

    def set_masses(self, masses, which="posterior"):
        scenario = self.payload("board", "space")["settings"]["scenario"]
        self.change(scenario={**scenario, which: list(masses)})

    def slide(self, label, notch):
        """Let go of a view's slider at this notch, or for -1 at its last."""
        sliders = self.payload("live")["sliders"]
        slider = next(each for each in sliders if each["label"].startswith(label))
        self.change(**{slider["field"]: slider["stops"][notch]})

    def download(self, label):
        offers = [each for each in self.views("downloads") if label in each["payload"]["files"]]
        if offers:
            self.commit(offers[0], {"label": label})
        else:
            self.press(label)
        (file,) = filter(None, (view["payload"]["delivery"] for view in self.views("downloads")))
        return gzip.decompress(base64.b64decode(file["base64"]))
