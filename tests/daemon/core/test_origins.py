import pytest

from jevd.protocol.origins import origin_of


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("HTTP://Example.com/a?b", "http://example.com:80"),
        ("https://me:pw@example.com:443", "https://example.com:443"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("mailto:a@example.com", None),
        ("http://example.com:port", None),
    ],
)
def test_origins_have_one_spelling(url, origin):
    assert origin_of(url) == origin
