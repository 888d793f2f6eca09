"""A text from someone who is asked for words of their own, so that few texts are commands."""

import re

from msgspec.structs import replace

from phonegame.core import commands as c
from phonegame.core import marking
from phonegame.core.ask import Speaking, Writing, is_short
from phonegame.core.carrier_keywords import HELP
from phonegame.core.refusal import Why
from phonegame.parse import commands, everyday, names, opt_out, wishes
from phonegame.parse.normalize import bare, keyword
from phonegame.parse.sentence import LONGEST, split
from phonegame.parse.situation import Situation

_PART = re.compile(r"(?s)[(\[]([1-9])/([2-9])[)\]]:?\s*(.+)|(.+?)\s*[(\[]([1-9])/([2-9])[)\]]")
# Not WHO, as "What's Going On" may be the answer.
_ASKED_BETWEEN_GUESSES = (c.Show("prompt"), c.Show("score"), c.Show("rules"))
_MARKING = (c.Accept, c.Reject, c.Award, c.AnswerFor, c.AddTeam)
# Any other command is of no use to one who is writing a line, so the word was meant as one.
_WHILE_WRITING = frozenset(
    {"PASS", "REPEAT", "RULES", "SCORE", "SCORES", "WHO", "CODE", "LANG", "TV", "CALL"}
    | {"LEAVE", "FORGET", "MOVE"}
)
_OWNERS_WHILE_WRITING = frozenset({"MORE", "PAUSE", "SKIP", "FINISH", "BOT", "LOCK", "UNLOCK"})


def read(text: str, ask: Speaking | Writing, situation: Situation) -> c.Command:
    """ "Stop it" is an answer here, so its writer is told what would stop the texts."""
    line = text.partition("\n")[0]
    sentence = split(line, situation.vocabulary)
    pleading = opt_out.is_asked(sentence, situation.vocabulary)
    no_answer = isinstance(ask, Writing) and ask.kind == "number"
    if pleading and (no_answer or opt_out.is_unmistakable(sentence, situation.vocabulary)):
        return c.Leave("stopped")
    if keyword(line) in HELP:
        return c.Show("rules")
    if isinstance(ask, Writing) and is_short(ask):
        line = text.replace("\n", ", ") if ask.instruction == "list" else line
        command = _between_guesses(line, ask, situation) or c.Answer(situation.ask_id, words=line)
    else:
        command = _aside(text, situation) or _argument(text, situation.ask_id)
    return (
        replace(command, pleading=True) if pleading and isinstance(command, c.Answer) else command
    )


def _between_guesses(line: str, ask: Writing, situation: Situation) -> c.Command | None:
    """What is no short answer: where it takes words, a lone command word or a question to us."""
    sentence = split(line, situation.vocabulary)
    word, rest = commands.first_word(line, situation)
    command = commands.command(line, situation) if word else None
    if word in commands.ALONE and marking.mark(line, ask.solutions) == "right":
        return None
    if word == "JOKER" and not situation.jokers:
        return None
    if word in commands.ALONE and not bare(rest):
        useful = word in _WHILE_WRITING or (situation.owner and word in _OWNERS_WHILE_WRITING)
        meant_as_a_line = ask.kind == "line" and situation.moment == "playing" and not useful
        return c.Unclear(Why.RESERVED_WORD, word) if meant_as_a_line else command
    if isinstance(command, _MARKING) and situation.owner:  # One who plays must mark too.
        return command
    if situation.answered and situation.vocabulary.afterthoughts.covers(sentence.words):
        return c.Remark()
    if any(situation.vocabulary.questions.ends(sentence.words, 0)) and len(sentence.words) > 1:
        wish = wishes.stated(sentence, situation)
        if wish in _ASKED_BETWEEN_GUESSES:
            return wish
    meant = ask.kind == "number" and command and not isinstance(command, c.New)
    return command if command and meant and commands.is_complete(command, situation) else None


def is_late_guess(command: c.Command, line: str, situation: Situation) -> bool:
    """Just after a short answer closes, "1969" is no code, and "New York" no new table."""
    word, _ = commands.first_word(line, situation)
    if word in commands.ALONE or word in commands.WITH_WORDS:
        return (
            word == "NEW" and isinstance(command, c.New) and bool(command.name) and not command.game
        )
    if isinstance(command, c.Join):
        return not command.name
    return command == c.Unclear() or isinstance(command, c.Answer | c.Lang | c.Rename | c.Tv)


def _aside(text: str, situation: Situation) -> c.Command | None:
    """What a debater texts that is not their argument, which may itself open with any word."""
    sentence = split(text, situation.vocabulary)
    if "\n" in text or len(sentence.words) > LONGEST // 2:
        return None
    word, rest = commands.first_word(text, situation)
    command = commands.command(text, situation)
    if word in commands.ALONE and not bare(rest):
        return command
    if command and bare(rest) and _is_no_argument(command, text, situation):
        return command
    wish = wishes.stated(sentence, situation)
    if isinstance(wish, c.Show | c.More | c.Pause):
        return wish
    pleasantry = isinstance(wish, c.Remark) or everyday.is_chat(sentence, situation)
    return c.Remark() if pleasantry and situation.answered else None


def _is_no_argument(command: c.Command, text: str, situation: Situation) -> bool:
    """Such as "NAME Cyrus" or "set pace 3", but not "Name one downside" or "Set us free"."""
    typed = text.split(" ")
    match command:
        case c.Add() | c.Join() | c.Unclear():
            return isinstance(command, c.Join) and typed[0].upper() == "JOIN" and len(typed) <= 4
        case c.Rename(name, whom):
            named = names.lone_name(split(name, situation.vocabulary), situation.vocabulary)
            whole = bool(whom) or (text.rstrip(".! ").endswith(name) and len(typed) <= 3)
            known = not whom or bool(situation.player(whom))
            return bool(named) and named == bare(name) and whole and known
        case c.New(game):
            return bool(game) and typed[0].isupper() and len(typed) <= 4
    return commands.is_complete(command, situation) and len(typed) <= 4


def _argument(text: str, ask_id: int) -> c.Answer:
    """Some handsets send a long text as several, marked (1/2) and (2/2)."""
    if marked := _PART.fullmatch(text):
        part, parts, words = marked.group(1, 2, 3) if marked[1] else marked.group(5, 6, 4)
        if part <= parts:
            return c.Answer(ask_id, words=words, part=(int(part), int(parts)))
    return c.Answer(ask_id, words=text)
