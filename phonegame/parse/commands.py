"""The command words, whatever is being asked.

A command is a line in ALONE, in WITH_WORDS or in both, under its English word. Its words in other
languages, and its everyday phrases, are in each language's `vocabulary.toml`.
"""

import re
from collections.abc import Callable

from rapidfuzz import process
from rapidfuzz.fuzz import ratio

from phonegame.core import commands as c
from phonegame.core.ask import Pick, Writing
from phonegame.core.language import all_languages
from phonegame.core.refusal import Why
from phonegame.games import all_games
from phonegame.parse import names, quizmaster
from phonegame.parse.normalize import bare, fold
from phonegame.parse.sentence import split
from phonegame.parse.situation import Situation
from phonegame.parse.vocabulary import language_names

ALONE: dict[str, c.Command] = {
    "NEW": c.New(),
    "GO": c.Go(),
    "AGAIN": c.Again(),
    "PAUSE": c.Pause(),
    "RESUME": c.Resume(),
    "SKIP": c.Skip(),
    "HURRY": c.Hurry(),
    "AVATAR": c.ChooseAvatar(),
    "FINISH": c.Finish(),
    "BOT": c.Bots(),
    "LOCK": c.Lock(True),
    "UNLOCK": c.Lock(False),
    "SET": c.Show("options"),
    "MOVE": c.Move(),
    "LEAVE": c.Leave(),
    "FORGET": c.Leave("forgotten"),
    "RULES": c.Show("rules"),
    "REPEAT": c.Show("prompt"),
    "HAND": c.Show("hand"),
    "VIEW": c.Show("play"),
    "SCORE": c.Show("score"),
    "SCORES": c.Show("scores"),
    "NIGHT": c.Show("night"),
    "JUDGE": c.Show("judge"),
    "WHO": c.Show("who"),
    "CODE": c.Show("code"),
    "LANG": c.Lang(),
    "MORE": c.More(),
    "DONE": c.Done(),
    "PASS": c.Pass(),
    "SWAP": c.Swap(),
    "TV": c.Tv(),
    "CALL": c.Ring(),
    "RESULTS": c.Results(),
    "REVEAL": c.Reveal(),
    "NEXT": c.Next(),
    "UNDO": c.Undo(),
    "JOKER": c.Joker(),
}

# No vowels, no letter that looks like a digit, and too few others to spell anything rude.
PAIRING_LETTERS, PAIRING_LENGTH = "BDHJKMPRTVWXZ", 5
SCREEN_CODE = re.compile(f"(?:TV)?([{PAIRING_LETTERS}]{{{PAIRING_LENGTH}}})", re.IGNORECASE)
_FIRST_WORD = re.compile(r"\W*([^\W\d_]+)[\s:,.!#=-]*(.*)")
_LONGEST_NEW = 60
_LITERAL = ("ACCEPT", "REJECT", "AWARD", "ANSWER")  # A sign may be part of their words.


def command(line: str, situation: Situation) -> c.Command | None:
    """The command that a line is, when it begins with a command word or a table's code."""
    word, rest = first_word(line, situation)
    if not word:
        return names.join(line, situation.vocabulary, leading=True)
    if not _is_a_command_here(word, situation):
        return None
    signed = word == "ADD" and re.match(r"\w+ [-#.]\w", line)  # "ADD -40 degrees"
    if word in _LITERAL or signed:
        rest = line.strip().partition(" ")[2]
    if bare(rest) or (word in _LITERAL and rest.strip(" .!?")):
        return WITH_WORDS[word](rest, situation) if word in WITH_WORDS else None
    if word in all_games():
        return c.Unclear(Why.UNKNOWN_GAME, word)
    return ALONE.get(word) or (_needs_words(word) if word in WITH_WORDS else None)


def _is_a_command_here(word: str, situation: Situation) -> bool:
    match word:
        case "NEXT":  # Elsewhere it is an everyday phrase for SKIP.
            return situation.hosted
        case "RESULTS" | "HURRY":  # From a guest, one asks the score and the other nags.
            return situation.owner
        case "PASS":  # Elsewhere it is an answer, or a shrug.
            return isinstance(situation.ask, Writing) and bool(situation.ask.ready)
        case "UNDO" | "ANSWER":
            return situation.hosted and situation.owner
        case "JOKER":
            return situation.hosted and not situation.unnamed
    return True


