"""One whole game between simulated guests, some by text and some by call."""

import asyncio
import re
from collections.abc import Coroutine, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from phonegame.core.gsm import downgraded
from phonegame.core.language import Language, language_for
from phonegame.games import all_games
from phonegame.parse.vocabulary import vocabulary_for
from phonegame.present.voice.entrance import language_keys
from phonegame.simulator import guests, transcript
from phonegame.simulator.cues import cues_for
from phonegame.simulator.rig import EPOCH, Rig
from phonegame.simulator.twilio import Call, Phone

LONGEST_GAME = 12 * 3600


@dataclass(frozen=True)
class Result:
    """How a simulated game went, and what it cost."""

    game: str
    players: int
    callers: int
    seed: int
    finished: bool
    rounds: int
    seconds: int
    texts_in: int
    texts_out: int
    segments_out: int
    call_minutes: int
    dollars: float
    transcript: list[str]


async def play(
    rig: Rig,
    game: str,
    players: int,
    callers: int = 0,
    seed: int = 0,
    setup: Sequence[str] = (),
    languages: Sequence[str] = (),
) -> Result:
    """The last `callers` of the players call in. The owner texts `setup` before GO.

    Players take the `languages` in turn, and ask for theirs if it is not the installation's.
    A quizmaster texts, and is not one of the `players`.
    """
    usual = language_for(rig.runtime.settings.language)
    spoken = [*map(language_for, languages)] or [usual]
    spelled = vocabulary_for(spoken[0]).spelled
    people = players + (all_games()[game].owner_plays is not None)
    phones = [rig.standin.phone(guests.number(index)) for index in range(people)]
    names = {phone.number: guests.name(index) for index, phone in enumerate(phones)}
    lines: list[str] = []
    rig.standin.listeners.append(transcript.recorder(names, lines.append))
    texters, playing = people - callers, list[Coroutine[Any, Any, None]]()
    if texters:
        await _ask_for(spoken[0], usual, phones[0])
        await phones[0].text(f"{spelled('NEW')} {game} {guests.name(0)}")
        await asyncio.sleep(5)
    else:
        await _open_by_call(await _dial(phones[0], spoken[0], usual), game, spoken[0])
    code = rig.code_of(phones[0].number)
    for index, phone in enumerate(phones):
        chance, language = Random(f"{seed}:{index}"), spoken[index % len(spoken)]
        if index < texters:
            if index:
                await _ask_for(language, usual, phone)
                await phone.text(f"{code} {guests.name(index)}")
            playing.append(guests.text_along(phone, chance, language))
        else:
            call = phone.call or await _dial_in(await _dial(phone, language, usual), code)
            table = rig.table(code)
            player = table.with_phone(phone.number) if table else None
            names[phone.number] = player.name if player else ""
            playing.append(guests.key_along(call, chance, language))
        await asyncio.sleep(2)
    tasks = [asyncio.create_task(each) for each in playing]
    for command in setup:
        await phones[0].text(command)
        await asyncio.sleep(2)
    if not all_games()[game].solitaire:
        await (phones[0].text(spelled("GO")) if texters else _press(phones[0].call, "1"))
    await _until_over(rig, code, tasks)
    table, totals = rig.table(code), rig.standin.totals
    return Result(
        game,
        players,
        callers,
        seed,
        finished=bool(table and table.ending and table.ending.cause == "played"),
        rounds=table.match.round if table else 0,
        seconds=round(table.ending.at - EPOCH) if table and table.ending else 0,
        texts_in=totals.texts_in,
        texts_out=totals.texts_out,
        segments_out=totals.segments_out,
        call_minutes=totals.call_minutes,
        dollars=round(totals.dollars, 2),
        transcript=lines,
    )


async def _until_over(rig: Rig, code: str, tasks: list[asyncio.Task[None]]) -> None:
    for _ in range(LONGEST_GAME // 60):
        done, waiting = await asyncio.wait(tasks, timeout=60)
        table = rig.table(code)
        if not waiting or table is None or table.stage != "playing":
            break
    await asyncio.wait(tasks, timeout=60)
    for task in tasks:
        task.cancel()
    for task in done:
        task.result()
    for phone in rig.standin.phones.values():
        if phone.call:
            phone.call.hang_up()
    await rig.standin.idle()


async def _ask_for(language: Language, usual: Language, phone: Phone) -> None:
    if language is not usual:
        await phone.text(language.facts.name)
        await asyncio.sleep(5)


async def _dial(phone: Phone, language: Language, usual: Language) -> Call:
    call = await phone.dial()
    if language is not usual:
        key = next(key for key, offered in language_keys().items() if offered is language)
        await _press(call, f"{key}#")
        await asyncio.sleep(1)
    return call


async def _dial_in(call: Call, code: str) -> Call:
    await _press(call, f"{code}#")
    await asyncio.sleep(1)
    return call


async def _open_by_call(call: Call, game: str, language: Language) -> None:
    await _dial_in(call, "0")
    if game != "TRIVIA":
        await _press(call, "2")
        menu = downgraded(await call.listen())
        key = re.search(rf"{game.title()}\..*?{cues_for(language).press}([0-9])", menu)
        call.press(key[1] if key else "0")
        await asyncio.sleep(1)


async def _press(call: Call | None, keys: str) -> None:
    assert call is not None
    await call.until(lambda: call.gathering and call.gathering.prompted, 120)
    call.press(keys)
