"""300 phones in a room, which vote and drag at every stop of the lecture (Linux).

The baseline of a turn is the same turn with one phone in the room.
"""

import asyncio
import json
import random
import secrets
import time

import numpy as np

from benchmarks.classroom import cpu_seconds
from benchmarks.load import megabytes
from benchmarks.report import report
from tests.harness import Server
from zviz.course.ours import OURS
from zviz.server.rooms.codes import tag_of
from zviz.server.rooms.page import phone_files

PHONES = 300
JOIN_SECONDS, VOTE_SECONDS, DRAG_SECONDS, READ_SECONDS = 10, 3, 3, 1
STEPS = OURS["lecture"].steps


class Connection:
    """Just enough HTTP/1.1, so that the phones take little of the machine."""

    def __init__(self, port):
        self.port, self.writer, self.lock = port, None, asyncio.Lock()

    async def send(self, path, message=None, secret=""):
        if not self.writer or self.reader.at_eof():
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        body = b"" if message is None else json.dumps(message).encode()
        head = f"{'POST' if body else 'GET'} /room/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        head += f"Accept-Encoding: gzip\r\nX-Room-Secret: {secret}\r\n"
        self.writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        head = await self.reader.readuntil(b"\r\n\r\n")
        assert head.split()[1] in (b"200", b"409"), head
        return head

    async def ask(self, *request):
        async with self.lock:
            length = (await self.send(*request)).split(b"content-length: ")[1].split()[0]
            return await self.reader.readexactly(int(length))

    async def events(self, *request):
        await self.send(*request)
        unread = b""
        while size := int(await self.reader.readline() or b"0", 16):
            unread += (await self.reader.readexactly(size + 2))[:-2]
            *whole, unread = unread.split(b"\n\n")
            for event in whole:
                yield json.loads(event.removeprefix(b"data: "))


class Phone:
    def __init__(self, port, code):
        self.calls, self.line, self.code = Connection(port), Connection(port), code
        self.id, self.heard, self.held, self.bytes = secrets.token_hex(16), {}, set(), 0
        self.votes, self.tasks = {}, set()

    async def attend(self, wait, plotly):
        await asyncio.sleep(wait)
        for path in (self.code, plotly):
            self.bytes += len(await self.calls.ask(path))
        async for event in self.line.events(f"{self.code}/join", {"phone": self.id}):
            self.scene = event.get("scene") or self.scene
            if (key := json.dumps(turn := event["turn"])) not in self.heard:
                self.heard[key] = time.perf_counter()
                self.tasks.add(asyncio.create_task(self.act(turn, event, self.scene)))

    async def tell(self, action, **message):
        return await self.calls.ask(f"{self.code}/{action}", {"phone": self.id, **message})

    async def act(self, turn, event, scene):
        for key in event["frames"] + event["ahead"]:
            if key not in self.held:
                self.held.add(key)
                await asyncio.sleep(0 if key in event["frames"] else 0.3 + random.random())
                self.bytes += len(await self.calls.ask(f"{self.code}/frames/{key}"))
        number = turn["number"]
        for _ in range(2 * turn["voting"]):  # everyone thinks again
            await asyncio.sleep(random.uniform(0.1, VOTE_SECONDS / 4))
            guess = self.votes[f"{number}.0"] = random.randrange(len(STEPS[number].options))
            await self.tell("vote", number=number, round=0, guess=guess)
        for _ in range(DRAG_SECONDS * turn["watched"]):  # a phone reports a drag once a second
            await asyncio.sleep(pause := random.random())
            prior = scene["pictures"][-1]["payload"]["settings"]["scenario"]["prior"]
            board = {"prior": prior, "posterior": np.random.default_rng().dirichlet(prior).tolist()}
            await self.tell("move", number=number, answered=turn["answered"], **board)
            await asyncio.sleep(1 - pause)


def turn_to(number, part=0, **more):
    idle = {"answered": False, "round": 0, "voting": False, "watched": False}
    return {"number": number, "part": part, **idle, **more}


async def lecture(server, count):
    hers, ballots, is_open = Connection(server.port), {}, asyncio.Event()
    room = json.loads(await hers.ask("new", {"root": f"{server.url}/"}))
    code, secret = room["code"], room["secret"]

    async def listen():
        opening = {"lesson": "lecture", "parcels": {}, "ballots": {}, "turn": turn_to(0)}
        async for event in Connection(server.port).events(f"{code}/lead", opening, secret):
            if "ballots" in event:
                is_open.set()
                ballots.update(event["ballots"])

    async def press(turn, pause):
        before = time.perf_counter(), cpu_seconds(server)
        await Connection(server.port).ask(f"{code}/turn", turn, secret)
        await asyncio.sleep(pause)
        delays.append([1000 * (each.heard[json.dumps(turn)] - before[0]) for each in phones])
        loads.append((cpu_seconds(server) - before[1]) / (time.perf_counter() - before[0]))
        sizes.append(megabytes(server))

    tasks = [asyncio.create_task(listen())]
    await is_open.wait()
    phones, pace = [Phone(server.port, code) for _ in range(count)], 1 if count > 1 else 0.25
    waits, plotly = np.linspace(0, JOIN_SECONDS, count), phone_files().plotly_name
    tasks += [asyncio.create_task(p.attend(w, plotly)) for p, w in zip(phones, waits, strict=True)]
    await asyncio.sleep(waits[-1] + 2)
    joining, delays, loads, sizes = phones[0].bytes, [], [], [megabytes(server)]
    start = time.perf_counter(), cpu_seconds(server)
    for number, step in enumerate(STEPS):
        last = len(step.parts) - 1
        for part in range(number == 0, last + (not step.options)):
            await press(turn_to(number, part), READ_SECONDS * pace)
        if step.options:
            await press(turn_to(number, last, voting=True), VOTE_SECONDS)
            await press(turn_to(number, last), READ_SECONDS * pace)
        if step.asks:
            await press(turn_to(number, last, answered=True), READ_SECONDS * pace)
        if [each["kind"] for each in phones[0].scene["pictures"][-1:]] == ["board"]:
            await press(turn_to(number, last, answered=step.asks, watched=True), DRAG_SECONDS)
    load = (cpu_seconds(server) - start[1]) / (time.perf_counter() - start[0])
    await asyncio.gather(*(task for each in phones for task in each.tasks))
    cast = [(poll, tag_of(p.id), guess) for p in phones for poll, guess in p.votes.items()]
    lost = sum(ballots.get(poll, {}).get(tag) != guess for poll, tag, guess in cast)
    print(f"{count} phones: {len(cast)} votes, {lost} lost; joining took {joining / 1e6:.2f} MB")
    for task in tasks:
        task.cancel()
    return (
        np.percentile(delays, 95),
        np.percentile(delays, 95, axis=1).max(),
        load,
        max(loads),
        max(sizes),
    )


def main():
    with Server("-m", "zviz") as server:
        print(f"before any room: {megabytes(server):.0f} MB")
        alone, together = (asyncio.run(lecture(server, count)) for count in (1, PHONES))
    names = [
        ("a turn reaches 95% of the phones", "ms", "≤ 250"),
        ("  at the slowest turn", "ms", ""),
        ("the server's share of a core", "cores", "≤ 0.5"),
        ("  in the busiest press", "cores", ""),
        ("its memory at the most", "MB", "≤ 100 more"),
    ]
    for (name, unit, target), value, baseline in zip(names, together, alone, strict=True):
        report(name, value, baseline, unit, target)


if __name__ == "__main__":
    main()
