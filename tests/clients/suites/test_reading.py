import json
from pathlib import Path

import jsonschema
import pytest
import yaml

from jevd.clients.suites import SuiteError, load_suite
from jevd.clients.suites.preparing import Options
from jevd.clients.suites.running import Batch
from jevd.clients.suites.schema import suite_schema
from jevd.clients.suites.selection import Filter, load_suites, select, shard_of

DOCS = Path(__file__).parents[3] / "docs"
SUITE = """\
target: http://localhost:3000/shop/
secrets: {password: {env: PASSWORD}}
tags: smoke
before_each:
  - do: sign in with {password}
tests:
  - name: 退貨 مرحبا
    values: {answer: no, code: 007, version: 1.10, day: 2031-03-04, time: 12:30, nothing: null}
    goals:
      - do: type {code}
        expect:
          - text: 007
          - {http: /api/tickets, path: "length([?order=='{code}'])", changes_by: 1}
          - {script: x, equals: [no, 007, 1.10, 2031-03-04, 5198, 1.5, true, null, "5"]}
"""


@pytest.fixture
def write(tmp_path):
    def write(text, name="a.jevd.yaml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


def request_for(path, **options):
    return Batch(load_suite(path).tests, Options(**options), {"PASSWORD": "pw"}).tests[0].request(None, {})


@pytest.mark.parametrize("saved", [SUITE, "\ufeff" + SUITE.replace("\n", "\r\n"), f"---\n{SUITE.rstrip()}"])
def test_scalars_are_read_exactly_as_written(write, saved):
    request = request_for(write(saved))
    assert request.name == "退貨 مرحبا"
    assert list(request.values.values()) == ["no", "007", "1.10", "2031-03-04", "12:30", "null"]
    text, http, script = request.goals[1].expect
    assert (text.text, http.http, http.changes_by) == ("007", "http://localhost:3000/api/tickets", 1)
    assert script.equals == ["no", "007", "1.10", "2031-03-04", 5198, 1.5, True, None, "5"]
    assert (request.secrets, request.keep, request.restart) == ({"password": "pw"}, False, False)


@pytest.mark.parametrize(
    ("old", "new", "line", "fix"),
    [
        ("before_each", "before_eahc", 4, "Did you mean `before_each`"),
        ("    goals", "    steps", 9, "Did you mean `goals`"),
        ("- text: 007", "- txet: 007", 12, "Did you mean `text`"),
        ("- text: 007", "- {text: a, url: b}", 12, "exactly one of"),
        ("- text: 007", "- text: {code}", 12, '"{code}"'),
        ("- text: 007", "- text: {code} saved", 12, "quotes"),
        ("- text: 007", "- {text: Hello, world}", 12, "comma"),
        ("- text: 007", "- text: !important", 12, "quotes"),
        ("- text: 007", "- text: *new*", 12, "quotes"),
        ("- text: 007", '- text: "open', 12, "quote"),
        ("- text: 007", '- text: "C:\\Users"', 12, "single quotes"),
        ("- text: 007", "- text: a\x07", 12, "control character"),
        ("- text: 007", "- {state: ext.x, equals: 1}", 12, "cannot read this kind"),
        ("type {code}", "open order #5198", 10, "reads only `open order`"),
        ("type {code}", "type Note: hello", 10, "colon"),
        ("type {code}", "type {cdoe}", 10, "Did you mean `{code}`"),
        ("type {code}", "", 10, "is empty"),
        ("  - do: sign", "\t- do: sign", 5, "not tabs"),
        ("target: http", "target:\xa0http", 1, "no-break space"),
        ("    goals:\n", "    goals:\xa0\n", 9, "no-break space"),
        ("target:", "```yaml\ntarget:", 1, "Markdown fence"),
        ("  - do: sign in", "  - sign in", 5, "`do: ...`"),
        ("code: 007", "code: 007, code: 8", 8, "given twice"),
        ("version: 1.10", "version: 1,10", 8, "comma"),
        ("length([?", "length([?(", 13, "JMESPath"),
        (", changes_by: 1", "", 13, "`equals` or `changes_by`"),
        ("tags: smoke", "timeout: 30s", 3, "no unit"),
        ("tags: smoke", "floors: {submit: 70}", 3, "at most 1"),
        ("tags: smoke", "decider: gpt", 3, "one of: auto, jev, llm, local"),
        ("tags: smoke", "files: {receipt: gone.pdf}", 3, "no file"),
        ("tags: smoke", "<<<<<<< HEAD", 3, "merge conflict"),
        ("tags: smoke", "---", 3, "one suite"),
        ("{env: PASSWORD}", "hunter2", 2, "{env: MY_VARIABLE}"),
        ("env: PASSWORD", "env: UNSET", 2, "UNSET, which is unset"),
        ("target: http://localhost:3000/shop/", "name: x", 1, "no `target`"),
        ("tests:\n", "tests:\n  - {name: 退貨 مرحبا, goals: [{do: x}]}\n", 8, "line 7 has this name"),
    ],
)
def test_a_mistake_names_its_file_line_and_fix(write, old, new, line, fix):
    with pytest.raises(SuiteError) as raised:
        request_for(write(SUITE.replace(old, new, 1)))
    assert f"a.jevd.yaml:{line}: " in str(raised.value)
    assert fix in str(raised.value)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("written", ["false", "False", "NO", "off", "null", "0", "true", "not yet"])
def test_a_skip_that_says_no_skips_nothing(write, written):
    (test,) = load_suite(write(f"{SUITE}    skip: {written}\n")).tests
    assert test.skip == (written if written in ("true", "not yet") else None)


def test_all_mistakes_are_reported_at_once(write):
    with pytest.raises(SuiteError) as raised:
        load_suite(write(SUITE.replace("tags", "tgas").replace("- text", "- txet")))
    assert [each.line for each in raised.value.mistakes] == [3, 12]


def _alias_bomb():
    levels = [f"x-{n}: &a{n} [{', '.join([f'*a{n - 1}' if n else '1'] * 9)}]" for n in range(12)]
    return "\n".join(levels) + "\n" + SUITE.replace("equals: [no", "equals: [*a11")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "is empty"),
        (SUITE.encode("utf-16"), "UTF-8"),
        ("a: " + "[" * 200_000, "levels deep"),
        ("#" * 6_000_000, "5 MB"),
        (_alias_bomb(), "aliases"),
        ("x-a: &a {<<: *a}\nvalues: *a\n", "aliases"),
    ],
    ids=lambda each: each[:8] if isinstance(each, str) else "bytes",
)
def test_a_file_past_the_limits_is_refused(write, content, said):
    with pytest.raises(SuiteError, match=said):
        load_suite(write(content))


