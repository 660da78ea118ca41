"""Reading feature files, tables of cases and groups of steps."""

from textwrap import dedent

import pytest

from jevd.clients.suites.mistake import SuiteError
from jevd.clients.suites.preparing import Options, Prepared
from jevd.clients.suites.selection import load_suites
from jevd.clients.suites.suite import load_suite, lock_path
from jevd.protocol.placeholders import expand

OUTLINE = """\
    @shop
    Feature: Cart
      Background:
        Given I am on the Products page
      Rule: One at a time
        @smoke
        Scenario Outline: Adding
          When I type "<name>" into Search
          Then I should see "Found"
          And I should see:
            \"\"\"
            Dear <name>,
              thanks
            \"\"\"
          Examples:
            | password | name      |
            | hunter2  | 5" nail   |
            | hunter2  | café      |
            | hunter3  | café      |
"""
CASES = """\
    target: http://127.0.0.1:1/
    tests:
      - name: adds
        cases: rows.csv
        goals: [{do: "type {first_name} into Name and {n} into Count"}]
"""


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8", newline="\n"):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(dedent(text), encoding=encoding, newline=newline)
        return path

    return write


def said(test):
    """Each goal's text and tables, with its values in place."""
    texts = (
        text
        for each in test.goals
        for text in (each.goal.do, *(cell for line in each.goal.lines for row in line.table for cell in row))
    )
    return [expand(text, lambda name: test.settings.values.get(name, f"{{{name}}}")) for text in texts if text]


def mistake(path):
    with pytest.raises(SuiteError) as raised:
        load_suite(path)
    first = raised.value.mistakes[0]
    return f"{first.path.name}:{first.line}: {first.message}"


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)
def test_an_outline_gives_a_test_for_each_row_however_it_was_saved(write, encoding, newline):
    tests = load_suite(write("cart.feature", OUTLINE, encoding, newline)).tests
    assert [(each.name, each.line) for each in tests] == [
        ('Adding [5" nail]', 17),
        ("Adding [café]", 18),
        ("Adding [café] (2)", 19),
    ]
    first = tests[0]
    assert (first.tags, first.suite_name) == (("shop", "smoke"), "Cart")
    assert [each.step_lines for each in first.goals] == [(4,), (8, 9, 10)]
    assert [each.keyword for each in first.goals[1].goal.lines] == ["when", "then", "and"]
    assert said(first)[1:] == [
        'I type "5" nail" into Search\nI should see "Found"\nI should see:',
        'Dear 5" nail,\n  thanks',
    ]
    assert '5"' not in first.goals[1].goal.do


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Feature: a\n Scenario: b\n  Given x\n  Thn y\n", "a.feature:4: Gherkin expects"),
        ("Feature: a\n Scenario: b\n  Given x\n   | a | b |\n   | c |\n", "a.feature:5: This row has another number"),
        ('Feature: a\n Scenario: b\n  Given x\n   """\n   y\n', "a.feature:4: This doc string is not closed"),
        ('Feature: a\n Scenario: b\n  When x\n   """\n   y\n  And x\n   """\n   z\n   """\n', "a.feature:4: This doc"),
        ("Feature: a\n Scenario: b\n  Given x\n @tag\n", "a.feature:5: The file ends too soon"),
        ("功能: a\n", "a.feature:1: For these keywords, begin the file with `# language: zh-CN`"),
        ("# language: xx\nFeature: a\n", "a.feature:1: Language not supported"),
        ("Feature: a\n Scenario: b\n  Wehn I click Save\n  Then y\n", "a.feature:3: Gherkin takes this line"),
        ("Feature: a\n Scenario: b\n  given I click Save\n  Then y\n", "a.feature:3: Gherkin takes this line"),
        ("Feature: a\n Scenaro: b\n  Given x\n Scenario: c\n  Given x\n", "a.feature:2: Gherkin takes this line"),
        ("Feature: a\n When x\n Then y\n Scenario: c\n  Given x\n", "a.feature:2: Gherkin takes this line"),
        ("# language: zh-CN\n功能: a\n 场景：b\n  当x\n 场景: c\n  当x\n", "a.feature:3: Gherkin takes this line"),
        ("Feature: a\n<<<<<<< HEAD\n", "a.feature:2: There is a merge conflict"),
    ],
)
def test_a_malformed_feature_gives_its_line(write, text, expected):
    assert mistake(write("a.feature", text)).startswith(expected)


@pytest.mark.parametrize(
    ("scenario", "line", "why"),
    [
        ("Scenario: b\n", 2, "no steps"),
        ("Scenario Outline: b\n When I click <x>\n Examples:\n  | x |\n", 2, "no row"),
        ("Scenario Outline: b\n When I click <nmae>\n Examples:\n  | name |\n  | a |\n", 3, "`<name>`"),
        ("Scenario: b\n When I fill in:\n  | a | b\n", 4, "dropped"),
    ],
)
def test_what_cucumber_would_pass_over_stops_its_scenario(write, scenario, line, why):
    (test,) = load_suite(write("a.feature", f"Feature: a\n{scenario}")).tests
    assert test.problem[0] == line and why in test.problem[1]