def is_complete(command: c.Command, situation: Situation) -> bool:
    """Whether its words fit it. "Kick it off" and "add my sister" only begin like commands."""
    match command:
        case c.Unclear():
            return False
        case c.Kick(name) | c.HandOver(name):
            return situation.player(bare(name)) is not None
        case c.Move(name):  # "Move on" names nobody.
            return not name or situation.player(bare(name)) is not None
        case c.Again(game):
            return not game or game in all_games()
        case c.Restart():
            return "started" in situation.facts
        case c.Set(option, value):
            return option in situation.options and (
                situation.hosted or (option, value.upper()) != ("TEAMS", "ON")
            )
        case c.Accept() | c.Reject() | c.Award() | c.AddTeam():
            return situation.hosted
        case c.Add():
            return situation.adding
        case c.Rename(name):
            return bool(name)
        case c.Tv(code):
            return len(code) <= 6 and code.lower() not in situation.vocabulary.known
        case c.Join():  # "1969 I think" may be a guess, when years are on offer.
            return not situation.asked
    return True


def first_word(line: str, situation: Situation) -> tuple[str, str]:
    """The first word in capitals, in English if it is a command; and the rest, as typed."""
    if not (match := _FIRST_WORD.fullmatch(line)):
        return "", line
    word = fold(match[1])
    return situation.vocabulary.commands.get(word, word.upper()), match[2]


def game_in(text: str, situation: Situation) -> tuple[str, str]:
    """The game that a text begins by naming, if any; and the rest."""
    games, typed = situation.vocabulary.games, text.split(" ")
    for count in range(min(len(typed), 4), 0, -1):
        if game := games.get(fold(bare(" ".join(typed[:count])))):
            return game, " ".join(typed[count:])
    near = process.extractOne(bare(typed[0]).upper(), [*all_games()], scorer=ratio, score_cutoff=90)
    return (near[0], " ".join(typed[1:])) if near else ("", text)


def _new(rest: str, situation: Situation) -> c.Command | None:
    vocabulary = situation.vocabulary
    sentence = split(rest, vocabulary)
    core = vocabulary.around_names.core(sentence.words)
    if not core:
        return c.New()
    game, rest = game_in(rest[sentence.spans[core.start][0] :], situation)
    name = names.name_in(rest, vocabulary) if len(rest) < _LONGEST_NEW else ""
    return c.New(game, name) if game or name else None


def _join(rest: str, situation: Situation) -> c.Command:
    return names.join(rest, situation.vocabulary, leading=False) or _needs_words("JOIN")


def _name(rest: str, situation: Situation) -> c.Command:
    vocabulary = situation.vocabulary
    sentence, (whom, _, name) = split(rest, vocabulary), rest.rpartition("=")
    for place in vocabulary.renames.find(sentence.words)[:1] if not whom else ():
        whom, name = sentence.typed(range(place.start)), rest[sentence.spans[place[-1]][1] :]
    # After NAME, nearly anything is meant as one: "NAME Nobody", "NAME Me".
    words = split(name, vocabulary).words
    stand_in = vocabulary.never_names.find(words) or len(words) > names.MOST_WORDS
    introduced = words and vocabulary.around_names.core(words) != range(len(words))
    given = names.name_in(name, vocabulary) if introduced or stand_in else ""
    return c.Rename(given or ("" if stand_in else name.strip()), bare(whom))


def _again(rest: str, situation: Situation) -> c.Command:
    first, _, others = rest.partition(" ")
    if _value(bare(first), situation) == "NOW":
        return c.Restart(game_in(others, situation)[0])
    game, rest = game_in(rest, situation)
    sentence = split(rest, situation.vocabulary)
    core = situation.vocabulary.around_names.core(sentence.words)
    packs = _value(sentence.typed(core), situation).lower() if game else ""
    return c.Again(game or bare(first).upper(), packs)


