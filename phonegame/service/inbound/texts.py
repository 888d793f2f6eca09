"""One incoming text, from its words to one commit."""

from collections.abc import Callable
from functools import partial

from phonegame.channels.base import Address, Incoming
from phonegame.channels.sms.keywords import Keyword, is_exact, recognise
from phonegame.core import commands as c
from phonegame.core import events as e
from phonegame.core.gsm import segments
from phonegame.core.language import all_languages
from phonegame.core.refusal import Refusal, Why
from phonegame.games import all_games
from phonegame.parse import auto_replies, commands, names, seated, text
from phonegame.parse.situation import Situation
from phonegame.present import conversation
from phonegame.present.notices import FORGOTTEN
from phonegame.present.phrases import words
from phonegame.present.queries import ABOUT
from phonegame.present.refusals import refusal
from phonegame.service import pairing
from phonegame.service.batches import Input, commit_input, input_for
from phonegame.service.inbound import keywords, languages, membership, moving, rate_limits
from phonegame.service.inbound.allowance import Allowance
from phonegame.service.inbound.rate_limits import Ignored, Limits
from phonegame.service.runtime import Runtime
from phonegame.service.spending import LAST_WORDS, STRANGERS_RESERVE, is_a_strangers
from phonegame.service.unit_of_work import UnitOfWork, Work
from phonegame.store import contacts, keys, outbox, seen
from phonegame.table.state import Player
from phonegame.table.step import step
from phonegame.table.step_context import StepContext

LONGEST_BODY = 1600


Reader = Callable[[UnitOfWork, Address, str], c.Command]


def receive(
    runtime: Runtime,
    channel: str,
    message: Incoming,
    reader: Reader | None = None,
    first: Work[None] = lambda _: None,
) -> bool:
    """Returns whether it was refused."""
    message = message._replace(body=message.body[:LONGEST_BODY])
    sent = partial(_sent_to, runtime, keys.mailbox(channel, keys.digest(message.identity)))
    if message.keyword == "help" or auto_replies.is_automatic(message.body, sent):
        return False  # The provider has answered the one, and nobody should answer the other.
    return commit_input(runtime, as_input(runtime, channel, message, reader or read, first))


def as_input(
    runtime: Runtime, channel: str, message: Incoming, reader: Reader, first: Work[None]
) -> Input[bool]:
    """`reader` stands in for `read`, where a channel knows more of a text than its words.

    `first` is that channel's own part of the same work.
    """

    def work(unit: UnitOfWork) -> bool:
        first(unit)
        return _receive(Address(channel, message.identity), message, reader, unit)

    guest = keys.digest(message.identity)
    own = (key(guest) for key in (keys.limits, keys.opt_out, keys.block, keys.last_ask))
    marks = seen.slots(guest, message.id, runtime.now())
    return input_for(runtime, message.identity, work, *marks, *own)


def _sent_to(runtime: Runtime, mailbox: str) -> list[str]:
    return [mail.body for mail in outbox.latest(runtime.redis, mailbox)]


def _receive(sender: Address, message: Incoming, reader: Reader, unit: UnitOfWork) -> bool:
    guest, keyword = keys.digest(sender.identity), message.keyword or recognise(message.body)
    personal = unit.runtime.profiles[sender.channel].personal
    if personal and not _is_meant_for_us(unit, sender, message.body, keyword):
        return False
    if unit.is_repeat_from(guest, message.id):
        return False
    profile = unit.runtime.profiles[sender.channel]
    size = segments(message.body) if profile.metered else 0
    answered = bool(message.keyword) or (profile.answers_keywords and is_exact(message.body))
    if keywords.obey(unit, sender, keyword, answered=answered):
        unit.spending.ignore(size)
        return False
    languages.detect(unit, sender, message)
    if seat := unit.seat_of(sender.identity):
        unit.review_cap(seat[0])
    command = _apart_from_the_party(reader(unit, sender, message.body), seat)
    if command == c.Leave("stopped"):
        keywords.obey(unit, sender, "stop", answered=False)
    elif contacts.opted_out(unit.tx, guest) or contacts.blocked(unit.tx, guest):
        if command == c.Leave("forgotten"):
            membership.forget(unit, sender.identity)
    elif membership.is_served(unit, sender):
        return _serve(unit, sender, message, command, size)
    else:
        membership.refuse_for_country(unit, sender.identity, command)
        unit.spending.count("texts_ignored")
    unit.spending.ignore(size)
    return False


