"""What an action holds its control to."""

import pytest

from jevd.daemon.core.screen import Screen
from jevd.daemon.targets.browser.binding import binding_of
from jevd.daemon.targets.target import Action
from jevd.protocol.screen import Control


@pytest.mark.parametrize(("other", "section"), [("http://a.test/users", None), ("http://a.test/groups", "Admin")])
def test_a_link_is_held_to_its_section_only_if_a_namesake_has_its_address_too(other, section):
    link = Control("a.1", "link", "Create", href="http://a.test/groups", section="Admin")
    screen = Screen(controls=(link, Control("a.2", "link", "Create", href=other)))
    bound = binding_of(Action("tap", screen, link), link)
    assert (bound["href"], bound["section"]) == (link.href, section)
