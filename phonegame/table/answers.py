"""What a player may do with the open Ask. Each check comes before any change."""

from phonegame.core import events as e
from phonegame.core.ask import (
    Ask,
    Choice,
    Item,
    Pick,
    Reply,
    Rest,
    Speaking,
    Writing,
    is_marked,
    is_short,
    label,
)
from phonegame.core.commands import Answer, Show
from phonegame.core.refusal import Refusal, Why
from phonegame.core.show import BEFORE_AN_ASK
from phonegame.table import audience, fair_window, repeats, rounds, sanitize, written
from phonegame.table.state import Player, Wait
from phonegame.table.step_context import StepContext

LONGEST_WRITE_IN = 100
MOST_EXTENSIONS = 6
MOST_OWN_SECONDS = 30


def answer(context: StepContext, player: Player, command: Answer) -> None:
    """A writer is told when some of their words will not be passed on."""
    ask = context.standing_ask() if command.words else None
    _answer(context, player, command)
    if command.pleading and player.texts:
        context.tell(e.PleaTakenAsAnswer(player.id))
    argument = "" if is_marked(ask) or isinstance(ask, Choice | Rest) else command.words
    typed = filter(None, (argument, *(pick.words for pick in command.picks)))
    if any(map(sanitize.was_cut, typed)):
        context.tell(e.WordsCut(player.id))


def _answer(context: StepContext, player: Player, command: Answer) -> None:
    wait, ask = _open_ask(context)
    if wait.show and wait.show.beat.act in BEFORE_AN_ASK and player.id not in context.table.missed:
        raise Refusal(Why.NOT_YET)
    if player.seat is None:
        return audience.vote(context, player, command)
    unseen = isinstance(ask, Rest) or command.ask != wait.id
    if unseen and repeats.is_repeat(context.table, player, Reply(command.picks, command.words)):
        return None  # They sent it again because nothing came back, and it has been counted.
    if player.seat not in ask.seats:
        late = isinstance(ask, Rest) or player.id in context.table.missed
        raise Refusal(Why.LATE if late else Why.NOT_ASKED)
    if isinstance(ask, Rest) or unseen:
        raise Refusal(Why.LATE)
    if not isinstance(ask, Choice):
        return _write(context, player, ask, command)
    if ask.style == "hand" and player.id in wait.replies:
        raise Refusal(Why.ALREADY_PLAYED)
    if ask.first_decides and wait.replies and player.id not in wait.replies:
        raise Refusal(Why.LATE)  # It is still open only for the audience.
    if ask.several:
        return _choose(context, player, whole_choice(ask, player.seat, command.picks))
    picks = checked(context, player, ask, command.picks)
    if len(picks) == 1 and player.id in wait.drafts:  # Any other number of cards starts afresh.
        picks = checked(context, player, ask, wait.drafts[player.id] + picks)
    if len(command.picks) == 1 and len(picks) < ask.pick:
        wait.drafts[player.id] = picks
        return context.tell(e.Drafted(player.id))
    if len(picks) != ask.pick:
        raise Refusal(Why.WRONG_COUNT)
    return _choose(context, player, Reply(picks))


def whole_choice(ask: Choice, seat: int, picks: tuple[Pick, ...]) -> Reply:
    """The answer to a question that comes all at once: one option, several, or an order."""
    keys = [pick.key for pick in picks]
    if not keys or not set(keys) <= {item.key for item in ask.items[seat]}:
        raise Refusal(Why.NO_SUCH_ITEM)
    if ask.several == "order" and not len(keys) == len(set(keys)) == ask.pick:
        raise Refusal(Why.NOT_AN_ORDER, asked=ask.pick)
    if len(keys) > len(set(keys)):
        raise Refusal(Why.LETTER_TWICE)
    if not ask.several and len(keys) > 1:
        raise Refusal(Why.WRONG_COUNT)
    return Reply(tuple(map(Pick, keys if ask.several == "order" else sorted(keys))))


def done(context: StepContext, player: Player) -> None:
    _, ask = _open_ask(context)
    if not isinstance(ask, Speaking) or player.seat not in ask.seats:
        raise Refusal(Why.NOT_SPEAKING)
    rounds.accept(context, player.id, Reply())


def take_ready(context: StepContext, player: Player) -> None:
    _, ask = _open_ask(context)
    if not (isinstance(ask, Writing) and player.seat in ask.ready):
        raise Refusal(Why.NOTHING_READY)
    rounds.accept(context, player.id, Reply.saying(ask.ready[player.seat][0]))


def more(context: StepContext, player: Player) -> None:
    table = context.table
    wait, ask = _open_ask(context)
    leads = table.game.scene(context.board, table.match.phase).leads
    if not table.is_run_by(player) and player.seat not in leads:
        raise Refusal(Why.NOT_HOST)
    if isinstance(ask, Rest) or wait.seconds is None:
        raise Refusal(Why.NO_CLOCK)
    if wait.slow:
        raise Refusal(Why.SLOW_ALREADY)
    if wait.extensions >= MOST_EXTENSIONS:
        raise Refusal(Why.ENOUGH_MORE)
    wait.extensions += 1
    context.tell(e.Extended(player.id))


def can_be_extended(wait: Wait | None) -> bool:
    return bool(wait and wait.seconds and not wait.slow and wait.extensions < MOST_EXTENSIONS)