def _apart_from_the_party(command: c.Command, seat: tuple[StepContext, Player] | None) -> c.Command:
    """A game for one must not take the host's table, so it gets one of its own."""
    match command:
        case c.Set("GAME", game) | c.Again(game) | c.Restart(game) if seat and seat[0].table.party:
            chosen = all_games().get(game.upper())
            return c.New(chosen.name) if chosen and chosen.solitaire else command
    return command


def _serve(
    unit: UnitOfWork, sender: Address, message: Incoming, command: c.Command, size: int
) -> bool:
    """`size` is what their text costs, in segments."""
    used = Limits(unit.tx, keys.digest(sender.identity), unit.now)
    allowance, refused = Allowance(unit, used, sender, command, size), False
    try:
        _answer(unit, used, allowance, sender, message, command)
    except Refusal as why:
        _refuse(unit, sender, why)
        refused = True
    except Ignored:
        unit.spending.count("texts_ignored")
        unit.spending.ignore(size)
        used.save()
        return True
    seat = unit.seat_of(sender.identity) or allowance.seat
    if size:
        unit.spending.spend(seat[0].table if seat else None, "segments_in", size)
    refused |= seat is not None and any(isinstance(each, e.Refused) for each in seat[0].events)
    unit.conclude_all(texter=sender.identity)
    allowance.charge()
    used.save()
    return refused


def _is_meant_for_us(unit: UnitOfWork, sender: Address, body: str, keyword: Keyword | None) -> bool:
    """On someone's own number, any other text is theirs: it is not answered, counted or kept."""
    guest, command = keys.digest(sender.identity), text.read(body)
    if unit.seat_of(sender.identity):
        return True
    if keyword or command in (c.Leave("forgotten"), c.Leave("stopped")):
        return bool(contacts.tables(unit.tx, guest)) or contacts.opted_out(unit.tx, guest)
    if isinstance(command, c.Join):
        return membership.is_in_use(unit, command.code)
    if isinstance(command, c.TakeSeat):
        return moving.seat_for(unit, command.code) is not None
    # "New car!" reads as NEW and a name, and "let's play trivia" may be meant for the SIM's owner.
    spoken = all_languages().values()
    exact = any(commands.first_word(body, Situation(each))[0] == "NEW" for each in spoken)
    return exact and isinstance(command, c.New) and bool(command.game or not command.name)


def _answer(
    unit: UnitOfWork,
    used: Limits,
    allowance: Allowance,
    sender: Address,
    message: Incoming,
    command: c.Command,
) -> None:
    phone, seat = sender.identity, unit.seat_of(sender.identity)
    if seat and seat[1].channel != sender.channel:  # Texts go back the way that the last came.
        seat[1].channel, seat[1].receipts, seat[1].tracked = sender.channel, False, False
    if unit.runtime.profiles[sender.channel].inbox:  # Our replies cost nothing, and start no loop.
        used.use(rate_limits.TAPS)
    else:
        used.use(rate_limits.BURST)
        used.use(rate_limits.TEXTS)
        allowance.check()
        _mind_nonsense(used, message.body, command, seat)
        _ration_a_stranger(unit, used, sender, command)
    if isinstance(command, c.New | c.Join):
        membership.enter(unit, used, sender, command)
    elif isinstance(command, c.TakeSeat):
        moving.take_seat(unit, used, sender, command.code)
    elif command == c.Leave("forgotten"):
        used.use(rate_limits.FORGETS)
        language = unit.language_of(phone)
        membership.forget(unit, phone)
        unit.publisher.reply(sender, language.say(FORGOTTEN), language, "farewell")
    elif isinstance(command, c.Lang):
        languages.obey(unit, sender, command)
    elif seat:
        _play(unit, used, command, *seat)
        if isinstance(command, c.Show | c.Unclear):
            languages.offer(unit, phone, message.body)
    else:
        _greet(unit, used, sender, command)


def read(unit: UnitOfWork, sender: Address, body: str) -> c.Command:
    if (seat := unit.seat_of(sender.identity)) is None:
        pending = (unit.tx.glance(keys.pending(keys.digest(sender.identity))) or b"").decode()
        newcomer = Situation(unit.language_of(sender.identity), pending=pending)
        return names.capitalised(text.read(body, newcomer))
    last_ask = int(unit.tx.glance(keys.last_ask(keys.digest(sender.identity))) or 0)
    return names.capitalised(seated.read(body, *seat, last_ask))


