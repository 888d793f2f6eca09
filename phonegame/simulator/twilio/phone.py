"""A handset in its owner's hands, who can text and dial with it."""

from phonegame.simulator.twilio.account import Account
from phonegame.simulator.twilio.call import Call
from phonegame.simulator.twilio.handset import Handset
from phonegame.simulator.twilio.inbound import Inbound
from phonegame.simulator.twilio.switchboard import Switchboard


class Phone(Handset):
    def __init__(
        self, number: str, account: Account, inbound: Inbound, switchboard: Switchboard
    ) -> None:
        super().__init__(number, account)
        self._inbound = inbound
        self._switchboard = switchboard

    async def text(self, body: str, media: int = 0) -> int:
        """Text the number. Returns the webhook's final HTTP status, or 0 if there was none."""
        return await self._inbound.take(self, body[:1600], media)

    async def dial(self, withheld: bool | str = False) -> Call:
        """Hang up any call and ring the number. Returns once its TwiML has begun to play.

        `withheld` may be the From to show, such as "+266696687".
        """
        if self.call:
            self.call.hang_up()
        caller_id = "anonymous" if withheld is True else withheld or self.number
        call = self.call = self._switchboard.dial_in(self.number, caller_id)
        await call.until(lambda: call.playing or not call.live)
        return call
