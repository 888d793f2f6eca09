"""The controller during a round, for any game's Scene and any kind of Ask."""

from typing import Literal

from phonegame.core.ask import Pick, label
from phonegame.core.scene import Scene
from phonegame.core.view import Turn, View, Waiting
from phonegame.present import media
from phonegame.present.controller.model import Controller, Field, Form, Hand, OptionCards, Status
from phonegame.present.controller.shared import Shared
from phonegame.present.fill import capitalised, shown
from phonegame.present.games import fullest_script, wording_for
from phonegame.present.instructions import INSTRUCTIONS
from phonegame.present.phrases import lines, words
from phonegame.present.screen.centre import blanks, filled
from phonegame.present.screen.frame import Card, Countdown, Run
from phonegame.present.screen.layout import place_in_game
from phonegame.table.answers import LONGEST_WRITE_IN


def fill_in(
    page: Controller, view: View, scene: Scene, shared: Shared, closes: float | None
) -> None:
    """Put the scene on the page, with whatever this player may do about it."""
    say, centre, waiting, turn = view.language.say, shared.centre, view.waiting, view.turn
    page.place = place_in_game(view, scene)
    page.caption, page.topic = wording_for(view.game).caption(view, scene), centre.topic
    page.prompt, page.note = centre.prompt, lines(centre.note, centre.news)
    page.options = _options(view, shared) if centre.cards else None
    page.speech = centre.speech
    if shown_now := media.shown(view, scene, "phone"):
        page.media, page.plays_sound = shown_now, not view.has_screen
        page.speech = lines(page.speech, shown_now.words)
    if scene.section and scene.section.title:
        page.topic = scene.section.title
    if waiting is None or waiting.kind == "rest":
        page.status = _result(view, scene, shared)
        recorded = wording_for(view.game).recorded(view, scene)
        page.note, page.speech = lines(page.note, recorded), lines(page.speech, recorded)
        return
    if turn is None:
        page.status = Status(fullest_script(view, scene).aside or say("Nothing to do just now."))
        return
    if waiting.seconds and closes and not turn.reply:
        page.countdown = Countdown(waiting.seconds, closes)
    if turn.reply:
        done, due = len(waiting.answered), len(waiting.awaited)
        progress = f"({done}/{done + due})" if shared.small and due else ""
        page.status = Status(words(say("Your answer is in."), progress), "good")
    elif page.options and page.options.open:  # Or the options would move down under a finger.
        page.status = Status(say("Tap your pick."))
    if waiting.kind == "hand":
        _hand(page, view, turn)
    elif turn.items and waiting.instruction:
        _several(page, view, waiting, turn)
    elif waiting.kind in ("line", "typed", "number"):
        _typed(page, view, waiting, turn)
    elif not turn.items:
        _floor(page, view, scene, waiting, turn)


def preview(view: View, picks: tuple[Pick, ...]) -> tuple[Run, ...]:
    """The prompt with these cards of the player's hand in it. Any other card is passed over."""
    if view.scene is None or view.turn is None or (view.waiting and view.waiting.instruction):
        return ()
    items = {item.key: item for item in view.turn.items}
    cards = [
        (pick.words[:LONGEST_WRITE_IN] or shown("_"))
        if items[pick.key].write_in
        else items[pick.key].text
        for pick in picks[: view.turn.pick]
        if pick.key in items
    ]
    cards += [shown("_")] * (view.turn.pick - len(cards))
    return filled(view.scene.prompt, tuple(cards), view.language)


def _options(view: View, shared: Shared) -> OptionCards:
    assert view.me is not None
    options, turn = OptionCards(shared.cards), view.turn
    if turn and view.waiting and view.waiting.kind != "hand":
        options.open = tuple(item.key for item in turn.items)
        options.chosen = _sent(turn)
    if view.me.own_entry is not None:
        options.tags[view.me.own_entry] = view.language.say("Your card")
    say, texts = view.language.say, shared.texts
    for key in shared.votes.get(view.seat or 0, ()):
        options.tags[key] = say("Your team's pick") if view.me.team else say("Your pick")
        if all(card.key != key for card in options.cards):  # The screen shows only a few of many.
            state: Literal["won", "lost"] = "won" if key in shared.winning else "lost"
            options.cards += (Card(key, texts[key], state=state),)
    for pick in view.me.last_reply.picks if view.me.last_reply and shared.votes else ():
        options.tags.setdefault(pick.key, say("Your pick"))
    return options


def _sent(turn: Turn) -> tuple[int, ...]:
    return tuple(pick.key for pick in turn.reply.picks) if turn.reply else ()


def _result(view: View, scene: Scene, shared: Shared) -> Status | None:
    language, seat = view.language, view.seat
    if seat is None:
        return None
    if (points := scene.points.get(seat, 0)) > 0:
        gain = language.plural("You win {count} point!", "You win {count} points!", points)
        return Status(gain, "good")
    if points < 0:
        loss = language.plural("You lose {count} point.", "You lose {count} points.", -points)
        return Status(loss, "bad")
    if seat in scene.excused:
        return Status(language.say("That one didn't get through, so you're safe."))
    picks = shared.votes.get(seat, ())
    if picks and shared.winning.issuperset(picks) and seat not in scene.leads and not scene.said:
        return Status(language.say("Good pick!"), "good")
    return None


def _hand(page: Controller, view: View, turn: Turn) -> None:
    language = view.language
    if turn.reply:
        page.prompt = preview(view, turn.reply.picks)
        return
    write = language.say("Write your own")
    page.hand = Hand(
        tuple(Card(i.key, write if i.write_in else capitalised(i.text)) for i in turn.items),
        turn.pick,
        language.plural("Play this card", "Play these {count} cards", turn.pick),
        tuple(item.key for item in turn.items if item.write_in),
        Field("words", write, limit=LONGEST_WRITE_IN),
    )


def _several(page: Controller, view: View, waiting: Waiting, turn: Turn) -> None:
    say, sent = view.language.say, _sent(turn)
    page.options = None
    page.status = page.status if sent else Status(say(INSTRUCTIONS[waiting.instruction].label))
    page.hand = Hand(
        tuple(Card(item.key, f"{label('question', item.key)}) {item.text}") for item in turn.items),
        len(turn.items),
        say("Send this instead") if sent else say("Send"),
        least=1 if waiting.instruction == "all" else 0,
        chosen=sent,
    )


def _typed(page: Controller, view: View, waiting: Waiting, turn: Turn) -> None:
    say, said = view.language.say, turn.reply.words if turn.reply else ""
    asks = say(INSTRUCTIONS[waiting.instruction].label)
    field = Field("words", asks, said, "number" if waiting.kind == "number" else "line", turn.limit)
    if turn.prompt:
        page.prompt, page.speech = blanks(turn.prompt), turn.prompt
    page.actions += (_answer_form(view, field),)


def _answer_form(view: View, field: Field) -> Form:
    if field.value:
        return Form((field,), submit=view.language.say("Send this instead"))
    return Form((field,), submit=view.language.say("Send"), primary=True)


def _floor(page: Controller, view: View, scene: Scene, waiting: Waiting, turn: Turn) -> None:
    say = view.language.say
    page.speech = fullest_script(view, scene).intro
    page.prompt, page.note, page.options = (Run(page.speech),), "", None
    if waiting.kind == "aloud":
        return
    said = turn.reply.words if turn.reply else ""
    field = Field("words", say("Your argument"), said, "lines", turn.limit)
    page.actions += (_answer_form(view, field),)
