"""What a host needs to know about a deck before playing it, as data and as lines to print."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from phonegame.core import carrier_keywords, gsm, word_filter
from phonegame.core.board import Board, Match
from phonegame.core.cards import Card, Deck, OwnCard, Pack, Pair, Prompt, Question, TwoSided
from phonegame.core.chance import Dice
from phonegame.core.options import Options
from phonegame.core.points import in_halves
from phonegame.games import all_games
from phonegame.packs import clean, preview
from phonegame.packs.builder import Draft, Finding
from phonegame.packs.errors import Remark, printable, quoted

_DEALT_GAMES = ("czar", "spot")  # Those in which a small deck limits the players.
_FEWEST = 3


def counts(deck: Deck) -> dict[str, int]:
    return {
        "questions": len(deck.questions),
        "prompts": len(deck.prompts),
        "answers": len(deck.answers),
        "cards": len(deck.two_sided) + len(deck.pairs) + len(deck.own),
    }


def size(deck: Deck) -> str:
    return ", ".join(many(n, kind[:-1]) for kind, n in counts(deck).items() if n)


def many(count: float, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def players(deck: Deck, game: str) -> int | None:
    """How many can play it alone: 0 if too few for a game, None if the deck sets no limit."""
    if game not in _DEALT_GAMES:
        return None
    rules, board = all_games()[game.upper()], Board(Match([]), Options(), deck, Dice(""), {})
    sizes = range(rules.min_seats, rules.max_seats + 1)
    return max((seats for seats in sizes if not rules.missing_cards(board, seats)), default=0)


def packs_to_set(pack: Pack) -> str:
    """What follows SET PACKS. One that is too small alone is mixed with ours."""
    return f"base {pack.name}" if players(pack.deck, pack.game) == 0 else pack.name


def texts(card: Card) -> tuple[str, ...]:
    """The card as it is texted, less the game's own words. Two sides travel apart."""
    match card:
        case Question():
            return (preview.as_asked(card),)
        case Prompt():
            return (card.text,)
        case TwoSided():
            return card.prompt, card.answer
        case OwnCard():
            return ("\n".join(text for _, text in card.fields),)
        case Pair():
            return (f"{card.goofy}\n{card.crazy}",)
    return (card,)


def facts(draft: Draft, game: str | None) -> dict[str, Any]:
    """The object that `deck check --json` prints."""
    segments: Counter[int] = Counter()
    wide, risky = [], []
    for card, row in draft.cards():
        sides = texts(card)
        segments[max(map(gsm.segments, sides))] += 1
        text = "\n".join(sides)
        if not gsm.is_gsm(text):
            wide.append({"where": row.place.remark(), "why": gsm.outside_gsm(text)})
        if words := word_filter.flagged(text):
            risky.append({"where": row.place.remark(), "why": ", ".join(words)})
    deck = draft.deck()
    findings = {"skipped": draft.skipped, "merged": draft.merged, "warnings": warnings(draft)}
    return {
        "format": draft.format,
        "game": game,
        **counts(deck),
        **{key: [each._asdict() for each in found] for key, found in findings.items()},
        "notes": draft.notes,
        "packs": dict(draft.packs),
        "adult": draft.heading.adult,
        "players": players(deck, game or ""),
        "segments": {str(n): segments[n] for n in sorted(segments)},
        "ucs2": wide,
        "flagged": risky,
        "preview": preview.cards(deck, game or ""),
    }


def warnings(draft: Draft) -> list[Finding]:
    """The builder's, and answers that nobody must text because the carrier would act on them."""
    found = list(draft.warnings)
    for card, row in draft.cards():
        if not isinstance(card, Question):
            continue
        for text in (*card.options, *card.accepted):
            if len(text) < 20 and clean.folded(text).upper() in carrier_keywords.OPT_OUT:
                fix = (
                    Remark("players must text its letter") if card.options else Remark("reword it")
                )
                why = Remark(
                    "{word} is an opt-out word, and unsubscribes whoever texts it; {fix}",
                    word=quoted(text),
                    fix=fix,
                )
                found.append(Finding(row.place.remark(), why))
    return found


def summary(draft: Draft, game: str, most: int | None) -> Iterator[str]:
    """What was read. At most `most` lines of each list are shown."""
    deck = draft.deck()
    adult = " (adult)" if draft.heading.adult else ""
    yield f"{game.upper()}{adult}: {size(deck)}, from {draft.format}."
    if seats := players(deck, game):
        yield f"Enough for {_FEWEST}{f' to {seats}' if seats > _FEWEST else ''} players."
    elif seats == 0:
        needs = "a prompt and 30 answers" if game == "czar" else "31 cards"
        yield f"Too small to play alone ({_FEWEST} players need {needs}); mix it with another pack."
    elif game == "quiz":
        yield _quiz_shape(deck)
    elif deck.questions or deck.pairs:
        yield f"Enough for any table, for {many(sum(counts(deck).values()), 'round')}."
    if len(draft.packs) > 1 and not draft.choices.packs:
        yield f"All {len(draft.packs):,} packs were read: see deck list FILE, and pick with --pack."
    yield from (f"Note: {note}." for note in draft.notes)
    yield from listed("Skipped", draft.skipped, most)
    yield from listed("Merged", draft.merged, most)
    yield from listed("Warnings", warnings(draft), most)


def _quiz_shape(deck: Deck) -> str:
    kinds = Counter(question.kind for question in deck.questions)
    rounds = len(list(groupby(question.round for question in deck.questions)))
    points = in_halves(sum(question.worth for question in deck.questions))
    each = ", ".join(f"{count:,} {kind}" for kind, count in kinds.most_common())
    return f"{many(rounds, 'round')} and {many(points, 'point')} to win: {each}."


def samples(found: dict[str, Any]) -> Iterator[str]:
    """A few cards, from the deck's `facts`."""
    yield "As they will be played:"
    for card in found["preview"]:
        yield ""
        yield from (f"  {line}" for line in card.split("\n"))


def costs(found: dict[str, Any], most: int | None) -> Iterator[str]:
    """What the deck costs to text, from its `facts`."""
    spread = (f"{many(cards, 'card')} in {n}" for n, cards in found["segments"].items())
    yield f"Segments, before the game's own words: {', '.join(spread)}."
    titles = {
        "ucs2": "Sent as UCS-2, at 70 characters a segment instead of 160",
        "flagged": "Likely to be filtered by US carriers",
    }
    for key, title in titles.items():
        yield from listed(title, [(each["where"], each["why"]) for each in found[key]], most)


def listed(
    title: str,
    findings: Sequence[tuple[str, str]],
    most: int | None,
    flag: str = "deck check --all",
) -> Iterator[str]:
    if findings:
        yield f"{title}: {len(findings):,}"
        yield from (printable(f"  {where}: {why}") for where, why in findings[:most])
        if most is not None and len(findings) > most:
            yield f"  and {len(findings) - most:,} more ({flag} lists them)"
