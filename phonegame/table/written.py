"""A guest's words as the reply to an Ask, or the Refusal that says why they will not do."""

import string

from phonegame.core import marking
from phonegame.core.ask import LONGEST_TEXT, Reply, Speaking, Writing, is_marked
from phonegame.core.carrier_keywords import RESERVED
from phonegame.core.commands import Answer
from phonegame.core.language import all_languages, language_for
from phonegame.core.marking import numbers
from phonegame.core.refusal import Refusal, Why
from phonegame.table import bots, sanitize
from phonegame.table.state import Player
from phonegame.table.step_context import StepContext


def reply(context: StepContext, player: Player, ask: Speaking | Writing, command: Answer) -> Reply:
    if is_marked(ask):
        given = short_answer(ask, command.words, player.language)
    elif command.picks:
        return _ready_made(context, player, ask, command.picks[0].key)
    elif isinstance(ask, Writing) and ask.kind == "line":
        given = _line(context, ask, command.words)
    else:
        given = Reply(words=argument(ask, command.words))
    if isinstance(ask, Writing) and ask.objection:
        _hear_objections(context, given.words)
    return given


def argument(ask: Speaking | Writing, text: str) -> str:
    """One who cannot get to a call may write what they would have said on it."""
    words = sanitize.as_typed(text)
    if not words or ask.kind == "aloud":
        raise Refusal(Why.GARBLED)
    _check_length(words, ask.limit if isinstance(ask, Writing) else LONGEST_TEXT)
    return words


def short_answer(ask: Speaking | Writing, text: str, language: str) -> Reply:
    assert isinstance(ask, Writing)
    _check_length(text, ask.limit)
    if ask.kind == "number":
        if (number := numbers.number_in(text, language_for(language), ask.near)) is None:
            raise Refusal(Why.NOT_A_NUMBER)
        return Reply(words=numbers.shown(number), spelling=numbers.written(number))
    words = sanitize.as_answered(text)
    if not words.strip(" .,;:!?-'\"*") and words not in ask.solutions:
        raise Refusal(Why.GARBLED)
    return Reply(words=words, spelling=marking.gist(words))


def _line(context: StepContext, ask: Writing, text: str) -> Reply:
    """Not a carrier's keyword, if there is a voter who might text it back to pick it."""
    words = sanitize.as_typed(text)
    if not (bare := words.strip(string.punctuation + " ")):
        raise Refusal(Why.NO_WORDS)
    texters = (each for each in context.table.players if context.profile(each).word_rules)
    if bare.upper() in RESERVED and any(not (each.bot or each.gone) for each in texters):
        raise Refusal(Why.RESERVED_WORD, word=bare.upper())
    _check_length(words, ask.limit)
    return Reply(words=words, spelling=marking.gist(words))


def _ready_made(context: StepContext, player: Player, ask: Speaking | Writing, key: int) -> Reply:
    wait = context.table.open_wait
    offered = bots.ready_made(ask, wait.id, player.seat or 0) if isinstance(ask, Writing) else {}
    if key not in offered:
        raise Refusal(Why.NO_SUCH_ITEM)
    return Reply.saying(offered[key])


def _check_length(words: str, limit: int) -> None:
    if (length := sanitize.length(words)) > limit:
        raise Refusal(Why.TOO_LONG, length=length, limit=limit)


def _hear_objections(context: StepContext, words: str) -> None:
    """Those of the Ask in every language, since a guest may write in any."""
    for language in all_languages():
        ask = context.standing_ask(language)
        if isinstance(ask, Writing) and ask.objection and (why := ask.objection(words)):
            raise Refusal(why)
