import asyncio

import pytest

from jevd.clients.errors import BadSetup
from jevd.clients.questions import ask_each, decoded, read_lines, read_questions
from jevd.protocol.ask import Answers
from jevd.protocol.errors import ModelFailed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_json_lines_are_read_as_users_save_them(encoding, ending):
    content = ending.join(['{"title": "Café\u2028"}', "  ", ' "text" ', ""]).encode(encoding)
    lines = read_lines(decoded(content, "news"), "news")
    assert [(each.line, each.input, each.error) for each in lines] == [
        (1, {"title": "Café\u2028"}, None),
        (3, "text", None),
    ]


@pytest.mark.parametrize(
    ("content", "words"), [(b'"a"\n"caf\xe9"', r"UTF-8 text \(line 2\)"), (b"\n", "no inputs"), (b"[\n1]", "jq -c")]
)
def test_a_file_that_is_not_json_lines_is_refused_with_the_fix(content, words):
    with pytest.raises(BadSetup, match=words):
        read_lines(decoded(content, "news"), "news")


def test_options_keep_the_names_that_they_were_given(tmp_path):
    file = tmp_path / "questions.yaml"
    file.write_text("a: {type: choice, criteria: {no: Norway, 010: null}}\nb: {type: noul, criteria: {true: It is}}")
    assert [each.criteria for each in read_questions(file).values()] == [
        {"no": "Norway", "010": None},
        {"true": "It is"},
    ]


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("{type: choice, criteria: [one]}", "2 to 255 options"),
        ("{type: score, criteria: {a: b, c: d}}", "a list of 2 to 10 levels"),
        ("{type: noul}", "needs `instructions`"),
        ("{type: boolean}", "Use one of: choice, noul, score"),
        ("{type: noul, instruction: Is it}", "Did you mean `instructions`"),
    ],
)
def test_a_bad_question_is_named_with_its_fault(tmp_path, question, words):
    file = tmp_path / "questions.yaml"
    file.write_text(f"urgent: {question}")
    with pytest.raises(BadSetup, match=f"`urgent`.*{words}"):
        read_questions(file)


class Answering:
    def __init__(self):
        self.asked = []
        self.last_is_in = asyncio.Event()

    async def call(self, method, ask):
        self.asked.append(ask.state)
        if ask.state == "slow":
            await asyncio.Event().wait()
        if ask.state == "bad key":
            raise ModelFailed("Jev refused the key.", {"reason": "model_key_refused"})
        self.last_is_in.set()
        return Answers(answers={}, model="stand-in")


async def test_an_interrupt_keeps_the_answers_that_are_in():
    client, reported = Answering(), []
    asking = asyncio.create_task(ask_each(client, {}, read_lines('"slow"\n"quick"', ""), 2, reported.append))
    await client.last_is_in.wait()
    asking.cancel()
    with pytest.raises(asyncio.CancelledError):
        await asking
    assert [each.input for each in reported] == ["quick"]


async def test_after_a_refused_key_the_other_lines_are_not_asked():
    client, reported = Answering(), []
    await ask_each(client, {}, read_lines('"bad key"\n"next"', ""), 1, reported.append)
    assert (client.asked, reported[1].error) == (["bad key"], "It was not asked. Jev refused the key.")
