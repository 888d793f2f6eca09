import pytest

from phonegame.channels.base import Incoming
from phonegame.core.carrier_keywords import OPT_OUT
from phonegame.service.inbound import texts
from testkit.twilio import Conditions
from tests.delivery import TWILIO


def everything_in(redis):
    return b" ".join(key + _value(redis, key) for key in redis.scan_iter()).decode()


def _value(redis, key):
    whole = {b"string": redis.get, b"hash": redis.hgetall, b"set": redis.smembers}
    read = whole.get(redis.type(key))
    if read is None:
        read = {b"list": redis.lrange, b"zset": redis.zrange}[redis.type(key)]
        return repr(read(key, 0, -1)).encode()
    return repr(read(key)).encode()


@pytest.mark.parametrize("word", [*sorted(OPT_OUT), "Stop."])
def test_every_opt_out_word_leaves_the_table_and_ends_all_texts(party, word):
    _, bo, *_ = party.game("TRIVIA", 4)
    carrier_answers = word in OPT_OUT and not word.startswith("ARRET")
    assert bo.text(word).count("START") == (0 if carrier_answers else 1)
    bo.phone.opted_out = False  # So that only we stand between the game and the phone.
    party.wait(120)
    assert bo.text("NEW") == ""
    assert party.table.with_phone(bo.number).gone


def test_twilios_own_opt_out_words_count_too(party):
    _, bo, _ = party.lobby()
    texts.receive(party.runtime, TWILIO, Incoming("SM1", bo.number, "basta", keyword="stop"))
    assert bo.text("WHO") == ""
    texts.receive(party.runtime, TWILIO, Incoming("SM2", bo.number, "dale", keyword="start"))
    assert "You're in, Bo" in bo.text(party.code)


def test_queued_texts_are_dropped_even_if_the_phone_opts_back_in(party):
    _, bo, _ = party.lobby()
    bo.phone.fail_next(20429)
    bo.text("RULES")
    bo.text("STOP")
    bo.text("START")
    party.wait(60)
    assert bo.read() == ""
    assert "STOP to quit" in bo.text("NEW")


def test_an_opt_out_never_expires_and_all_else_does(party, redis):
    _, bo, *_ = party.game("CZAR", 4)
    bo.text("STOP")
    lasting = {key.decode().split(":")[1] for key in redis.scan_iter() if redis.ttl(key) < 0}
    # The clock prunes the two indexes; the rig holds the draining flag itself.
    assert lasting == {"optout", "counters", "tables", "deadlines", "draining", "bell"}


def test_help_is_answered_only_when_twilio_has_not(open_party):
    party = open_party(conditions=Conditions(advanced_opt_out=True))
    assert party.guest().text("HELP") == ""
    guest = party.guest()
    texts.receive(party.runtime, TWILIO, Incoming("SM1", guest.number, "HELP"))
    party.wait()
    assert "Text NEW" in guest.read()


def test_forget_erases_the_number_and_name_from_every_table(party, redis):
    _, bo, *_ = party.game("TRIVIA", 4)
    bo.text("NAME Zebedee")
    party.lobby(players=1)
    bo.text(party.code)
    assert "erased" in bo.text("FORGET")
    assert bo.number[2:] not in everything_in(redis)
    assert all(b"Zebedee" not in redis.get(key) for key in redis.scan_iter("pg:table:*"))
    assert "not at a table" in bo.text("WHO")


def test_forget_works_after_stop_and_keeps_the_opt_out(party, redis):
    _, bo, _ = party.lobby()
    bo.text("STOP")
    bo.phone.opted_out = False
    assert bo.text("FORGET") == ""
    assert bo.number[2:] not in everything_in(redis)
    assert bo.text("NEW") == ""


def test_no_text_or_log_holds_a_players_number(party, caplog):
    caplog.set_level("INFO", "phonegame")
    ann, bo, cy = party.game("HILL", 3, "SET ARGUE TEXT")
    ann.text("A")
    bo.text(f"Call me on {bo.number} or (202) 555-0102!")
    cy.text("No.")
    assert "Call me on" in ann.last
    cy.phone.fail_next(30034)
    cy.text("WHO")
    assert "30034" in caplog.text
    said = caplog.text + "".join(text.body for guest in party.guests for text in guest.phone.inbox)
    assert "555" not in said.replace(party.code, "")


def test_a_table_that_cannot_be_read_does_not_trap_its_players(party, redis):
    _, bo, cy = party.lobby()
    redis.set(f"pg:table:{party.code}", '{"format": 99}')
    bo.text("STOP")
    assert redis.keys("pg:optout:*")
    assert "table is open" in cy.text("NEW")
