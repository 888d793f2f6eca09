import asyncio

import pytest

from testkit.twilio import Reply


class Scripted:
    """A poster that gives each outcome in turn, and then 204."""

    def __init__(self, outcomes):
        self.outcomes = list(outcomes)
        self.seen = []

    async def __call__(self, url, body, headers):
        self.seen.append((url, body, headers["I-Twilio-Idempotency-Token"]))
        outcome = self.outcomes.pop(0) if self.outcomes else 204
        if outcome == "refuse":
            raise ConnectionError("Refused.")
        if outcome == "hang":
            await asyncio.Event().wait()
        return Reply(outcome)

    async def close(self):
        pass


@pytest.mark.parametrize(
    ("overrides", "outcomes", "tries", "status", "seconds", "alerts"),
    [
        ("", ["refuse"], 2, 204, 0, []),
        ("", ["refuse"] * 2, 2, 0, 0, [11205]),
        ("", [503], 1, 503, 0, [11200]),
        ("", ["hang"], 1, 0, 15, [11200]),
        ("rc=0", ["refuse"], 1, 0, 0, [11205]),
        ("#rc=2&rp=ct,rt,5xx&rt=4000", ["hang", 503], 3, 204, 4, []),
        ("rc=2&rp=ct,rt,5xx", [503] * 3, 3, 503, 0, [11200]),
        ("rc=2&rp=5xx", [403], 1, 403, 0, [11200]),
        ("rc=5&rp=all&rt=4000", ["hang"] * 6, 4, 0, 15, [11200]),
        ("rc=9&rp=all", [404] * 9, 2, 404, 0, [11200]),
    ],
)
async def test_retries_follow_the_urls_policy(
    rig, overrides, outcomes, tries, status, seconds, alerts
):
    rig.build(post := Scripted(outcomes))
    rig.standin.point_at(rig.url, overrides)
    assert await rig.ann.text("Hi") == status
    assert (rig.standin.now(), rig.alerts()) == (seconds, alerts)
    assert post.seen == [post.seen[0]] * tries
    assert post.seen[0][0] == f"{rig.url}/twilio/sms"


async def test_the_signature_covers_the_raw_query_but_not_the_fragment(rig):
    await rig.send(status_callback=f"{rig.url}/receipt?ask=7&who=O%27Neil#rc=2")
    await rig.standin.idle()
    assert [params["who"] for params in rig.posted("/receipt")] == ["O'Neil", "O'Neil"]


async def test_another_token_makes_a_signature_that_the_app_refuses(rig):
    rig.standin.auth_token = "other"
    assert await rig.ann.text("Hi") == 403


async def test_duplicates_are_identical(rig):
    rig.under(duplicate_webhooks=1)
    await rig.send()
    await rig.ann.text("Hi")
    await rig.standin.idle()
    first, second = rig.posted("/twilio/sms")
    assert (first, len(rig.ann.inbox), len(rig.receipts())) == (second, 1, 4)
