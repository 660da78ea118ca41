"""A language is a folder of data. This one is the example in docs/extending.md."""

import re
import shutil
from pathlib import Path

import pytest

from jevd.daemon.language import commands as to
from jevd.daemon.language import lexicon
from jevd.daemon.language.languages import languages
from jevd.daemon.language.parse import parse

PAGE = Path(__file__).parents[3] / "docs" / "extending.md"


@pytest.fixture
def german(tmp_path, monkeypatch):
    data = shutil.copytree(str(lexicon.DATA), tmp_path / "data")
    for name, text in re.findall(r"```yaml\n# (de/\S+)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL):
        (data / name).parent.mkdir(exist_ok=True)
        (data / name).write_text(text, encoding="utf-8")
    monkeypatch.setattr(lexicon, "DATA", data)
    languages.cache_clear()
    yield
    languages.cache_clear()


def test_its_sentences_are_read(german):
    fill, press, check = parse('Gib Ada in Name ein und klicke auf Speichern. Ich sehe "Fertig"').clauses
    assert (fill.command.field.written, fill.command.text.template) == ("Name", "Ada")
    assert press.readings[-1].target.written == "Speichern"
    assert check.command.check.text == "Fertig"


def test_english_is_read_as_before(german):
    assert isinstance(parse("type Ada into Name").clauses[0].command, to.Fill)
