"""What browsers send to a room. The JSDoc types in web/room/ say the same."""

from typing import NotRequired, TypedDict

Ballots = dict[str, dict[str, int]]  # for "step.round", both from 0: each phone's guess, by its tag


class Request(TypedDict):
    root: str  # the app's address, as the lecturer's browser has it


class Turn(TypedDict):
    number: int
    part: int
    answered: bool
    round: int
    voting: bool
    watched: bool  # whether the class's boards are on show


class Opening(TypedDict):
    lesson: str  # as an address names it
    parcels: dict[str, str]
    ballots: Ballots
    turn: dict[str, object]


class Vote(TypedDict):
    number: int
    round: int
    guess: int


class Move(TypedDict):
    number: int
    answered: bool
    posterior: list[float]
    prior: list[float]
    fibers: NotRequired[list[int]]  # the number of each configuration's fiber, where it regroups
    typed: NotRequired[str]  # the answer to an exercise that asks for a number
    attempt: NotRequired[str]  # names an answer to an exercise, for its verdict
