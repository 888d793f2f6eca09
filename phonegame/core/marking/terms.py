"""A text as the words that matter in it: no case, accents or marks, and numbers in digits."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache, partial

import regex
from anyascii import anyascii

from phonegame.core.language import all_languages
from phonegame.core.marking.usage import any_of, usage

Terms = tuple[str, ...]

_SIGNS = str.maketrans({"’": "'", "‘": "'", "´": "'", "−": "-", "—": "-", "♯": "#", "♭": " flat"})
_LATIN = regex.compile(r"\p{Latin}\p{M}*")
_GREEK_ACCENT = regex.compile(r"(?<=\p{Greek})\p{M}+")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\bl'", "le "),
        (r"'", ""),
        (r"(?<=\w) ?& ?(?=\w)| \+ ", " and "),
        (r"(?<=\b[a-z])\.(?=[a-z]\b)", ""),  # U.S.A.
        (r"(?<=\d),(?=\d{3}\b)", ""),
        (r"(?<=\b[a-g]) ?#", " sharp"),
        (r"\b(ab|[a-fo]) ?\+(?!\+)", r"\1 positive"),
        (r"\b(ab|[a-fo]) ?-$", r"\1 negative"),
        (r"(?<=\d)(?:st|nd|rd)\b", "th"),
    )
]
_TERM = regex.compile(r"(?:(?<!\w)-)?\d+(?:\.\d+)*(?:th\b)?|\p{L}[\p{L}\p{M}]*[+#]*")
# text2num takes these for 0, 1 and 1000, but in an answer they are more often something else.
_NOT_NUMBERS = re.compile(r"\b(oh?|un[ao]s|una?|miles)\b")
_ROMAN = re.compile(r"(x{0,3})(ix|iv|v?i{0,3})")
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_NAME_NOISE = re.compile(r"greek (?:small|capital) letter |commercial | (?:sign|symbol)$")


def folded(text: str) -> str:
    """Without case or accents. Other scripts stay themselves, as their homophones are many."""
    if text.isascii():
        return text.lower()
    text = _GREEK_ACCENT.sub("", unicodedata.normalize("NFKD", text.translate(_SIGNS)))
    text = _LATIN.sub(lambda letter: anyascii(letter[0]), text)
    return unicodedata.normalize("NFC", text).casefold()


def accented(text: str) -> list[str]:
    """In small letters, its words from which `folded` takes an accent."""
    return [word for word in re.findall(r"\w+", text.casefold()) if folded(word) != word]


def in_digits(text: str, code: str) -> str:
    """With this language's number words in digits, if text2num knows the language."""
    from text_to_num import alpha2digit  # type: ignore[import-untyped]

    try:
        return str(alpha2digit(text, code, 0))
    except ValueError:
        return text


def is_foreign_number(word: str, code: str) -> bool:
    """Whether it spells a number, but not in this language."""
    spelling = {each for each in all_languages() if in_digits(word, each) != word}
    return bool(spelling) and code not in spelling


@lru_cache(maxsize=8192)
def terms(text: str) -> Terms:
    """All of its words. A lone symbol is its name: π is "pi"."""
    spelt = not re.search(r"\d", text)
    parts = _NOT_NUMBERS.split(_named(text.strip()).lower())
    for code in all_languages():
        parts[::2] = [in_digits(part, code) for part in parts[::2]]
    text = folded(re.sub(r"(?<=\d)\.?[ºª]", "th", "".join(parts)))
    if spelt:  # Nineteen Eighty-Four.
        text = re.sub(r"\b(1\d|20) (\d\d)\b", r"\1\2", text)
        text = re.sub(r"\b(\d+)0 y un[ao]\b", r"\g<1>1", text)  # Mil y una.
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return tuple(_spelt_out()(" ".join(_TERM.findall(text))).split())


def essential(words: Terms) -> Terms:
    """Without articles or "and", and with one form for each numeral: VIII, 8th and 8."""
    kept: list[str] = []
    for at, word in enumerate(words):
        following = words[at + 1] if at + 1 < len(words) else ""
        joins = word in usage().and_ and bool(kept) and len(following) > 1
        if not (joins or _is_article(word, following, first=not kept)):
            kept.append(word)
    if len(kept) < 2:
        return tuple(kept)
    first, *rest = (word.removesuffix("th") if word[0].isdigit() else word for word in kept)
    return (first, *map(_arabic, rest))


def cores(words: Terms) -> list[Terms]:
    """The `essential` words, then with ever more of "I think it's" and "for sure" left out."""
    openings = usage().lead_ins | usage().articles
    starts, ends = [0], [len(words)]
    while starts[-1] + 1 < len(words) and words[starts[-1]] in openings:
        starts.append(starts[-1] + 1)
    at = starts[-1]
    if at and words[at - 1] in usage().articles and usage().copulas & set(words[at + 1 : at + 2]):
        starts.append(at + 2)  # "The capital is..."
    while sign_off := _sign_off().search(" ".join(words[: ends[-1]])):
        ends.append(ends[-1] - len(sign_off[0].split()))
    # "A minor" has no core "minor": whether an article can go is for `essential` to say.
    starts = [at for at in starts if not at or words[at - 1] not in usage().articles]
    found = (essential(words[start:end]) for end in ends for start in starts if start < end)
    return list(dict.fromkeys(found)) or [()]


def gist(text: str) -> str:
    """What is the same in "Paris", "paris!" and "It's Paris"."""
    return joined(cores(terms(text))[-1]) or text.strip().casefold()


def joined(words: Terms) -> str:
    """Spaces matter only between numbers: "sugar cane" is "sugarcane"."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))


def _named(text: str) -> str:
    if len(symbol := text.rstrip("\ufe0f")) != 1:
        return text
    name = unicodedata.name(symbol, "").lower()
    return _NAME_NOISE.sub("", name) if name.startswith("greek") or not symbol.isalnum() else text


def _is_article(word: str, following: str, *, first: bool) -> bool:
    """Not in "vitamin A", "A minor" or "A B"."""
    if word not in usage().articles or not following or following in usage().after_letters:
        return word == "the" and bool(following)
    return len(word) > 1 or (first and len(following) > 1)


def _arabic(word: str) -> str:
    roman = _ROMAN.fullmatch(word)
    return str(10 * len(roman[1]) + _ROMAN_UNITS.index(roman[2])) if roman else word


@cache
def _sign_off() -> re.Pattern[str]:
    return re.compile(f"(?<= ){any_of(usage().sign_offs)}$")


@cache
def _spelt_out() -> Callable[[str], str]:
    full = {short: words for words, shorts in usage().abbreviations.items() for short in shorts}
    return partial(re.compile(any_of(full)).sub, lambda short: full[short[0]])