def slow_down(context: StepContext, player: Player) -> None:
    """Lengthen this caller's own window, now and from now on."""
    if player.more_seconds >= MOST_OWN_SECONDS:
        raise Refusal(Why.ENOUGH_OWN_TIME)
    player.more_seconds += fair_window.EXTENSION
    if clock := context.table.clock_of(player):
        clock.more = player.more_seconds
    context.tell(e.SlowedDown(player.id))


def swap(context: StepContext, player: Player) -> None:
    wait, ask = _open_ask(context)
    if not _hand(context, player):
        raise Refusal(Why.NO_HAND)
    board = context.board
    seat = board.seat(player.seat or 0)
    choosing = isinstance(ask, Choice) and ask.style == "hand"
    if (choosing and player.id in wait.replies) or len(_hand(context, player)) < len(seat.hand):
        raise Refusal(Why.ALREADY_PLAYED)
    context.table.game.swap(board, seat)
    wait.drafts.pop(player.id, None)
    wait.unsent.pop(player.id, None)
    context.tell(e.Swapped(player.id))
    context.tell(e.Requested(player.id, "hand"))


def show(context: StepContext, player: Player, command: Show) -> None:
    if command.topic == "prompt" and context.table.wait and not context.table.paused:
        return context.tell(e.PhaseOpened((player.id,)))
    if command.topic in ("hand", "play") and not _hand(context, player):
        raise Refusal(Why.NO_HAND)
    picks = command.picks
    if picks:
        _, ask = _open_ask(context)
        if not isinstance(ask, Choice) or ask.style != "hand" or player.seat not in ask.seats:
            raise Refusal(Why.NOT_ASKED)
        picks = checked(context, player, ask, picks)
        if len(picks) > ask.pick:
            raise Refusal(Why.WRONG_COUNT)
    return context.tell(e.Requested(player.id, command.topic, picks))


def _open_ask(context: StepContext) -> tuple[Wait, Ask]:
    table = context.table
    if table.stage != "playing":
        raise Refusal(Why.NOT_STARTED if table.stage == "lobby" else Why.GAME_OVER)
    if table.paused or table.wait is None:
        raise Refusal(Why.PAUSED)
    return table.wait, context.standing_ask()


def _hand(context: StepContext, player: Player) -> tuple[Item, ...]:
    table, board = context.table, context.board
    if table.stage != "playing" or player.seat is None or table.match.phase is None:
        return ()
    return table.game.hand(board, table.match.phase, board.seat(player.seat))


def checked(
    context: StepContext, player: Player, ask: Choice, picks: tuple[Pick, ...]
) -> tuple[Pick, ...]:
    assert player.seat is not None
    items = {item.key: item for item in ask.items[player.seat]}
    for index, pick in enumerate(picks):
        if pick.key not in items:
            own = context.table.game.own_entry(
                context.table.match.phase, context.board.seat(player.seat)
            )
            raise Refusal(Why.OWN_ENTRY if pick.key == own else Why.NO_SUCH_ITEM)
        if any(pick.key == earlier.key for earlier in picks[:index]):
            raise Refusal(Why.SAME_TWICE, item=label(ask.style, pick.key))
    return tuple(_written(player, p) if items[p.key].write_in else Pick(p.key) for p in picks)


def _written(player: Player, pick: Pick) -> Pick:
    words = sanitize.as_typed(pick.words)
    if (length := sanitize.length(words)) > LONGEST_WRITE_IN:
        raise Refusal(Why.TOO_LONG, length=length, limit=LONGEST_WRITE_IN)
    if not words and player.line is None:  # A keypad cannot write, so its card is drawn.
        raise Refusal(Why.WRITE_IN_EMPTY, item=pick.key)
    return Pick(pick.key, words)


def _write(context: StepContext, player: Player, ask: Speaking | Writing, command: Answer) -> None:
    if command.part and not is_short(ask):
        return _collect(context, player, ask, command.words, *command.part)
    reply = written.reply(context, player, ask, command)
    if ask.kind == "number" and reply.words != command.words.strip():
        context.table.open_wait.receipted += (player.id,)  # So that they see how "8bn" was read.
    if is_short(ask):
        return _choose(context, player, reply)
    return rounds.accept(context, player.id, reply)


def _collect(
    context: StepContext, player: Player, ask: Speaking | Writing, words: str, part: int, parts: int
) -> None:
    """Keep one part of a long text, and count the whole once all have come, in whatever order."""
    wait = context.table.open_wait
    held = {pick.key: pick.words for pick in wait.drafts.get(player.id, ()) if pick.key <= parts}
    held = dict(sorted((held | {part: words}).items()))
    whole = written.argument(ask, " ".join(held.values()))
    if len(held) == parts:
        return rounds.accept(context, player.id, Reply(words=whole))
    wait.drafts[player.id] = tuple(
        Pick(key, written.argument(ask, text)) for key, text in held.items()
    )
    return context.tell(e.PartReceived(player.id, part, parts))


def _choose(context: StepContext, player: Player, reply: Reply) -> None:
    """Count a whole answer to a question, unless it may have been meant for the last one."""
    if repeats.is_double_tap(context, player, reply):
        context.table.open_wait.clocks[player.id] = fair_window.start(context, context.ask, player)
        context.tell(e.Refused(player.id, Why.DOUBLE_TAP, {}))
        context.tell(e.PhaseOpened((player.id,)))
    elif not repeats.hold(context, player, reply):
        rounds.accept(context, player.id, reply)
