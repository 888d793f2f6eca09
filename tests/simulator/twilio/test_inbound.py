import flask
import pytest

from testkit.twilio import Delay

SMS = "/twilio/sms"


async def test_a_text_is_posted_with_the_documented_parameters(rig):
    assert await rig.ann.text("Zoë & co + 1 😀", media=1) == 200
    [params] = rig.posted(SMS)
    assert params["MessageSid"] == params["SmsSid"] == params["SmsMessageSid"]
    assert (params["MessageSid"][:2], len(params["MessageSid"])) == ("MM", 34)
    assert params["MediaUrl0"].startswith("https://")
    expected = {
        "AccountSid": rig.sid,
        "ApiVersion": "2010-04-01",
        "From": rig.ann.number,
        "FromCountry": "US",
        "To": rig.number,
        "Body": "Zoë & co + 1 😀",
        "NumMedia": "1",
        "NumSegments": "1",
        "SmsStatus": "received",
        "MediaContentType0": "image/jpeg",
    }
    assert {name: params[name] for name in expected} == expected


async def test_a_text_takes_its_return_delay_and_is_cut_at_1600_characters(rig):
    rig.under(return_delay=Delay(2), webhook_delay=Delay(1))
    await rig.ann.text("x" * 2000)
    assert (rig.events[0].at, rig.standin.now(), len(rig.posted(SMS)[0]["Body"])) == (0, 3, 1600)


@pytest.mark.parametrize(
    ("page", "status", "code"),
    [
        ("<Message>", 200, 12100),
        (lambda: "<html/>", 200, 12100),
        ("<Say>Hi</Say>", 200, 12200),
        ("<Message>Hi</Message>", 200, 12200),
        pytest.param(" " * 70_000, 200, 11750, id="huge"),
        ("<Redirect/>", 200, 12200),
        (lambda: flask.Response("OK", mimetype="text/plain"), 200, 12300),
        (lambda: flask.redirect("/moved"), 302, 11200),
        (lambda: flask.jsonify(ok=True), 200, 12300),
        (lambda: ("", 404), 404, 11200),
    ],
)
async def test_a_bad_reply_raises_an_alert_and_sends_nothing(rig, page, status, code):
    rig.pages[SMS] = page
    assert await rig.ann.text("Hi") == status
    assert (rig.alerts(), rig.standin.totals.texts_out) == ([code], 0)


async def test_stop_blocks_before_the_webhook_and_start_unblocks(rig):
    opted_out = []
    rig.pages[SMS] = lambda: opted_out.append(rig.ann.opted_out) or ("", 204)
    for body in (" quit ", "Hi", "Yes"):
        assert await rig.ann.text(body) == 204
    await rig.standin.idle()
    assert [text.automatic for text in rig.ann.inbox] == [True, True]
    assert opted_out == [True, True, False]
    assert not any("OptOutType" in params for params in rig.posted(SMS))


@pytest.mark.parametrize("body", ["stop it", "Stop.", "ARRET"])
async def test_only_twilios_own_words_alone_opt_out(rig, body):
    await rig.ann.text(body)
    assert not rig.ann.opted_out


async def test_help_reaches_the_webhook_only_with_advanced_opt_out(rig):
    assert await rig.ann.text("help") == 0
    assert (await rig.ann.next_text()).automatic
    rig.under(advanced_opt_out=True)
    for body in ("info", "end", "unstop", "B"):
        await rig.ann.text(body)
    assert [p.get("OptOutType") for p in rig.posted(SMS)] == ["HELP", "STOP", "START", None]


async def test_yes_does_not_undo_stop_on_a_toll_free_number(rig):
    rig.build(number="+18005550100")
    await rig.ann.text("STOP")
    await rig.ann.text("YES")
    assert rig.ann.opted_out
