import time

import pytest

from phonegame.ops.supervisor import one_of_each
from phonegame.store import keys
from testkit.processes import Supervisor, wait_until_healthy
from testkit.twilio import Conditions
from tests.installation import TOKEN

SERVICE, TOLL_FREE = "MG" + "a" * 32, "+18005550100"


def failures(result):
    assert TOKEN not in result.output
    found = [line[6:] for line in result.output.splitlines() if line.startswith("FAIL")]
    assert result.exit_code == (1 if found else 0)
    return "\n".join(found)


def test_it_names_every_fault_at_once_with_its_cure(installation):
    installation.standin.conditions = Conditions(trial=True)
    decks = installation.folder / "data" / "decks"
    decks.mkdir(parents=True)
    (decks / "broken.toml").write_text("[[")
    deck, redis, trial, webhooks, url = failures(installation.run("doctor")).splitlines()
    assert "broken.toml" in deck
    assert "REDIS_URL is not set" in redis
    assert "upgrade it" in trial
    assert "run `phonegame setup`" in webhooks
    assert "Nothing answers at" in url


def test_it_misses_workers_and_clocks_and_passes_on_twilios_errors(installation, redis_url, redis):
    redis.zadd(keys.ALERTS, {"Register the number (error 30034)": time.time()})
    result = installation.run("doctor", REDIS_URL=redis_url, TWILIO_AUTH_TOKEN="wrong")
    for cause in ("No worker", "No clock", "error 30034", "refused the credentials"):
        assert cause in failures(result)
    assert "appendonly yes" in result.output


@pytest.mark.parametrize(
    ("toll_free", "conditions", "finding"),
    [
        (True, {}, "ok    +18005550100 is verified"),
        (True, {"registration": "none"}, "FAIL  +18005550100 cannot send without a verification"),
        (True, {"registration": "pending"}, "FAIL  +18005550100 cannot send until"),
        (True, {"registration": "rejected"}, "rejected (Personal use)"),
        (False, {"registration": "none"}, "FAIL  +12025550100 cannot send without a 10DLC"),
        (False, {"registration": "pending"}, "campaign is IN_PROGRESS"),
        (False, {"service_defers": False}, "FAIL  The Messaging Service keeps incoming texts"),
    ],
)
def test_it_reads_whether_the_number_may_send(installation, toll_free, conditions, finding):
    standin, env = installation.standin, {"TWILIO_MESSAGING_SERVICE_SID": SERVICE}
    standin.conditions, standin.service_sid = Conditions(**conditions), SERVICE
    if toll_free:
        standin.number, standin.toll_free, env = TOLL_FREE, True, {"TWILIO_PHONE_NUMBER": TOLL_FREE}
    assert finding in installation.run("doctor", **env).output


def test_a_refusal_after_a_good_login_is_not_blamed_on_the_credentials(installation):
    output = installation.run("doctor", TWILIO_MESSAGING_SERVICE_SID=SERVICE).output
    assert "check Twilio would not say" in output
    assert "refused the credentials" not in output


def test_it_knows_another_server_from_ours(installation):
    elsewhere = installation.env["PHONEGAME_TWILIO_API_URL"]
    assert "HTTP 404" in failures(installation.run("doctor", PHONEGAME_PUBLIC_URL=elsewhere))


def test_a_sound_installation_passes_and_a_changed_token_does_not(installation, redis_url):
    installation.env["REDIS_URL"] = redis_url
    commands = one_of_each(installation.port)
    with Supervisor(installation.env, commands, installation.folder) as processes:
        wait_until_healthy(processes, installation.port)
        installation.run("setup", "--yes")
        result = installation.run("doctor")
        assert failures(result) == ""
        assert "only under a 10DLC campaign" in result.output
        assert "Ready" not in result.output
        installation.standin.service_sid = SERVICE
        registered = installation.run("doctor", TWILIO_MESSAGING_SERVICE_SID=SERVICE)
        assert registered.output.endswith("Ready. Text NEW to +12025550100.\n")
        installation.standin.conditions = Conditions(takes_texts=False)
        assert installation.run("doctor").output.endswith("Ready. Call +12025550100.\n")
        changed = installation.run("doctor", TWILIO_AUTH_TOKEN="changed")
        assert "refuses our signature" in failures(changed)
