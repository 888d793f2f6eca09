import pytest

from phonegame.ops.supervisor import free_port
from testkit.twilio import Conditions
from tests.installation import TOKEN


def test_it_shows_the_change_and_makes_none_unless_told_to(installation):
    installation.standin.point_at("https://old.example")
    before = dict(installation.standin.webhooks)
    result = installation.run("setup", typed="n\n")
    assert result.exit_code == 1
    assert "now: https://old.example/twilio/sms\n" in result.output
    assert f"new: http://127.0.0.1:{installation.port}/twilio/sms#" in result.output
    assert installation.standin.webhooks == before


def test_it_points_texts_calls_and_hang_ups_here_with_retries_and_only_once(installation):
    methods = ("SmsMethod", "SmsFallbackMethod", "VoiceFallbackMethod")
    installation.standin.webhooks |= dict.fromkeys(methods, "GET")
    assert installation.run("setup", typed="y\n").exit_code == 0
    base, retries = f"http://127.0.0.1:{installation.port}/twilio", "#rc=2&rp=ct,rt,5xx&rt=4000"
    assert installation.standin.webhooks == {
        "SmsUrl": f"{base}/sms{retries}",
        **dict.fromkeys(methods, "POST"),
        "SmsFallbackUrl": f"{base}/sms{retries}",
        "VoiceFallbackUrl": f"{base}/voice/fallback{retries}",
        "VoiceUrl": f"{base}/voice{retries}",
        "StatusCallback": f"{base}/voice/status{retries}",
    }
    again = installation.run("setup")
    assert again.exit_code == 0
    assert "?" not in again.output


@pytest.mark.parametrize("refused", [False, True])
def test_an_application_is_cleared_or_else_named_and_an_own_fallback_is_kept(installation, refused):
    standin, own = installation.standin, "https://elsewhere.example/sorry"
    standin.webhooks |= {"VoiceApplicationSid": "AP" + "3" * 32, "VoiceFallbackUrl": own}
    standin.webhooks["VoiceFallbackMethod"] = "GET"
    standin.conditions = Conditions(refuses_empty_sids=refused)
    result = installation.run("setup", "--yes")
    assert ("did not change voice_application_sid" in result.output) == refused
    assert bool(standin.webhooks["VoiceApplicationSid"]) == refused
    assert "/twilio/voice#" in standin.webhooks["VoiceUrl"]
    assert standin.webhooks["VoiceFallbackUrl"] == own
    assert standin.webhooks["VoiceFallbackMethod"] == "GET"


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        ({"TWILIO_AUTH_TOKEN": "wrong"}, "refused the credentials"),
        ({"TWILIO_PHONE_NUMBER": "+1202555010"}, "does not own +1202555010"),
        ({"TWILIO_PHONE_NUMBER": "12345"}, "short code"),
        ({"PHONEGAME_PUBLIC_URL": None}, "PHONEGAME_PUBLIC_URL not set"),
    ],
)
def test_a_wrong_setting_gets_one_line_and_changes_nothing(installation, env, cause):
    result = installation.run("setup", "--yes", **env)
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert cause in result.output
    assert TOKEN not in result.output
    assert installation.standin.webhooks == {}


def test_an_api_that_fails_or_is_silent_gets_one_line(installation):
    installation.standin.conditions = Conditions(rate_429=1)
    assert installation.run("setup").output.startswith("Error: Twilio answered with error")
    silent = installation.run("setup", PHONEGAME_TWILIO_API_URL=f"http://127.0.0.1:{free_port()}")
    assert silent.output.startswith("Error: No answer from Twilio's API")
