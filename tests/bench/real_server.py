"""The LLM's roles on a real llama-server. It tests the wire and the errors, and never the pick.

    python -m tests.bench.real_server

The server comes from conda-forge, with micromamba, and the model from the Hugging Face hub. Both are kept in .tools.
The model is far too small to decide anything.
"""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import anyio
import httpx
import pytest

from jevd.daemon.core.decision import Decision
from jevd.daemon.core.ending import RunEnded
from jevd.daemon.deciders.models import open_models
from jevd.daemon.deciders.settings import JevSettings, LlmSettings
from tests.fixtures.judging import button, question, text_field

TOOLS = Path(__file__).parents[2] / ".tools"
SERVER, MODEL = TOOLS / "llama" / "bin" / "llama-server", TOOLS / "smollm2-135m.gguf"
REPOSITORY, KEY = "HuggingFaceTB/SmolLM2-135M-Instruct", "local-key-5f2a9c"


def install():
    if not SERVER.exists():
        channel = ("--override-channels", "--channel", "conda-forge")
        subprocess.run(
            ["micromamba", "create", "-yq", "-p", SERVER.parents[1], *channel, "llama.cpp=*=cpu*"], check=True
        )
    if not MODEL.exists():
        uv = (Path(sys.executable).with_name("uv"), "run", "--no-project", "--with", "gguf,huggingface_hub,safetensors")
        partial = MODEL.with_suffix(".part")
        subprocess.run([*uv, "python", "-P", Path(__file__).with_name("to_gguf.py"), REPOSITORY, partial], check=True)
        partial.rename(MODEL)


@contextmanager
def open_server():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    flags = ("--host", "127.0.0.1", "--port", str(port), "-c", "768", "-np", "1", "-t", "1", "--api-key", KEY)
    with subprocess.Popen(
        [SERVER, "-m", MODEL, *flags], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as server:
        try:
            while server.poll() is None:
                with suppress(httpx.TransportError):
                    if httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success:
                        break
                time.sleep(0.2)
            assert server.poll() is None, "llama-server did not start"
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def models_at(url, key=KEY):
    llm = LlmSettings(preset="llama-server", base_url=f"{url}/v1", model="default", api_key=key)
    return open_models(JevSettings(preset="llama-server", base_url=url, api_key=key), llm, {})


async def try_roles(url):
    asked = question()
    async with models_at(url) as models:
        jev, llm = await models.doctor()
        assert llm.ok and not jev.ok and "does not serve this kind of request" in jev.detail, (jev, llm)
        print(f"doctor: {llm.detail}; {jev.detail}")

        decision = await models.deciders("llm").decider.decide(asked)
        assert decision.option in asked.by_key and decision.among and 0 < sum(decision.probabilities.values()) <= 1.01
        print(f"decider: {decision.probabilities} from logprobs, in {decision.usage.tokens} tokens")

        beside_jev = models.deciders("jev")
        second = await beside_jev.referee.pick(asked, Decision("wait", "jev", 0.1, {"wait": 0.5, "tap_help": 0.5}))
        assert second.option in asked.by_key
        print(f"referee: {second.option}")

        form = question("say that the parcel is late", [text_field("Subject")])
        written = await beside_jev.writer.write(form, form.screen.controls)
        assert written.usage.tokens and not any("textfield" in each for each in written.texts.values())
        print(f"writer: {written.texts}")

        crowded = question(controls=[button(f"Open the order {number} of the month of May") for number in range(120)])
        with pytest.raises(RunEnded) as too_long:
            await models.deciders("llm").decider.decide(crowded)
        assert too_long.value.reason == "model_input_too_long", too_long.value.advice
        print(f"too long: {too_long.value.advice}")

    async with models_at(url, "another-key") as models:
        with pytest.raises(RunEnded) as refused:
            await models.deciders("llm").decider.decide(asked)
        assert refused.value.reason == "model_key_refused", refused.value.advice
        print(f"wrong key: {refused.value.advice}")


if __name__ == "__main__":
    install()
    with open_server() as address:
        anyio.run(try_roles, address)
