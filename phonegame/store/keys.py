"""Every Redis key, and how long it lasts. Only opt-outs, blocks and counters are kept for ever.

No key holds a phone number: a guest is known by a digest of their identity.
"""

from functools import lru_cache
from hashlib import sha256

MINUTE, HOUR, DAY = 60, 3600, 86400

TABLE_LIFE = 6 * HOUR  # After a person last did something there.
UNTIMED_TABLE_LIFE = 7 * DAY
CLOSED_TABLE_LIFE = 2 * MINUTE  # For its callers to hear why.
SLOW_TABLE_LIFE = 14 * DAY
CONTACT_LIFE = 8 * DAY  # A slow table keeps its players' for as long as it lasts.
DECK_LIFE = SLOW_TABLE_LIFE + 2 * DAY
HOSTS_TABLE_LIFE = 30 * DAY
RESERVATION_LIFE = 90 * DAY  # After it was made, or its table last opened.
SEEN_LIFE = MAIL_LIFE = HOUR
SEEN_CARDS_LIFE = 400 * DAY
PAIRING_LIFE = 10 * MINUTE

FIRST_CHANNEL = "twilio"  # Format 1 knew no other, so this one's keys name no channel.

TABLES = "pg:tables"  # Sorted set: code by expiry.
DEADLINES = "pg:deadlines"  # Sorted set: code by its next tick.
NIGHTS = "pg:nights"  # Sorted set: past nights by when they began.
RESERVED = "pg:reserved"  # Sorted set: reserved codes by expiry.
PAIRINGS = "pg:pairings"  # Sorted set: the codes on waiting screens, least watched first.
BELL = "pg:bell"  # List: wakes a worker.
DRAINING = "pg:draining"
SET_ASIDE = "pg:unreadable"  # List: the latest mail that could not be read.
ALIVE = "pg:alive"  # Sorted set: processes by their last beat.
WEB_BEAT = "pg:webbeat"
DOWN_AT = "pg:downat"  # The last outage that touched every table.
OUTAGES = "pg:outages"  # JSON: the last outage of each table or channel that has had its own.
HOSTS_TABLE = "pg:host"  # The screen token of the table on the host's page.
PROBE = "pg:probe"  # Written by a health check, to see that Redis takes writes.
COUNTERS = "pg:counters"
ALERTS = "pg:alerts"

# Each channel has its own of these: see `of_channel`.
MAILBOXES = "pg:boxes"  # Sorted set: mailboxes with mail, by when it may next be taken.
BACKLOG = "pg:backlog"  # When the provider's queue should be empty.
POSITIONS = "pg:positions"  # Sorted set: the texts in that queue, by how far back they are.
HANDED_OVER = "pg:handed"  # Sorted set: a throttled channel's last minute of segments, by time.
THROTTLE = "pg:throttle"  # When the throttle next lets a text go, and when all will have gone.
POLLER = "pg:poller"  # The lease to poll.
POLLED = "pg:polled"  # When a poll last succeeded.
CANNOT_SEND = "pg:cannotsend"  # Why its last send failed, if the whole channel is at fault.
CANNOT_POLL = "pg:cannotpoll"  # Why its last poll failed.
PRIVATE = "pg:channel"  # What a channel keeps for itself is under this prefix.


def of_channel(key: str, channel: str) -> str:
    return key if channel == FIRST_CHANNEL else f"{key}:{channel}"


@lru_cache(maxsize=4096)  # One request asks for the same one a dozen times.
def digest(identity: str) -> str:
    """How a guest is known in Redis. An argument named `guest` is one of these."""
    return sha256(identity.encode()).hexdigest()[:24]


def mailbox(channel: str, guest: str) -> str:
    """Names one recipient's queue of mail on one channel."""
    return guest if channel == FIRST_CHANNEL else f"{channel}-{guest}"


def table(code: str) -> str:
    return f"pg:table:{code}"


def reservation(code: str) -> str:
    return f"pg:reservation:{code}"


def records(code: str) -> str:
    """A list of what the table has played, for its results."""
    return f"pg:records:{code}"


def turn(code: str) -> str:
    """Set for a moment by a process that keeps losing the race to write this table."""
    return f"pg:turn:{code}"


def night(name: str) -> str:
    """This and the next two last for PHONEGAME_HISTORY_DAYS."""
    return f"pg:night:{name}"


def night_records(name: str) -> str:
    return f"pg:night:{name}:records"


def night_guests(name: str) -> str:
    """Set: the marks by which FORGET finds a night's guests."""
    return f"pg:night:{name}:guests"


def seen_cards(host: str, game: str) -> str:
    """List: the cards that a host's tables have been dealt, oldest first."""
    return f"pg:cards:{host}:{game}"


def open_ask(code: str) -> str:
    return f"pg:ask:{code}"


def deck(digest: str) -> str:
    return f"pg:deck:{digest}"


def contact(guest: str) -> str:
    return f"pg:contact:{guest}"


def limits(guest: str) -> str:
    return f"pg:limits:{guest}"


def opt_out(guest: str) -> str:
    return f"pg:optout:{guest}"


def block(guest: str) -> str:
    return f"pg:block:{guest}"


def mail(mailbox: str) -> str:
    return f"pg:mail:{mailbox}"


def pending(guest: str) -> str:
    """The command that we have asked a guest at no table whether they meant."""
    return f"pg:pending:{guest}"


def last_ask(guest: str) -> str:
    """The last Ask that left for this phone."""
    return f"pg:left:{guest}"


def recent_mail(mailbox: str) -> str:
    return f"pg:sent:{mailbox}"


def send_times(mailbox: str) -> str:
    return f"pg:pace:{mailbox}"


def hold(mailbox: str) -> str:
    """When this phone may next be texted, if the provider asked for a pause."""
    return f"pg:hold:{mailbox}"


def inbox(guest: str) -> str:
    """List: a browser's messages. It lasts as long as its table would."""
    return f"pg:inbox:{guest}"


def news(guest: str) -> str:
    """The latest notice for a browser's controller."""
    return f"pg:news:{guest}"


def seen(request: str) -> str:
    return f"pg:seen:{request}"


def seen_from(guest: str, now: float) -> str:
    """Set: one guest's requests in this hour."""
    return f"pg:seen:{guest}:{int(now // HOUR)}"


def move(code: str) -> str:
    """The table that has given this code for one of its seats."""
    return f"pg:move:{code}"


def pairing(code: str) -> str:
    return f"pg:pair:{code}"


def set_aside(purse: str) -> str:
    """Hash: by table's code, what its game may yet spend, and when the table expires."""
    return f"pg:aside:{purse}"


def set_aside_ceiling(purse: str) -> str:
    return f"pg:aside:{purse}:ceiling"


def spent(now: float, purse: str = "tables") -> str:
    """Days are UTC. Format 1 had one purse, so that of the tables is not named."""
    day = f"pg:spent:{int(now // DAY)}"
    return day if purse == "tables" else f"{day}:{purse}"
