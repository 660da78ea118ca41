"""No test is left out in silence, no old report outlives a command, and no text becomes a runner's command."""

import msgspec
import pytest

from jevd.clients.reports.results import Header
from jevd.clients.suites.mistake import SuiteError
from jevd.clients.suites.selection import Filter, digest, load_suites, select
from tests.fixtures.daemon import clean_environment, run_jevd
from tests.fixtures.static import serve_html
from tests.fixtures.suites import write_suite
from tests.fixtures.systems import link_or_skip

GREEN = '<testsuites tests="1" failures="0" errors="0"/>'


def suite(path, text="Saved", **fields):
    test = {"name": path.name.partition(".")[0], "goals": [{"do": "click Save", "expect": [{"text": text}]}], **fields}
    return write_suite(path, target="http://127.0.0.1:1234/", tests=[test])


def names(*paths, **wanted):
    suites, mistakes = load_suites(paths)
    if mistakes:
        raise SuiteError(*mistakes)
    return [test.name for test in select(suites, Filter(**wanted))]


@pytest.fixture
def project(tmp_path):
    suite(tmp_path / "e2e/cart.jevd.yaml", tags=["smoke"])
    suite(tmp_path / "more/invoice.jevd.yaml", tags=["billing"])
    return tmp_path


@pytest.mark.parametrize(
    ("wanted", "said"),
    [
        ({"tags": ["smoke", "biling"]}, "biling"),
        ({"names": ["cart", "invioce"]}, "invioce"),
        ({"exact_names": ["cart", "invoic"]}, "Did you mean `invoice`"),
        ({"without_tags": ["Billing"]}, "Did you mean `billing`"),
    ],
)
def test_each_part_of_a_filter_must_find_a_test(project, wanted, said):
    with pytest.raises(SuiteError, match=said):
        names(project, **wanted)


def test_a_tag_to_skip_may_be_on_no_test(project):
    assert names(project, without_tags=["wip"]) == ["cart", "invoice"]


def test_each_named_folder_must_hold_a_suite(project):
    (project / "old").mkdir()
    with pytest.raises(SuiteError, match=r"no suite in .*old"):
        names(project / "e2e", project / "old")


def test_links_are_followed_once_and_a_broken_one_is_named(project):
    for name, leads_to in (("linked", "../more"), ("again", "../more"), ("here", "."), ("up", "..")):
        link_or_skip(project / "e2e" / name, leads_to)
    assert sorted(names(project / "e2e")) == sorted(names(project)) == ["cart", "invoice"]
    (project / "e2e/shared").symlink_to("../not-checked-out")
    with pytest.raises(SuiteError, match=r"shared.*leads nowhere"):
        names(project / "e2e")


def test_shards_know_an_edit_from_a_comment(project):
    def digest_now():
        return digest(select(load_suites([project])[0], Filter()))

    before, file = digest_now(), project / "e2e/cart.jevd.yaml"
    file.write_text("# a comment\n" + file.read_text())
    assert digest_now() == before
    edited = set()
    for edit in ({"text": "Stored"}, {"skip": "later"}, {"values": {"a": "b"}}, {"risk": {"never": ["Pay"]}}):
        suite(file, tags=["smoke"], **edit)
        edited.add(digest_now())
    assert len(edited - {before}) == 4


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["run", "skipped"], "Every selected test is skipped"),
        (["run", "e2e", "empty.jevd.yaml"], "has no tests"),
        (["run", "--tag", "biling"], "biling"),
        (["run", "--jbos", "2"], "No such option"),
        (["run", "--shard", "3/2"], "I/N"),
        (["merge", "shards"], "does not exist"),
        (["merge", "e2e"], "no results.jsonl"),
    ],
)
def test_a_refused_command_leaves_no_old_report(project, arguments, said):
    suite(project / "skipped/later.jevd.yaml", skip="not yet")
    write_suite(project / "empty.jevd.yaml", tests=[])
    (project / "out").mkdir()
    for name in ("junit.xml", "index.html", "results.jsonl"):
        (project / "out" / name).write_text(GREEN)
    environment = clean_environment(JEVD_HOME=project / "home")
    done = run_jevd(*arguments, "--junit=out/junit.xml", "--report", "out", environment=environment, cwd=project)
    assert done.returncode == 2 and said in done.stderr, done.stderr
    assert not any(each.read_text() for each in (project / "out").iterdir())


def test_a_refused_merge_discards_its_own_old_results_and_keeps_a_shards(project):
    for folder, shards in (("one", 2), ("all", 1)):
        (project / "shards" / folder).mkdir(parents=True)
        header = Header(jevd="0", started="", replay="auto", selection="a", shards=shards, tests=[])
        (project / "shards" / folder / "results.jsonl").write_bytes(msgspec.json.encode(header) + b"\n")
    for folder, said in (("all", "No results for shard 2/2"), ("one", "would overwrite")):
        done = run_jevd("merge", "shards", "--report", f"shards/{folder}", environment=clean_environment(), cwd=project)
        assert done.returncode == 2 and said in done.stderr
    assert [each.parent.name for each in project.rglob("results.jsonl")] == ["one"]


def test_a_flag_that_lost_its_value_does_not_empty_a_suite(project):
    run_jevd("run", "--junit", "e2e/cart.jevd.yaml", "--jbos", environment=clean_environment(), cwd=project)
    assert names(project / "e2e") == ["cart"]


@pytest.mark.slow
def test_no_command_prints_a_runners_command(daemon):
    page = "<title>##[group]a</title><p role=alert>::error::b</p><button>##[error]c ##vso[task.complete]</button>"
    with serve_html({"index.html": page}) as url:
        done = daemon.cli("do", url, "click ##[error]c", "--expect-text", "Saved")
        commands = (("look", url), ("look", url, "--json"), ("show", done.stdout.split()[1]), ("runs",), ("##[x]",))
        outputs = [done, *(daemon.cli(*each, environment={"PYTHONIOENCODING": "ascii"}) for each in commands)]
    for output in (each.stdout + each.stderr for each in outputs):
        assert "## [" in output or "#\\u0023[" in output, output
        assert "##[" not in output and "##vso[" not in output
        assert not any(line.lstrip().startswith("::") for line in output.splitlines())
