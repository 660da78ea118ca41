import pytest

from jevd.daemon.core.comparing import compares, url_compares
from jevd.daemon.core.inputs import Inputs


@pytest.mark.parametrize(
    ("shown", "wanted", "holds"),
    [("余额-¥100.00", "¥100.00", False), ("-$5", "5", False), ("$3-$5", "$5", True), ("Mug - $5", "$5", True)],
)
def test_an_amount_is_not_found_in_its_negative(shown, wanted, holds):
    assert compares(shown, wanted, "contains", Inputs()) is holds


@pytest.mark.parametrize(
    ("rest", "holds"), [("/plans#after=/teams/acme", False), ("/teams/acme-old", False), ("/#/teams/acme/1", True)]
)
def test_a_path_is_the_pages_own_and_whole(rest, holds):
    assert url_compares(f"http://127.0.0.1{rest}", "/teams/acme", "contains", Inputs()) is holds
