"""One text message, read in the light of what its sender is in the middle of.

The first reading that fits wins: an item's label or its own words; a request to stop; a command
word; an answer in a sentence; an everyday phrase; a name; and last, what can only be guessed at.
"""

import re
from dataclasses import replace

from msgspec import structs

from phonegame.core import commands as c
from phonegame.core.ask import Choice, Pick, Speaking, Writing
from phonegame.core.carrier_keywords import HELP
from phonegame.core.refusal import Refusal, Why
from phonegame.parse import commands, detect, everyday, names, opt_out, picks, wishes, writing
from phonegame.parse.normalize import bare, fold, keyword, tidy
from phonegame.parse.sentence import LONGEST, Sentence, split
from phonegame.parse.situation import Situation


def read(body: str, situation: Situation | None = None) -> c.Command:
    """Only the first line counts, as a signature may follow it."""
    situation, text = situation or Situation(), tidy(body)
    ask, line = situation.ask, text.partition("\n")[0]
    if isinstance(ask, Speaking | Writing) and situation.asked and ask.kind != "aloud":
        if _is_joining_again(line, situation):
            return c.Join(situation.code)
        return _as_written(writing.read(text, ask, situation), body, text)
    if situation.moment == "cold" or situation.unnamed:  # "Soy la abuela" is Abuela.
        situation = replace(situation, language=detect.language_of(text) or situation.language)
    command = _read(text, situation)
    if command == c.Unclear():  # Before they have chosen a language, or in spite of it.
        for language in detect.hinted_languages(text):
            if language is not situation.language and command == c.Unclear():
                command = _read(text, replace(situation, language=language))
    if situation.guessing and writing.is_late_guess(command, line, situation):
        return c.Answer(0, words=line)
    return command


def _is_joining_again(line: str, situation: Situation) -> bool:
    """The table's code alone is an answer only if nothing else has been given: it may be 1969."""
    code, typed = situation.code, bare(line)
    if not code or code not in typed:
        return False
    join = names.join(typed, situation.vocabulary, leading=True)
    if join is None or join.code != code or fold(join.name) not in ("", fold(situation.name)):
        return False
    return (
        situation.answered or bool(join.name) or commands.first_word(typed, situation)[0] == "JOIN"
    )


def _with_bots(sentence: Sentence, situation: Situation) -> c.Command | None:
    """ "New trivia with bots", or "just me and bots"."""
    vocabulary = situation.vocabulary
    places = vocabulary.with_bots.find(sentence.words) if not situation.asked else ()
    if not places or vocabulary.negations.find(sentence.words):
        return None
    start, end = sentence.spans[places[0].start][0], sentence.spans[places[0][-1]][1]
    rest = f"{sentence.line[:start]} {sentence.line[end:]}".strip()
    nothing_else = vocabulary.around_names.covers(split(rest, vocabulary).words)
    command = None if nothing_else else _read(rest, situation)
    if isinstance(command, c.New):
        return c.New(command.game, command.name, bots=True)
    if situation.moment == "cold":
        return c.New(bots=True) if command in (None, c.Show("rules")) else None
    return c.Bots(situation.missing or 1) if nothing_else else None


def _as_written(command: c.Command, body: str, text: str) -> c.Command:
    """Words of their own are kept as they came, though it was their tidied `text` that was read."""
    if not isinstance(command, c.Answer) or command.part or body.isascii():
        return command
    lines = [line for line in body.splitlines() if tidy(line)]
    return structs.replace(command, words=body if command.words == text else lines[0])


def _read(text: str, situation: Situation) -> c.Command:
    listed = re.fullmatch(r"[0-9]{1,2}(\n[0-9]{1,2})+|\w(\n\w)+", text)  # One on each line.
    line = text.replace("\n", " ") if listed else text.partition("\n")[0]
    if answer := _bare_answer(line, situation):
        return answer
    sentence = split(line, situation.vocabulary)
    if opt_out.is_asked(sentence, situation.vocabulary):
        return c.Unclear(Why.WANTS_OUT) if _may_stay(sentence, situation) else c.Leave("stopped")
    if keyword(line) in HELP:
        return c.Show("rules")
    if reply := _yes_or_no(sentence, situation) or _with_bots(sentence, situation):
        return reply
    command = commands.command(sentence.line, situation)
    if situation.moment == "cold" and (
        command is None or isinstance(command, c.Unclear | c.Rename)
    ):
        command = names.join(text, situation.vocabulary, leading=False) or command
    if isinstance(command, c.New) and _is_loose(command, sentence, situation):
        return wishes.new_game(command, situation)
    if command and commands.is_complete(command, situation):
        return command
    plain = everyday.read(sentence, situation) if len(sentence.words) <= LONGEST else None
    if command and (plain is None or isinstance(plain, c.Confirm | c.Unclear | c.Remark)):
        return (
            wishes.stated(sentence, situation) or wishes.in_a_clause(sentence, situation) or command
        )
    return plain or c.Unclear()


def _may_stay(sentence: Sentence, situation: Situation) -> bool:
    """Whether words that would stop the texts are a stranger's apology, or a line that is late."""
    vocabulary = situation.vocabulary
    if situation.moment == "cold":
        return vocabulary.mistakes.covers(sentence.words)
    late = situation.was_writing and not keyword(sentence.line)
    return late and opt_out.could_be_a_line(sentence, vocabulary)


def _bare_answer(line: str, situation: Situation) -> c.Command | None:
    """Labels, or an item's own words. These beat a command: "New York" may be an option."""
    ask, ask_id = situation.ask, situation.ask_id
    if not (isinstance(ask, Choice) and situation.seat in ask.items and situation.asked):
        named = picks.by_words(line, situation.recent)
        if named is None or bare(line).upper() in commands.ALONE:
            return None
        return everyday.late_answer((Pick(named.key),), situation)
    items = ask.items[situation.seat]
    try:
        if ask.style == "hand":
            chosen = picks.numbered(line, items, ask.pick)
        elif ask.several:
            chosen = picks.several(line, items)
        else:
            chosen = picks.lettered(line, ask, items)
    except Refusal as refusal:
        return None if re.match(r"\W*[0-9]{4}", line) else c.Unclear(refusal.why)
    a_code = chosen and len(chosen) == 1 and chosen[0].key >= 1000  # But "1012" may be two cards.
    return c.Answer(ask_id, chosen) if chosen and not a_code else None


def _yes_or_no(sentence: Sentence, situation: Situation) -> c.Command | None:
    """The reply to our own question."""
    if not situation.pending:
        return None
    vocabulary = situation.vocabulary
    replies = [sentence.at(core) for core in vocabulary.fillers.cores(sentence.words) if core]
    if any(map(vocabulary.no.covers, replies)):
        return c.Remark("no")
    if any(map(vocabulary.yes.covers, replies)) and not vocabulary.no.find(sentence.words):
        return read(situation.pending, replace(situation, pending=""))
    return None


def _is_loose(command: c.New, sentence: Sentence, situation: Situation) -> bool:
    """As "new game" is; and an owner's "new czar", unless it is in capitals like our texts."""
    if situation.moment == "cold":
        return False
    _, rest = commands.first_word(sentence.line, situation)
    _, rest = commands.game_in(rest, situation)
    if bare(rest) != bare(command.name):
        return True
    if situation.alone or sentence.line.split()[0].isupper():
        return False
    if command.name and not command.game:  # "New shoes!"
        return not situation.vocabulary.ordinary.isdisjoint(sentence.words[1:])
    return situation.owner and bool(command.game) and not command.name
