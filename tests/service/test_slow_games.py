from datetime import datetime

import pytest

from phonegame.service.time_zones import morning
from phonegame.store import keys
from tests.visitors import Visitor, blocks, table_of


def moment(written):
    return datetime.fromisoformat(written).timestamp()


@pytest.mark.parametrize(
    ("number", "now", "expected"),
    [
        ("+13035550100", "2026-01-10T20:59-07:00", "2026-01-10T20:59-07:00"),
        ("+13035550100", "2026-01-10T21:00-07:00", "2026-01-11T09:00-07:00"),
        ("+13035550100", "2026-03-07T23:00-07:00", "2026-03-08T09:00-06:00"),  # The clocks change.
        ("+447400123456", "2026-07-01T03:00+01:00", "2026-07-01T09:00+01:00"),
        ("+12085550100", "2026-01-10T21:30-07:00", "2026-01-11T09:00-08:00"),  # In two zones.
        ("+18005550100", "2026-01-10T03:00-07:00", "2026-01-10T03:00-07:00"),
        ("+999", "2026-01-10T03:00-07:00", "2026-01-10T03:00-07:00"),
        ("web:ab12", "2026-01-10T03:00-07:00", "2026-01-10T03:00-07:00"),
    ],
)
def test_morning_goes_by_the_numbers_zone(number, now, expected):
    assert morning(number, moment(now)) == moment(expected)


def test_a_slow_table_and_all_that_it_needs_last_two_weeks(party, redis):
    people = party.game("CZAR", 3, "SET TIME 12 HOURS")
    people[1].text("WHO")
    needed = [keys.table(party.code), *map(keys.deck, party.table.pins)]
    needed += [keys.contact(keys.digest(guest.number)) for guest in people]
    assert min(map(redis.ttl, needed)) > 14 * keys.DAY - 60


def test_the_owner_hears_once_of_a_guest_from_a_country_that_is_not_served(party):
    ann, *_ = party.lobby("CZAR", 1)
    guest = party.guest("+33612345678")
    assert guest.text("1 Luc") == ann.read() == ""
    assert guest.text(f"{party.code} Luc") == ""
    told = ann.read()
    assert "France" in told
    assert "612345678" not in told
    guest.text(f"{party.code} Luc")
    assert ann.read() == ""


def test_a_slow_round_runs_through_the_night_by_text_and_by_call(party):
    ann, bo = party.lobby("CZAR", 2, "SET TIME 12 HOURS", "SET HAND 5")
    caller = party.call_in()
    ann.text("GO")
    assert "This is a slow game" in caller.hear("You have 12 hours")
    caller.hang_up()
    assert bo.read() == ""  # The rig's clock starts in the small hours.
    party.wait(10 * keys.HOUR)
    assert "You have 12 hours." in bo.read()
    assert "Got it" in bo.text("1")
    assert "Your hand" in caller.dial()
    caller.press("1")
    caller.press("1")
    caller.hang_up()
    party.wait(keys.HOUR)
    assert "You're the judge:" in ann.read()
    assert "wins the round" in ann.text("A")


def test_browsers_play_slowly_vote_from_the_audience_and_see_the_night(open_party, redis):
    party = open_party(browser=True)
    ann, bo, cy = table_of(party, "CZAR", "Ann", "Bo", "Cy", setup=["SET TIME 1 DAY", "GO"])
    assert bo.frame["countdown"]["seconds"] == keys.DAY
    party.wait(8 * keys.HOUR)
    wes = Visitor(party)
    wes.tap(f"JOIN {party.code} Wes")
    for player in (bo, cy):
        assert "You have 16 hours." in player.messages[-1]
        player.type("1")
    assert wes.frame["options"]["open"] == [1, 2]
    assert wes.tap(picks=[[2, ""]])["options"]["chosen"] == [2]
    assert "You're the judge" in ann.messages[-1]
    assert "Audience favorite" in ann.type("A")
    assert min(map(redis.ttl, redis.keys(keys.inbox("*")))) > 13 * keys.DAY
    ann.tap("FINISH")
    figures = [row.get("figure") for block in blocks(bo.frame) for row in block.get("rows", ())]
    assert "10" in figures
