import shutil
import subprocess
import sys

import pytest

from jevd.clients.shells import command_line

FOR_BOTH = [
    "--test",
    "e2e/a.jevd.yaml",
    "Ada's cart",
    "it’s 退貨",
    "@all",
    "a,b",
    "1.10",
    "a; b & (c) #d",
    'say "$HOME" `id`!',
]
FOR_ONE = ["Ada's $(id)", "it’s “$5”"]


def test_sh_reads_each_word_back():
    if not shutil.which("sh"):
        pytest.skip("needs sh")
    words = [*FOR_BOTH, *(FOR_ONE if sys.platform != "win32" else ())]
    said = subprocess.check_output(["sh", "-c", f"printf '%s\\n' {command_line(words)}"], encoding="utf-8")
    assert said.splitlines() == words


def test_the_spellings_that_powershell_reads_back(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line([*FOR_BOTH, *FOR_ONE]) == (
        """--test e2e/a.jevd.yaml "Ada's cart" "it’s 退貨" "@all" "a,b" "1.10" "a; b & (c) #d" 'say "$HOME" `id`!' """
        """'Ada''s $(id)' 'it’’s “$5”'"""
    )
