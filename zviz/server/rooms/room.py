"""One room: where its lecturer is, its phones, their votes and their boards.

Her browser keeps a copy of the votes, and brings it when it opens the room again.
"""

import hmac
import math
import time
from collections.abc import Sequence

from zviz.course.ours import OURS
from zviz.course.task import MAX_ANSWER_LENGTH, Task
from zviz.server.rooms import codes, limits
from zviz.server.rooms.limits import Allowance, RefusedError, malformed
from zviz.server.rooms.line import RoomLine
from zviz.server.rooms.messages import Ballots, Move, Turn, Vote
from zviz.server.rooms.program import Program, Showing, as_json

ROUNDS = 2
ELSEWHERE = "This room is now open in another tab of this browser."

_LONGEST_TAG = 10


class Room:
    def __init__(self, secret: str, program: Program) -> None:
        self._secret, self.program = secret, program
        self.ends, self.weight = codes.end_of(secret), program.weight
        self.lecturer: RoomLine | None = None
        self.left_at = time.monotonic()
        self.phones: dict[str, RoomLine] = {}  # by tag, like the allowances and the boards
        self._allowances: dict[str, Allowance] = {}
        self._turn = Turn(number=0, part=0, answered=False, round=0, voting=False, watched=False)
        self._ballots: Ballots = {}
        self._unreported: set[str] = set()  # polls
        self._unconfirmed: set[str] = set()  # phones
        self._boards: dict[str, bytes] = {}  # as JSON, since each goes into many reports
        self._solved: set[str] = set()  # the phones whose answer to the exercise on show is right
        self._released = {key for step in program.steps for key in step.asked.frames}
        self._told = b""
        self._has_spoken = False  # since the last sign of life

    def admit_lecturer(self, secret: str) -> None:
        if not hmac.compare_digest(secret.encode(), self._secret.encode()):
            raise RefusedError(403, codes.NOT_HERS)
        self.allowance_of("").spend()

    def lead(self, line: RoomLine, ballots: Ballots, turn: Turn) -> None:
        offered = {
            f"{number}.{round_}": step.guesses
            for number, step in enumerate(self.program.steps)
            for round_ in range(ROUNDS)
        }
        for poll, votes in ballots.items():
            fits = poll in offered and offered[poll].issuperset(votes.values())
            if not fits or any(len(tag) > _LONGEST_TAG for tag in votes):
                raise malformed("its votes belong to another lesson")
        self.turn(turn)
        for poll, votes in ballots.items():
            merged = {**votes, **self._ballots.get(poll, {})}
            self._ballots[poll] = dict(list(merged.items())[: limits.PHONES])
        if self.lecturer:
            self.lecturer.end(ended=ELSEWHERE, resumable=True)
        self.lecturer, line.news, self._unreported = line, self._report, set(self._ballots)
        line.wake()

    def lose(self, line: RoomLine) -> None:
        """Note that her line has ended. The phones reconnect, to follow her to any replica."""
        if self.lecturer is line:
            self.lecturer, self.left_at = None, time.monotonic()
            for phone in self.phones.values():
                phone.end()

    def turn(self, turn: Turn) -> None:
        steps = self.program.steps
        step = steps[turn["number"]] if 0 <= turn["number"] < len(steps) else None
        if not step or not 0 <= turn["part"] < step.parts or not 0 <= turn["round"] < ROUNDS:
            raise malformed("the lesson has no such place")
        if (turn["answered"] and not step.answered) or (turn["voting"] and turn["answered"]):
            raise malformed("the lesson has no such question")
        if turn == self._turn and self._told:
            return
        before, self._turn = self._showing, turn
        if self._showing is not before or not turn["watched"]:
            self._boards.clear()
        if self._showing is not before:
            self._solved.clear()
        self._released.update(self._showing.frames)
        ahead = self.program.frames_after(turn["number"])
        told = {"turn": turn, "frames": self._showing.frames, "ahead": ahead}
        self._told = as_json({**told, "links": self._links})[1:-1]
        self._wake_all()
        self._has_spoken = True

    @property
    def _showing(self) -> Showing:
        step = self.program.steps[self._turn["number"]]
        return step.answered if self._turn["answered"] and step.answered else step.asked

    @property
    def _links(self) -> dict[str, str]:
        """What phones take home, at the lesson's end. The link to a lesson holds its answers."""
        turn, steps = self._turn, self.program.steps
        last = (len(steps) - 1, steps[-1].parts - 1, bool(steps[-1].answered))
        is_over = (turn["number"], turn["part"], turn["answered"]) == last
        return self.program.links if is_over else {}

    def has_released(self, frames: str) -> bool:
        return frames in self._released

    def give_sign_of_life(self) -> None:
        """A browser takes a long silence for a broken line."""
        if not self._has_spoken:
            self._wake_all()
        self._has_spoken = False

    def _wake_all(self) -> None:
        for line in self.phones.values():
            line.wake()
        self._tell_her()

    def close(self, **last_word: object) -> None:
        links = self.program.links if self.program.lesson in OURS else self._links
        for line in self.phones.values():
            line.end(**last_word, links=links)
        if self.lecturer:
            self.lecturer.end(**last_word, ballots=self._ballots)

    def give_way(self) -> None:
        """End this room for one with a corrected lesson. The phones reconnect, and find that."""
        if self.lecturer:
            self.lecturer.end(ended=ELSEWHERE, resumable=True)
        for line in self.phones.values():
            line.end()

    def _tell_her(self) -> None:
        if self.lecturer:
            self.lecturer.wake()

    def _report(self) -> bytes:
        ballots = {poll: self._ballots[poll] for poll in self._unreported}
        self._unreported.clear()
        # A phone hears that its vote counts as that goes to her record, so with many others.
        for tag in self._unconfirmed & self.phones.keys():
            self.phones[tag].wake()
        self._unconfirmed.clear()
        news = {"phones": len(self.phones), "ballots": ballots, "turn": self._turn}
        report = as_json(news | ({"solved": [*self._solved]} if self._showing.task else {}))
        return b'{%b,"boards":{%b}}' % (report[1:-1], b",".join(self._boards.values()))

    def allowance_of(self, tag: str) -> Allowance:
        """A browser's, which it keeps when it connects again."""
        allowance = self._allowances[tag] = self._allowances.pop(tag, Allowance())
        if len(self._allowances) > 2 * limits.PHONES:
            del self._allowances[next(iter(self._allowances))]
        return allowance

    def seat(self, tag: str, line: RoomLine) -> None:
        if tag not in self.phones and len(self.phones) >= limits.PHONES:
            raise RefusedError(503, f"This room is full. It holds {limits.PHONES} phones.")
        self.allowance_of(tag).spend()
        sent: Showing | None = None

        def news() -> bytes:
            nonlocal sent
            polls = (self._ballots.get(f"{self._turn['number']}.{r}", {}) for r in range(ROUNDS))
            parts = [self._told, b'"counted":%b' % as_json([poll.get(tag) for poll in polls])]
            parts += [b'"lesson":%b' % self.program.outline] if sent is None else []
            parts += [b'"scene":%b' % self._showing.scene] if sent is not self._showing else []
            sent = self._showing
            return b"{%b}" % b",".join(parts)

        if tag in self.phones:
            self.phones[tag].end(ended=ELSEWHERE, resumable=True)
        self.phones[tag], line.news = line, news
        line.wake()
        self._tell_her()

    def unseat(self, tag: str, line: RoomLine) -> None:
        if self.phones.get(tag) is line:
            del self.phones[tag]
            self._tell_her()

    def vote(self, tag: str, vote: Vote) -> None:
        turn = self._turn
        if not turn["voting"] or (vote["number"], vote["round"]) != (turn["number"], turn["round"]):
            raise RefusedError(409, "The voting had closed, so this vote does not count.")
        if vote["guess"] not in self.program.steps[turn["number"]].guesses:
            raise malformed("the question has no such answer")
        votes = self._ballots.setdefault(poll := f"{turn['number']}.{turn['round']}", {})
        if tag not in votes and len(votes) >= limits.PHONES:
            raise RefusedError(409, f"A question takes up to {limits.PHONES} votes.")
        votes[tag] = vote["guess"]
        self._unreported.add(poll)
        self._unconfirmed.add(tag)
        self._tell_her()

    def move(self, tag: str, move: Move) -> None:
        turn = self._turn
        if (move["number"], move["answered"]) != (turn["number"], turn["answered"]):
            raise RefusedError(409, "The lecturer has moved on from this board.")
        count = self._showing.configurations
        board: list[Sequence[float]] = [move["posterior"], move["prior"]]
        for masses in board:
            fits = len(masses) == count and all(0 <= m < 2 for m in masses)
            if not fits or not math.isclose(sum(masses), 1, abs_tol=1e-6):
                raise malformed("its numbers are no distribution on this board")
        if fibers := move.get("fibers"):
            if len(fibers) != count or not all(0 <= each < 2 * count for each in fibers):
                raise malformed("its fibers are no map on this board")
            board.append(fibers)
        if task := self._showing.task:
            self._judge(tag, task, move)
            if task.find:  # only the number goes on, so that no stranger's words reach a projector
                value = task.exercise.value_in(move.get("typed", "")[:MAX_ANSWER_LENGTH])
                board = [[value] if value is not None and math.isfinite(value) else []]
        if turn["watched"] and (tag in self._boards or len(self._boards) < limits.PHONES):
            self._boards[tag] = as_json({tag: board})[1:-1]
            self._tell_her()

    def _judge(self, tag: str, task: Task, move: Move) -> None:
        made: dict[str, object] = {"posterior": move["posterior"], "prior": move["prior"]}
        if task.change == "behaviors" and "fibers" in move:
            made["behaviors"] = list(map(str, move["fibers"]))
        verdict = task.verdict_on({"scenario": made, "typed": move.get("typed")})
        self._solved.discard(tag)
        if verdict["solved"] and len(self._solved) < limits.PHONES:
            self._solved.add(tag)
        if phone := self.phones.get(tag):
            phone.remark("verdict", **verdict, attempt=move.get("attempt", "")[:20])
        self._tell_her()
