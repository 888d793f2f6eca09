"""The terminal as one phone: each line is a text, or keys while on a call.

Piped lines are paced as a person's would be: an answer waits for its question, and the last line
for its reply.
"""

import asyncio
import os
import re
import threading
from collections.abc import AsyncIterator
from contextlib import suppress
from random import Random

import click

from phonegame.games import all_games
from phonegame.packs.report import many
from phonegame.simulator import guests
from phonegame.simulator.demo import moves
from phonegame.simulator.twilio import Event, StandIn

HELP = """\
You are {name}'s phone. Type a text and press Enter; RULES explains the game.
  /play GAME   a new game against bots: {games}
  /call        play by voice: type the keys to press. /hangup ends the call
  /quit        or Ctrl-C"""
_ANSWER = re.compile(r"[A-La-l]|[1-9][0-9]?( [0-9]{1,2})*#?")
_KEYS = re.compile(r"[0-9*# ]+")
_QUIET_SECONDS = 0.5
_REPLY_SECONDS = 5
_QUESTION_SECONDS = 20


class Terminal:
    """One simulated phone, played from standard input."""

    def __init__(self, standin: StandIn) -> None:
        self._standin, self._name = standin, guests.name(0)
        self._phone = standin.phone(guests.number(0))
        self._piped = not os.isatty(0)
        self._typed: str | None = None  # Already on show, as its user typed it.
        self._asked, self._news, self._over = asyncio.Event(), asyncio.Event(), False
        self._unread = False  # Whatever took our output has gone.
        standin.listeners.append(self._show)

    async def play(self) -> None:
        """Until /quit, or the end of input."""
        self._help()
        await self._start("TRIVIA")
        async for line in _lines():
            await self._settle()
            if line.lower() in ("/quit", "/exit", "/q") or self._unread:
                return
            if self._piped and _ANSWER.fullmatch(line) and not self._over:
                await _within(_QUESTION_SECONDS, self._asked)
                self._asked.clear()
            if line.startswith("/"):
                await self._command(*line[1:].upper().split())
            elif (call := self._phone.live_call) and _KEYS.fullmatch(line):
                self._news.clear()
                if not await moves.press(call, line.replace(" ", "")):
                    self._note("Nothing was listening for keys.")
            elif line:
                self._typed = None if self._piped else line
                await self._phone.text(line)
        await self._settle()

    def bill(self) -> str:
        totals = moves.bill(self._standin)
        return (
            f"On a real number: {many(totals.segments_out, 'segment')} out, "
            f"{totals.segments_in} in and {many(totals.call_minutes, 'call minute')}, "
            f"about ${totals.dollars:.2f}."
        )

    async def _command(self, word: str = "", game: str = "TRIVIA", *_: str) -> None:
        if word in all_games():
            await self._start(word)
        elif word == "PLAY" and game in all_games():
            await self._start(game)
        elif word == "CALL":
            self._news.clear()
            await self._phone.dial()
        elif word == "HANGUP" and (call := self._phone.live_call):
            call.hang_up()
        elif word == "HANGUP":
            self._note("You are not on a call.")
        else:
            self._help()

    async def _start(self, game: str) -> None:
        self._asked.clear()
        self._over = False
        if not await moves.start_game(self._standin, game, {self._phone: self._name}):
            self._note(f"No table opened. Try /play {game.lower()} again.")

    async def _settle(self) -> None:
        """Let the reply to the last line arrive, and any that follow close behind it."""
        if self._piped and await _within(_REPLY_SECONDS, self._news):
            self._news.clear()
            while await _within(_QUIET_SECONDS, self._news):
                self._news.clear()
            self._news.set()

    def _help(self) -> None:
        self._note(HELP.format(name=self._name, games=", ".join(all_games()).lower()))

    def _show(self, event: Event) -> None:
        text = "".join(char for char in event.text if char.isprintable() or char == "\n")
        match event.kind:
            case "text_in":
                self._news.clear()
                if event.text != self._typed:
                    self._print(">", text, "cyan")
                self._typed = None
            case "keys" if self._piped:
                self._print(">", f"(keys {text})", "cyan")
            case "text_delivered":
                self._print("<", text)
                self._heard(text, asks=bool(guests.reply_to(text or " ", Random(0))))
            case "speech":
                self._print("~", text, "yellow")
                self._heard(text, asks=bool(re.search("[Pp]ress [1-9]", text)))
            case "call_started":
                self._note("On a call. Type keys, like 1 or 0#, and press Enter. /hangup ends it.")
            case "call_ended":
                self._note("The call has ended.")
            case "alert":
                self._note(f"Twilio would report error {event.code}: {text}")

    def _heard(self, text: str, asks: bool) -> None:
        self._news.set()
        if asks or "Game over" in text:
            self._over = not asks
            self._asked.set()

    def _print(self, mark: str, text: str, colour: str | None = None) -> None:
        gap = "" if mark == ">" else "\n"
        self._write(click.style(f"{mark} " + text.replace("\n", "\n  "), fg=colour) + gap)

    def _note(self, text: str) -> None:
        self._write(click.style(text, dim=True) + "\n")

    def _write(self, text: str) -> None:
        try:
            click.echo(text)
        except OSError:
            self._unread = True


async def _within(seconds: float, event: asyncio.Event) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
    return event.is_set()


async def _lines() -> AsyncIterator[str]:
    """Standard input, which may be a file, and so is read on a thread that nobody waits for."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[bytes]()
    wanted = threading.Semaphore(0)

    def read() -> None:
        # Unbuffered: at exit, Python would wait for a buffer's lock.
        with suppress(RuntimeError):  # The loop has closed.
            with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as stdin:
                while wanted.acquire() and (line := stdin.readline()):
                    loop.call_soon_threadsafe(lines.put_nowait, line)
            loop.call_soon_threadsafe(lines.put_nowait, b"")

    threading.Thread(target=read, daemon=True).start()
    while True:
        wanted.release()
        if not (line := await lines.get()):
            return
        yield line.decode("utf-8-sig", errors="replace").strip()
