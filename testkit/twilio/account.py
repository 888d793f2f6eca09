"""The account, as the extended parts see it."""

from phonegame.simulator.twilio import account
from testkit.twilio.conditions import Conditions


class Account(account.Account):
    conditions: Conditions
    service_sid = ""  # The number's Messaging Service, if it has one.