def _set(rest: str, situation: Situation) -> c.Command:
    vocabulary = situation.vocabulary
    option, value = (*re.split(r"\s*[=:]\s*| ", rest, maxsplit=1), "")[:2]
    option = vocabulary.options.get(fold(bare(option)), bare(option).upper())
    first, _, others = value.partition(" ")
    value = (others if others and fold(first) in vocabulary.renames else value).rstrip(".! ")
    if option == "PACKS":
        return c.Set(option, value) if bare(value) else c.Show("packs")
    if option == "GAME":
        return c.Set(option, game_in(value, situation)[0] or value)
    return c.Set(option, value if situation.player(value) else _value(value, situation))


def _value(text: str, situation: Situation) -> str:
    """With its words in English and its numbers in digits."""
    values, numbers = situation.vocabulary.values, situation.vocabulary.numbers
    words = ((fold(word), word) for word in text.split())
    return " ".join(str(values.get(word) or numbers.get(word) or typed) for word, typed in words)


def _add(rest: str, situation: Situation) -> c.Command:
    word, name = first_word(rest, situation)
    if word == "TEAM" and situation.hosted:
        return c.AddTeam(rest.partition(" ")[2]) if name else _needs_words("ADD TEAM")
    bots = re.fullmatch(r"(?i)(?:a |([0-9]{1,2}) )?bots?", bare(rest))
    return c.Bots(int(bots[1] or 1)) if bots else c.Add(rest)


def _bots(rest: str, situation: Situation) -> c.Command:
    count = _value(bare(rest), situation)
    return c.Bots(int(count)) if re.fullmatch("[0-9]{1,3}", count) else _needs_words("BOT")


def _team(rest: str, situation: Situation) -> c.Command:
    number = _value(bare(rest), situation)
    return c.Team(int(number)) if re.fullmatch("[0-9]{1,3}", number) else c.Team(name=rest)


def _joker(rest: str, situation: Situation) -> c.Command | None:
    return c.Joker(rest) if situation.owner and not situation.asked else None


def _move(rest: str, _: Situation) -> c.Command:
    """A code may be written in groups."""
    digits = re.sub(r"[\s,.#-]", "", rest)
    return c.TakeSeat(digits[:20]) if re.fullmatch("[0-9]+", digits) else c.Move(rest)


def _next(rest: str, situation: Situation) -> c.Command | None:
    """A quizmaster's "next question" must never skip one that is open."""
    return c.Next() if situation.owner else None


def _view(rest: str, situation: Situation) -> c.Command:
    if not re.fullmatch(r"[0-9]{1,2}(\W+[0-9]{1,2}){0,4}", bare(rest)):
        return _needs_words("VIEW")
    return c.Show("play", tuple(Pick(int(number)) for number in re.findall("[0-9]+", rest)))


def _lang(rest: str, situation: Situation) -> c.Command:
    language = all_languages().get(bare(rest).lower()) or language_names().get(fold(bare(rest)))
    return c.Lang(language.code if language else "")


def _needs_words(word: str) -> c.Command:
    return c.Unclear(Why.NEEDS_WORDS, word)


# Each is given the rest of the line. None means that the line is no such command after all.
WITH_WORDS: dict[str, Callable[[str, Situation], c.Command | None]] = {
    "NEW": _new,
    "JOIN": _join,
    "NAME": _name,
    "AGAIN": _again,
    "SET": _set,
    "ADD": _add,
    "BOT": _bots,
    "TEAM": _team,
    "VIEW": _view,
    "ACCEPT": quizmaster.accept,
    "REJECT": quizmaster.reject,
    "AWARD": quizmaster.award,
    "ANSWER": quizmaster.answer_for,
    "JOKER": _joker,
    "NEXT": _next,
    "LANG": _lang,
    "AVATAR": lambda rest, _: c.ChooseAvatar(rest),
    "STRIKE": lambda rest, situation: c.Strike(rest) if situation.owner else None,
    "KICK": lambda rest, _: c.Kick(rest),
    "UNKICK": lambda rest, _: c.Unkick(rest),
    "MOVE": _move,
    "OWNER": lambda rest, _: c.HandOver(rest),
    "TV": lambda rest, _: c.Tv(re.sub(r"\W", "", rest).upper()[:12]),
}
