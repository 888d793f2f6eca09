import asyncio
import json
from pathlib import Path

import jsonschema
import pytest

DESCRIPTION = Path(__file__).parents[4] / "shared/samples/twilio-api.json"
ROOT = "/2010-04-01/Accounts"


def with_nulls(schema):
    """OpenAPI 3.0 says `nullable` where JSON Schema has a type."""
    if not isinstance(schema, dict):
        return schema
    plain = {key: with_nulls(value) for key, value in schema.items()}
    return (
        {**plain, "type": [plain["type"], "null"]}
        if schema.get("nullable") and "type" in plain and "enum" not in plain
        else plain
    )


@pytest.mark.skipif(not DESCRIPTION.exists(), reason="Twilio's OpenAPI description is absent")
async def test_every_route_agrees_with_twilios_openapi_description(rig):
    api = with_nulls(json.loads(DESCRIPTION.read_text(encoding="utf-8")))

    async def check(method, route, form=None, **sids):
        template = f"{ROOT}/{{AccountSid}}/{route}.json" if route else f"{ROOT}/{{Sid}}.json"
        operation = api["paths"][template][method]
        if method == "post":
            [content] = operation["requestBody"]["content"].values()
            assert set(content["schema"].get("required", [])) <= set(form)
            assert set(form) <= set(content["schema"]["properties"])
        path = template.format(AccountSid=rig.sid, **sids)
        status, body = await rig.standin.request(method, path, form, (rig.sid, rig.token))
        schema = operation["responses"][str(status)]["content"]["application/json"]["schema"]
        jsonschema.Draft4Validator({**schema, "components": api["components"]}).validate(body)
        if "$ref" in schema:
            schema = api["components"]["schemas"][schema["$ref"].split("/")[-1]]
        assert set(body) == set(schema["properties"])
        return body

    await check("get", "", Sid=rig.sid)
    [number] = (await check("get", "IncomingPhoneNumbers"))["incoming_phone_numbers"]
    await check("get", "IncomingPhoneNumbers/{Sid}", Sid=number["sid"])
    await check("post", "IncomingPhoneNumbers/{Sid}", {"SmsUrl": rig.url}, Sid=number["sid"])
    rig.pages["/out"] = "<Say>Hello</Say>"
    ends = {"To": rig.bob.number, "From": rig.number, "StatusCallback": rig.url + "/receipt"}
    await check("post", "Messages", {**ends, "Body": "Hi", "ValidityPeriod": 60})
    placed = await check("post", "Calls", {**ends, "Url": f"{rig.url}/out"})
    await asyncio.sleep(0.1)
    await check("post", "Calls/{Sid}", {"Url": f"{rig.url}/out"}, Sid=placed["sid"])


async def test_updating_the_number_moves_its_webhooks(rig):
    numbers = rig.client.incoming_phone_numbers
    assert await numbers.list_async(phone_number="+12025550199") == []
    [number] = await numbers.list_async(phone_number=rig.number)
    assert number.voice_url == f"{rig.url}/twilio/voice"
    updated = await number.update_async(sms_url=f"{rig.url}/new#rc=2")
    await rig.ann.text("Hi")
    assert (updated.sms_url, rig.posted("/new")[0]["Body"]) == (f"{rig.url}/new#rc=2", "Hi")


@pytest.mark.parametrize(
    ("method", "path", "token", "status", "code"),
    [
        ("GET", "{sid}.json", "wrong", 401, 20003),
        ("GET", "ACother.json", "secret", 404, 20404),
        ("GET", "{sid}/Faxes.json", "secret", 404, 20404),
        ("GET", "{sid}/IncomingPhoneNumbers/PNother.json", "secret", 404, 20404),
        ("PUT", "{sid}/Messages.json", "secret", 405, 20004),
    ],
)
async def test_a_wrong_request_gets_twilios_error_body(rig, method, path, token, status, code):
    path = f"{ROOT}/{path.format(sid=rig.sid)}"
    got, body = await rig.standin.request(method, path, {}, (rig.sid, token))
    assert (got, body["status"], body["code"]) == (status, status, code)
    assert set(body) == {"code", "message", "more_info", "status"}


async def test_an_application_takes_the_numbers_texts_until_it_is_cleared(rig):
    [number] = await rig.client.incoming_phone_numbers.list_async()
    taken = await number.update_async(sms_application_sid="AP" + "3" * 32)
    assert (taken.sms_application_sid, await rig.ann.text("Hi")) == ("AP" + "3" * 32, 0)
    cleared = await number.update_async(sms_application_sid="")
    assert (cleared.sms_application_sid, await rig.ann.text("Hi")) == (None, 200)
