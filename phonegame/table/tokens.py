"""The secrets in a table's links, which are made from its seed and so need no storing."""

from base64 import b32encode
from functools import lru_cache
from hashlib import blake2b

from phonegame.table.state import Player, Table

MOVE_DIGITS = 8


def screen_token(table: Table) -> str:
    return _token(table.code, table.dice.seed, b"screen")


def results_token(table: Table) -> str:
    """Not the screen's, which the whole room can read off the address bar."""
    return _token(table.code, table.dice.seed, b"results")


def move_code(table: Table, player: Player, now: float) -> str:
    """Longer than any table's code, so that a keypad can take either."""
    secret = blake2b(f"{table.dice.seed} {player.phone} {now}".encode(), person=b"move").digest()
    least = 10 ** (MOVE_DIGITS - 1)
    return str(least + int.from_bytes(secret) % (9 * least))


@lru_cache(maxsize=64)  # Each of a crowd's pages has the screen's.
def _token(code: str, seed: str, purpose: bytes) -> str:
    """The table's code, then 100 bits that only its seed gives."""
    secret = blake2b(seed.encode(), person=purpose).digest()
    return f"{code}-{b32encode(secret).decode().lower()[:20]}"
