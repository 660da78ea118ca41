from jevd.clients.suites.selection import load_suites
from jevd.clients.system import matching


def test_only_stars_are_special_in_a_path(tmp_path):
    names = ("g [1]/a.jevd.yaml", "g [1]/a.jevd.lock.json", "g [1]/x/y/b.jevd.yaml", "g 1/c.jevd.yaml")
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()

    def found(pattern):
        return [each.name for each in matching(tmp_path / pattern)]

    assert found("g [1]/*.jevd.*") == ["a.jevd.yaml"]
    assert found("g [1]/**/*.jevd.yaml") == ["a.jevd.yaml", "b.jevd.yaml"]
    assert found("g [2]/*.yaml") == ["*.yaml"]


def test_a_suite_that_notepad_saved_as_text_is_named(tmp_path):
    (tmp_path / "a.jevd.yaml.txt").touch()
    (tmp_path / "notes.txt").touch()
    notes = []
    load_suites([tmp_path], notes.append)
    assert len(notes) == 1
    assert "a.jevd.yaml.txt. If it is meant to run" in notes[0]
