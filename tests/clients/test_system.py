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