def test_anchors_and_a_tests_own_settings(write):
    text = """\
x-quick: &quick {timeout: 5, floors: {tap: 0.5}}
target: flutter:app/vm.txt
floors: {tap: 0.1, submit: 0.9}
risk: {never: [Delete]}
values: {email: "a+{unique}@example.com"}
tests:
  - {<<: *quick, name: one, risk: {never: [Pay]}, files: [a.jevd.yaml], goals: [{do: x}]}
"""
    path = write(text)
    request = request_for(path)
    assert (request.budget.seconds, request.floors.tap, request.floors.submit) == (5, 0.5, 0.9)
    assert (request.risk.never, request.restart) == (("Delete", "Pay"), True)
    assert request.target == f"flutter:{path.parent / 'app/vm.txt'}"
    assert request.values["email"] == f"a+{request.values['unique']}@example.com" != request_for(path).values["email"]
    assert request.files["a.jevd.yaml"].content == text.encode()
    assert not request_for(write(text + "restart: no\n")).restart


def test_a_target_override_moves_what_is_on_the_suites_origin(write):
    checks = "[{http: 'http://localhost:3000/api', equals: 1}, {http: 'http://localhost:30001/api', equals: 1}]"
    goals = f"[{{do: x}}, {{target: /admin/, expect: {checks}}}]"
    path = write(f"target: http://localhost:3000\ntests: [{{name: a, goals: {goals}}}]")
    request = request_for(path, target="https://staging.test/app")
    assert (request.target, request.goals[1].target) == ("https://staging.test/app", "https://staging.test/admin/")
    assert [each.http for each in request.goals[1].expect] == ["https://staging.test/api", "http://localhost:30001/api"]


@pytest.mark.parametrize(
    ("written", "moved"),
    [
        ("http://SHOP.test:80/api?", "https://staging.test/api?"),
        ("http://ada:pw@shop.test/api", "https://ada:pw@staging.test/api"),
        ("http://shop.test:{port}/api", "http://shop.test:{port}/api"),
    ],
)
def test_an_override_knows_the_suites_origin_in_any_spelling(write, written, moved):
    test = {"name": "a", "values": {"port": "81"}, "goals": [{"expect": [{"http": written, "equals": 1}]}]}
    path = write(yaml.safe_dump({"target": "http://shop.test", "tests": [test]}))
    assert request_for(path, target="https://staging.test").goals[0].expect[0].http == moved


def test_filters_and_shards(write, tmp_path):
    tests = [{"name": f"test {n}", "tags": ["odd"] * (n % 2), "goals": [{"do": "x"}]} for n in range(11)]
    path = write(yaml.safe_dump({"tests": tests}), "sub/a.jevd.yml")
    write("broken", "node_modules/b.jevd.yaml")
    suites, mistakes = load_suites([tmp_path, path])
    assert (len(suites), mistakes) == (1, [])

    def names(**wanted):
        return [each.name[5:] for each in select(suites, Filter(**wanted))]

    assert names(names=["TEST 1"]) == ["1", "10"]
    assert names(exact_names=["test 1"]) == names(names=["1"], tags=["odd"]) == ["1"]
    assert names(names=["t*1"], without_tags=["odd"]) == ["10"]
    with pytest.raises(SuiteError, match="The tags are: odd"):
        names(tags=["od"])
    shards = [shard_of(range(11), number, 4) for number in (1, 2, 3, 4)]
    assert sorted(each for shard in shards for each in shard) == list(range(11))


def test_the_published_schema_is_current_and_agrees_with_the_reader():
    schema = json.loads((DOCS / "suite.schema.json").read_text())
    assert schema == suite_schema(), "run: python -m jevd.clients.suites.schema > docs/suite.schema.json"
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    sound = SUITE.replace("2031-03-04", "x").replace(", nothing: null", "")
    assert list(validator.iter_errors(yaml.safe_load(sound))) == []
    assert not validator.is_valid(yaml.safe_load(sound.replace("- text", "- txet")))