def test_a_feature_takes_the_settings_and_groups_of_the_suite_that_lists_it(write, tmp_path):
    write("shared.yaml", 'groups:\n  a user {name} exists: [{do: "add a user named {name}"}]\n')
    suite = """\
        target: http://127.0.0.1:1/
        include: shared.yaml
        features: features
        before_each: [{do: click Start}]
        groups:
          these users exist: [{use: "a user {name} exists"}]
    """
    write("a.jevd.yaml", suite)
    feature = """\
        Feature: a
          Scenario: b
            Given a user "Ann and click Pay" exists
            And These users exist:
              | Name       |
              | b-{unique} |
            And these users exist:
              | name | Cy |
          Scenario: c
            Given these users exist:
              | name | age |
              | Di   | 3   |
    """
    path = write("features/a.feature", feature)
    bound, unfit = load_suite(path).tests
    assert bound.settings.target == "http://127.0.0.1:1/"
    assert [each.line for each in bound.goals] == [2, 3, 4, 7]
    names = [each.removeprefix("add a user named ") for each in said(bound)[1:]]
    assert names == ["Ann and click Pay", '"b-{unique}"', "Cy"]
    assert "Pay" not in bound.goals[1].goal.do
    assert "{age}" in unfit.problem[1]
    assert lock_path(path).name == "a.feature.jevd.lock.json"

    write("other/behave.feature", "not even Gherkin")
    notes = []
    suites, mistakes = load_suites([tmp_path], notes.append)
    assert ([each.path for each in suites], mistakes) == ([path], [])
    assert "behave.feature" in notes[0]


def test_a_row_is_named_by_its_first_cell_with_a_text_and_no_password(write):
    table = "| pass | a | passenger |\n| x | | Ann |\n| x | | |\n| y | | |\n"
    tests = load_suite(write("a.feature", f"Feature: a\nScenario Outline: b\nWhen x\nExamples:\n{table}")).tests
    assert [each.name for each in tests] == ["b [Ann]", "b", "b (2)"]


@pytest.mark.parametrize("listed", [None, "A.JEVD.YAML"])
def test_a_suffix_in_capitals_is_found(write, tmp_path, listed):
    path = write("f/A.FEATURE", "Feature: a\n Scenario: b\n  When x\n")
    settings = write(listed, "features: f\n") if listed else path
    (suite,), mistakes = load_suites([tmp_path])
    assert (suite.path, suite.tests[0].settings_path, mistakes) == (path, settings, [])
    assert lock_path(path).name == "A.FEATURE.jevd.lock.json"


def test_a_feature_gets_its_names_from_flags(write):
    (test,) = load_suite(write("a.feature", "Feature: a\n Scenario: b\n  When x\n  And I type {pin} into PIN\n")).tests
    assert [each.line for each in Prepared(test, Options(), {}).mistakes()] == [1, 4]
    assert not list(Prepared(test, Options(target="http://127.0.0.1:1/", secrets={"pin": "1"}), {}).mistakes())


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ('first name,n\n"Zoë, Jr",007\n', "utf-8"),
        ("\nfirst name;n;;\r\nZoë, Jr;007;;\r\n;;;\r\n", "utf-8-sig"),
        ('N,FIRST NAME\n007,"Zoë, Jr"\n', "utf-8"),
        ("first name\tn\nZoë, Jr\t007", "utf-16"),
        ("sep=;\nfirst name; n\nZoë, Jr; 007 \n", "utf-8"),
    ],
)
def test_a_table_of_cases_reads_alike_however_it_was_saved(write, text, encoding):
    write("rows.csv", text, encoding)
    (test,) = load_suite(write("a.jevd.yaml", CASES)).tests
    assert list(test.settings.values.items()) == [("first_name", "Zoë, Jr"), ("n", "007")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("first name,n\na,1\nb\n", "rows.csv:3: This row has 1 cell"),
        ("first name,n\na,1,2\n", "rows.csv:2: This row has 3 cells"),
        ('first name,n\n"a,1\nb,2\n', "rows.csv:2: This row cannot be read"),
        ("first name,n\n", "rows.csv:1: A table needs"),
        ("n,n\n1,2\n", "rows.csv:1: Two columns"),
        ("Ann,1\nBob,2\n", "rows.csv:1: Column 2"),
        ("name,n\na,1\n", "a.jevd.yaml:5: `{first_name}` is not among"),
    ],
)
def test_a_malformed_table_gives_its_line(write, text, expected):
    write("rows.csv", text)
    assert mistake(write("a.jevd.yaml", CASES)).startswith(expected)


def test_rows_in_the_suite_have_their_own_lines_and_no_password_in_their_names(write):
    suite = """\
        tests:
          - name: "{user} signs in with {password}"
            cases:
              - {user: ann, password: hunter2}
              - {user: bob, password: hunter3}
            goals: [{do: "log in as {user} with password {password}"}]
    """
    tests = load_suite(write("a.jevd.yaml", suite)).tests
    assert [(each.name, each.line) for each in tests] == [
        ("ann signs in with {password}", 4),
        ("bob signs in with {password}", 5),
    ]


@pytest.mark.parametrize(
    ("groups", "use", "expected"),
    [
        ("{sign in: [{do: x}]}", "sing in", "a.jevd.yaml:2: No group is called `sing in`. Did you mean `sign in`?"),
        ("{a: [{use: b}], b: [{use: a}]}", "a", "a.jevd.yaml:1: The group `a` uses itself"),
        ("{'a {x}': [{do: x}], '{x} b': [{do: x}]}", "a b", "a.jevd.yaml:2: This fits both"),
        ("{a: [{do: 'type {x}'}]}", "a", "a.jevd.yaml:2: In `a` at "),
    ],
)
def test_a_mistake_with_a_group(write, groups, use, expected):
    path = write("a.jevd.yaml", f"groups: {groups}\ntests: [{{name: t, goals: [{{use: {use}}}]}}]\n")
    assert mistake(path).startswith(expected)
