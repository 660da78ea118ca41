import re

import pytest

from jevd.clients.shop import open_shop
from jevd.clients.shop.churn import CHOICES, LABELS, Churn
from jevd.clients.shop.store import REASONS, TOPICS


def words(text):
    return set(re.findall(r"\w+", text.lower()))


def test_no_churn_changes_nothing():
    churn = Churn("none", 3)
    assert all(churn.name(label) == churn.label(label) == label for label in LABELS)
    assert churn.shuffled("rows", range(9)) == list(range(9))


def test_light_churn_renames_about_two_ids_in_five():
    names = [f"control-{number}" for number in range(1000)]
    assert 350 < sum(Churn("light").name(name) != name for name in names) < 450


def test_light_churn_only_adds_words():
    for label in LABELS:
        wordings = {Churn("light", seed).label(label) for seed in range(30)} - {label}
        assert wordings
        assert all(words(label) < words(wording) for wording in wordings)


def test_heavy_churn_keeps_no_word_of_a_label():
    assert [label for label in LABELS if words(label) & words(Churn("heavy").label(label))] == []
    assert set(CHOICES) == {*REASONS, *TOPICS}


def test_the_seed_decides_the_order():
    first, again, other = (Churn("light", seed).shuffled("rows", range(9)) for seed in (1, 1, 2))
    assert first == again != other
    assert sorted(first) == list(range(9))


def test_an_unknown_level_names_the_known_ones():
    with pytest.raises(ValueError, match=r"'medium'.*none, light, heavy"), open_shop(churn="medium"):
        pass
