"""The stand-in as `demo` has it. Most tests use testkit's, whose replies are fuller."""

import asyncio

from phonegame.channels.outcomes import Accepted, OptedOut
from phonegame.channels.twilio.client import Carrier
from phonegame.simulator import virtual_time
from phonegame.simulator.rig import TWILIO, Rig
from phonegame.simulator.twilio import Conditions, InProcessClient


def test_it_answers_every_request_that_a_game_makes(redis):
    async def main():
        async with Rig(redis, 0, Conditions()) as rig:
            carrier = Carrier(TWILIO, InProcessClient(rig.standin))
            ann, voice = rig.standin.phone("+12025550101"), f"{TWILIO.public_url}/twilio/voice"
            assert not await carrier.has_taken(ann.number, "Hello")
            assert await carrier.text(ann.number, "Hello", 60, "") == Accepted()
            assert await carrier.has_taken(ann.number, "Hello")

            assert await carrier.ring(ann.number, voice, f"{voice}/status") == Accepted()
            await asyncio.sleep(1)
            assert await carrier.redirect(ann.call.sid, f"{voice}/table") == Accepted()
            ann.call.hang_up()
            assert (await carrier.redirect(ann.call.sid, f"{voice}/table")).call_over

            await ann.text("STOP")
            assert isinstance(await carrier.text(ann.number, "Hello", 60, ""), OptedOut)
            assert rig.standin.alerts == []

    virtual_time.run(main())
