"""A deck in another language: the same cards at the same indexes.

Texts are matched by their wording, so an edited card loses its translation, and a right answer
stays right however its options are ordered. A card is translated whole, or left as it is.
"""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from phonegame.core.cards import (
    BLANK,
    Card,
    Deck,
    Media,
    OwnCard,
    Pair,
    Prompt,
    Question,
    TwoSided,
    items_in,
    listed,
    written_items,
)

Source = tuple[str, str]  # What a text is, or the question that it answers; then the text.
Translation = Mapping[Source, str]


def cards(deck: Deck) -> Iterator[Card]:
    for kind in Deck.__struct_fields__:
        yield from getattr(deck, kind)


def sources(card: Card) -> list[Source]:
    """The texts that must all be translated for `card` to be."""
    match card:
        case Question():
            typed = " | ".join(card.accepted) or written_items(card.items)
            answers = [(card.text, answer) for answer in ([typed] if typed else card.options)]
            explained = [("explanation", card.explanation)] if card.explanation else []
            return [("question", card.text), *answers, *explained]
        case Prompt():
            return [("prompt", card.text)]
        case TwoSided():
            return [("prompt", card.prompt), ("answer", card.answer)]
        case Pair():
            return [("statement", card.goofy), ("statement", card.crazy)]
        case OwnCard():
            return [field for field in card.fields if field[0] != "source"]
    return [("answer", card)]


def headings(card: Card) -> list[Source]:
    """The texts that are each translated by themselves: those it shares, and its media's words."""
    if not isinstance(card, Question):
        return []
    titles = [("heading", title) for title in (card.category, card.round)]
    words = [("description", each.description) for each in (card.media, card.answer_media) if each]
    return [source for source in titles + words if source[1]]


def fault(card: Card, translation: Translation) -> str:
    """Why `card` stays as it is, or nothing."""
    texts = [translation.get(source, "") for source in sources(card)]
    if not all(texts):
        return "part of it is not translated" if any(texts) else "it is not translated"
    for (kind, original), text in zip(sources(card), texts, strict=True):
        if kind in ("prompt", "fact") and text.count(BLANK) != original.count(BLANK):
            return "its translation has a different number of blanks"
    if isinstance(card, Question):
        if len(set(texts[1:])) < len(texts[1:]):
            return "two of its options have the same translation"
        if card.accepted and not listed(texts[1]):
            return "its answer has no spelling"
        if card.items and len(items_in(texts[1])) != len(card.items):
            return "its translation has a different number of items"
    return ""


def translated(deck: Deck, translation: Translation) -> Deck:
    kinds = {kind: getattr(deck, kind) for kind in Deck.__struct_fields__}
    return replace(
        deck, **{kind: tuple(_card(c, translation) for c in held) for kind, held in kinds.items()}
    )


def _card(card: Card, translation: Translation) -> Card:
    if isinstance(card, Question):  # Or a round with one stale card would become three rounds.
        category, title = (translation.get(("heading", h), h) for h in (card.category, card.round))
        asked, shown = (_media(each, translation) for each in (card.media, card.answer_media))
        card = replace(card, category=category, round=title, media=asked, answer_media=shown)
    if fault(card, translation):
        return card
    first, *rest = (translation[source] for source in sources(card))
    if isinstance(card, Question) and card.explanation:
        card = replace(card, explanation=rest.pop())
    match card:
        case OwnCard():
            return OwnCard(
                tuple((field[0], translation.get(field, field[1])) for field in card.fields)
            )
        case Question() if card.accepted:
            return replace(card, text=first, accepted=listed(rest[0]))
        case Question() if card.items:
            return replace(card, text=first, items=items_in(rest[0]))
        case Question():
            return replace(card, text=first, options=tuple(rest))
        case Prompt():
            return replace(card, text=first)
        case TwoSided():
            return replace(card, prompt=first, answer=rest[0])
        case Pair():
            return Pair(first, rest[0])
    return first


def _media(media: Media | None, translation: Translation) -> Media | None:
    words = media and translation.get(("description", media.description))
    return replace(media, description=words) if media and words else media
