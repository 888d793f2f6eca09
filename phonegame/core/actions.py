"""What a person can do next. `table/actions.py` says when, and `present/actions.py` words it."""

from enum import IntEnum, auto

from msgspec import Struct


class Action(IntEnum):
    # Playing
    ANSWER = auto()
    DONE = auto()
    PASS = auto()
    SWAP = auto()
    MORE = auto()
    SLOW_DOWN = auto()
    CARRY_ON = auto()
    COME_BACK = auto()
    TEAM = auto()
    ADD_CARD = auto()
    AVATAR = auto()
    MOVE = auto()
    JOKER = auto()
    # Running a game
    FILL = auto()  # Bots, for the seats that a game is short of.
    GO = auto()
    AGAIN = auto()
    RESUME = auto()
    PAUSE = auto()
    SKIP = auto()
    HURRY = auto()
    STRIKE = auto()
    GO_ON = auto()  # Without those whom the question has not reached.
    FINISH = auto()
    # Running a quiz
    REVEAL = auto()
    NEXT = auto()
    SHOW_RESULT = auto()  # With whatever is in doubt counted as wrong.
    ACCEPT = auto()
    REJECT = auto()
    UNDO = auto()
    ENTER = auto()  # An answer for someone else.
    ADD_TEAM = auto()
    AWARD = auto()
    # Running a table
    SET_UP = auto()  # The game, its packs and its options.
    ADD_BOT = auto()
    LOCK = auto()
    UNLOCK = auto()
    KICK = auto()
    UNKICK = auto()
    RENAME = auto()
    MOVE_ANOTHER = auto()
    HAND_OVER = auto()
    PAIR = auto()


class Actions(Struct, frozen=True):
    """What a view's reader can do. A public view has those of whoever is in charge."""

    offered: frozenset[Action] = frozenset()
    next: Action | None = None  # The one that the table is waiting for them to take.
    awaited: Action | None = None  # The one that it is waiting for from whoever is in charge.

    def __contains__(self, action: Action) -> bool:
        return action in self.offered
