"""Presets for hosted services are checked as data: nothing here opens a connection to one."""

import subprocess
import sys

import pytest

from jevd.daemon.deciders.endpoint import jev_endpoint, llm_endpoint
from jevd.daemon.deciders.models import open_models
from jevd.daemon.deciders.settings import JevSettings, LlmSettings
from tests.fixtures.judging import open_stand_ins
from tests.fixtures.model_server import JEV_MODEL, KEY, LLM_MODEL, open_model_server


@pytest.mark.parametrize(
    ("environment", "url", "model", "key", "most_options"),
    [
        ({"TYPESAFE_API_KEY": " k\n"}, "https://api.typesafe.ai", "jev-1.13.0", "k", 255),
        (
            {"JEVD_JEV_PRESET": "openrouter", "OPENROUTER_API_KEY": "o"},
            "https://openrouter.ai/api",
            "typesafe/jev-1.13",
            "o",
            255,
        ),
        (
            {"JEVD_JEV_PRESET": "vercel", "AI_GATEWAY_API_KEY": "v"},
            "https://ai-gateway.vercel.sh/typesafe",
            "typesafe-ai/jev-1.13.0",
            "v",
            255,
        ),
        ({"JEVD_JEV_PRESET": "ollama"}, "http://localhost:11434", "nimble", "", 26),
        (
            {"TYPESAFE_API_KEY": "k", "TYPESAFE_BASE_URL": "http://127.0.0.1:11434/v1/"},
            "http://127.0.0.1:11434",
            "nimble",
            "k",
            26,
        ),
    ],
)
def test_jev_presets(environment, url, model, key, most_options):
    found = jev_endpoint(JevSettings(), environment)
    assert (found.base_url, found.model, found.key, found.preset.most_options) == (url, model, key, most_options)


def test_a_variable_wins_over_the_file():
    found = jev_endpoint(JevSettings(api_key="file", model="jev-1.14.0"), {"TYPESAFE_API_KEY": "variable"})
    assert (found.key, found.model) == ("variable", "jev-1.14.0")


def test_a_providers_own_key_goes_to_that_provider_alone():
    environment = {"JEVD_LLM_MODEL": "m", "OPENAI_API_KEY": "openai"}
    assert llm_endpoint(LlmSettings(), environment).key == "openai"
    assert llm_endpoint(LlmSettings(preset="openai", base_url="http://127.0.0.1:1/v1"), environment).key == ""
    assert llm_endpoint(LlmSettings(), {"OPENAI_API_KEY": "openai"}) is None


@pytest.mark.parametrize(
    ("environment", "fix"),
    [
        ({"JEVD_JEV_PRESET": "olama"}, "Use one of: typesafe, openrouter"),
        ({"JEVD_JEV_PRESET": "vercel"}, "Set TYPESAFE_API_KEY or AI_GATEWAY_API_KEY"),
        ({"TYPESAFE_API_KEY": "two words"}, "Copy the key again"),
        ({"TYPESAFE_API_KEY": "k", "TYPESAFE_BASE_URL": "localhost:11434"}, "http or https URL"),
        ({"TYPESAFE_API_KEY": "k", "TYPESAFE_BASE_URL": "http://me:words@127.0.0.1"}, "no user name"),
        ({"JEVD_LLM_MODEL": "m"}, "Set JEVD_LLM_API_KEY or OPENAI_API_KEY"),
        ({"JEVD_LLM_PRESET": "ollama"}, "Set JEVD_LLM_MODEL"),
    ],
)
def test_bad_settings_name_their_fix(environment, fix):
    with pytest.raises(ValueError, match=fix) as error:
        jev_endpoint(JevSettings(), environment)
        llm_endpoint(LlmSettings(), environment)
    assert "words" not in str(error.value)


@pytest.mark.parametrize(
    ("jev", "llm", "expected"), [(True, True, "jev"), (False, True, "llm"), (False, False, "local")]
)
async def test_auto_means_the_best_decider_that_has_a_key(jev, llm, expected):
    with open_model_server() as server:
        environment = server.environment(jev, llm)
        async with open_models(JevSettings(), LlmSettings(), environment) as models:
            assert models.deciders("auto").decider.name == expected
            assert [each.name for each in models.describe() if each.default] == [expected]
            assert models.variables().items() >= environment.items()
            assert models.deciders("local").writer is None
            if not jev:
                with pytest.raises(ValueError, match="TYPESAFE_API_KEY"):
                    models.deciders("jev")


@pytest.mark.parametrize("roles", [(), ("writer",), ("writer", "referee")])
async def test_the_llms_roles_are_a_setting(roles):
    async with open_stand_ins(llm={"roles": roles}) as (_, models):
        deciders = models.deciders("jev")
    assert tuple(role for role in ("writer", "referee") if getattr(deciders, role)) == roles


async def test_the_doctor_makes_one_call_to_each_service():
    async with open_stand_ins() as (server, models):
        jev, llm = await models.doctor()
        assert [request.kind for request in server.requests] == ["jev", "ping"]
        assert jev.ok and JEV_MODEL in jev.detail and jev.ms > 0 and llm.ok and LLM_MODEL in llm.detail
        server.key = "another-key"
        findings = await models.doctor()
    assert [(each.ok, "refused the key" in each.detail, KEY in each.detail) for each in findings] == [
        (False, True, False)
    ] * 2


def test_a_keyless_daemon_does_not_import_httpx():
    code = "import sys, jevd.daemon.deciders.models; sys.exit('httpx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
