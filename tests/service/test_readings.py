"""A process keeps little of the tables that its pages show."""

import gc

from phonegame.service.readings import SWEEP_EVERY, Readings
from phonegame.table.state import Table
from phonegame.table.tokens import screen_token
from tests.visitors import table_of


def test_pages_keep_no_earlier_state_of_their_table(open_party):
    def copies():
        gc.collect()
        return sum(type(each) is Table and each.code == party.code for each in gc.get_objects())

    party = open_party(browser=True)
    ann, _ = table_of(party, "TRIVIA", "Ann", "Bo")
    counts = []
    for name in ("Annie", "Anna", "Anita", "Annette", "Anya"):
        ann.tap(f"NAME {name}")
        assert name in ann.get(f"/tv/{screen_token(party.table)}/frame").text
        counts.append(copies())
    assert counts[-1] <= counts[0]


def test_a_table_that_no_page_asks_for_is_dropped():
    now = 0.0
    readings = Readings(lambda: now)
    for code in ("1001", "1002"):
        readings.keep(code, f"table {code}")
    for _ in range(2):
        now += SWEEP_EVERY
        assert readings.get("1001") == "table 1001"
    assert readings.get("1002") is None