def _mind_nonsense(
    used: Limits, body: str, command: c.Command, seat: tuple[StepContext, Player] | None
) -> None:
    """Keep from trading texts with a machine. Raises Refusal or Ignored when it is time to stop."""
    if used.is_echo(body):
        raise Ignored(Why.GARBLED)
    if seat is None:
        if isinstance(command, c.New | c.Join | c.TakeSeat) or command == c.Leave("forgotten"):
            return used.heard_sense()
        return used.heard_nonsense(body, seated=False)
    wait, player = seat[0].table.wait, seat[1]
    due = wait.id if wait and wait.is_due_from(player.id) else 0
    if command == c.Remark() and not due and len(body) < rate_limits.LONG_TEXT:
        return None  # It draws no reply.
    guessed = isinstance(command, c.Show | c.Confirm | c.Unclear)
    if (
        command == c.Unclear()
        or isinstance(command, c.Remark)
        or (guessed and len(body) >= 2 * rate_limits.LONG_TEXT)
    ):
        return used.heard_nonsense(body, seated=True, ask=due)
    return used.heard_sense()


def _play(
    unit: UnitOfWork, used: Limits, command: c.Command, context: StepContext, player: Player
) -> None:
    player.texts = True
    contacts.keep(unit.tx, keys.digest(player.phone))
    if context.table.capped and context.profile(player).metered:
        _ration(unit, used, command)
    if isinstance(command, c.Ring):
        if not unit.runtime.ringing_channel:
            raise Refusal(Why.NO_RINGS)
        used.use(rate_limits.RINGS)
    if isinstance(command, c.Tv) and command.code:
        used.check(rate_limits.WRONG_CODES)
        if not pairing.pair(unit, command.code, context.table):
            used.use(rate_limits.WRONG_CODES)
            raise Refusal(Why.WRONG_PAIRING)
    step(context, player, command)


def _ration_a_stranger(unit: UnitOfWork, used: Limits, sender: Address, command: c.Command) -> None:
    """Past their budget, one who is alone may still gather a party, but with few texts."""
    seat = unit.seat_of(sender.identity)
    alone = seat is not None and not seat[0].table.bill.aside and is_a_strangers(seat[0].table)
    if isinstance(command, c.Join | c.Leave) or not (alone or isinstance(command, c.New)):
        return
    runtime, share = unit.runtime, unit.spending.strangers_share
    if share < 1 or sender.identity in runtime.settings.owners:
        return
    if share >= STRANGERS_RESERVE:
        raise Ignored(Why.SPENT_TODAY)
    used.use(rate_limits.ALONE)


def _ration(unit: UnitOfWork, used: Limits, command: c.Command) -> None:
    """A table at its cap still pays for our replies, so they are few. Anyone may leave it."""
    if isinstance(command, c.Leave):
        return
    if unit.spending.day_share >= LAST_WORDS:
        raise Ignored(Why.CAPPED)
    used.use(rate_limits.AT_THE_CAP)


def _greet(unit: UnitOfWork, used: Limits, sender: Address, command: c.Command) -> None:
    if unit.spending.day_share >= 1 and unit.runtime.profiles[sender.channel].metered:
        used.use(rate_limits.AFTER_THE_CAP)
    helpful = (
        Why.UNKNOWN_GAME,
        Why.WANTS_OUT,
        Why.NEEDS_CODE,
        Why.TOO_MANY_CODES,
        Why.TOO_MANY_FROM_HERE,
        Why.KICKED,
    )
    if isinstance(command, c.Unclear) and (command.word == "JOIN" or command.why in helpful):
        raise Refusal(command.why, word=command.word)
    language = unit.language_of(sender.identity)
    pending = keys.pending(keys.digest(sender.identity))
    if command == c.Remark("no"):
        unit.tx.write("DEL", pending)
    if isinstance(command, c.Confirm):
        unit.tx.set(pending, command.command, seated.QUESTION_STANDS)
        asking = conversation.question(command.about, command.command, command.name, language)
        return unit.publisher.reply(sender, words(*asking), language)
    if command not in (c.Unclear(), c.Show("rules"), c.Remark()):
        raise Refusal(Why.NO_TABLE)
    return unit.publisher.reply(sender, language.say(ABOUT), language)


def _refuse(unit: UnitOfWork, sender: Address, refused: Refusal) -> None:
    if seat := unit.seat_of(sender.identity):
        seat[1].texts = True
        if refused.why is Why.GIVING_UP and (wait := seat[0].table.wait):
            wait.receipted += (seat[1].id,)  # From here on, silence does not mean "accepted".
        seat[0].tell(e.Refused(seat[1].id, refused.why, refused.details))
    else:
        language = unit.language_of(sender.identity)
        reason = words(*refusal(refused.why, refused.details, language))
        unit.publisher.reply(sender, reason, language)
