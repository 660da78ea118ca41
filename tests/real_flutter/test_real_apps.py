"""Goals on small apps that mix many widgets, as real ones do."""

import pytest

from tests.real_flutter.running import Case

CASES = [
    Case("shop", "tap Add to cart in the row with Wool rug", ["Wool rug 1"]),
    Case("shop", "tap Add to cart under Stool", ["Stool 1"]),
    Case("shop", "tap the favorite icon in the row with Oak shelf", ["like Oak shelf true"]),
    Case("shop", "tap Search, tap Notifications and tap More", ["search", "bell", "more"]),
    Case("shop", "open the Bag tab", [], [{"title": "Your bag"}, {"rows": "*", "count": 2}]),
    Case("shop_bag", "tap + in the row with Vase", ["Vase 1"], [{"label": "Total", "value": "$54"}]),
    Case("shop_bag", "tap minus in the row with Vase", ["Vase -1"], [{"text": "$30"}]),
    Case("shop_bag", "remove Vase", ["dropped Vase 2"], [{"no_text": "Vase"}]),
    Case("settings", "turn on Mentions under Push", ["Push Mentions true"]),
    Case("settings", "turn on Comments in the Email section", ["Email Comments true"]),
    Case("settings", "turn on Comments", [], ends="stopped"),
    Case("settings", "choose Dark for Theme", ["theme Dark"]),
    Case("settings", "tap align right", ["align 1"]),
    Case("settings", "set Text size to 20", ["size 20"]),
    Case("settings", "turn on Data saver", ["saver true"]),
    Case("settings", "tap Show menu in the row with Language and tap Deutsch", ["language Deutsch"]),
    Case("settings", "choose Asia for Region", ["region Asia"]),
    Case("settings", "expand Advanced and turn on Send reports", ["Advanced Send reports true"]),
    *(
        case
        for screen in ("staff", "staff_selectable")
        for case in (
            Case(screen, "edit Bob", ["edit Bob"]),
            Case(screen, "tap Age", ["sort 2"], [{"column": "Age", "sorted": "ascending"}]),
            Case(screen, "tap Ops team", ["team Ops"], [{"rows": "*", "count": 2}]),
            Case(screen, "verify that the Age of Ada is 41", [], ends="passed"),
        )
    ),
    Case("staff", "tap Delete in the row with Senior", ["untag Senior true"], [{"no_text": "Senior"}]),
    Case("staff_selectable", "tick Ada", ["select Ada true"]),
    Case(
        "messages",
        "type Hi into Message and tap Send",
        ["sent Hi"],
        [{"order": ["Yes, at noon", "See you there", "Hi"]}],
    ),
    Case("feed", "tap Reply under Alan Turing", ["reply Alan Turing"]),
    Case("feed", "tap Like in the row with Edsger Dijkstra", ["like Edsger Dijkstra"]),
    Case(
        "feed",
        "tap More in the row with Alan Turing and tap Hide",
        ["hide Alan Turing true"],
        [{"rows": "*", "count": 2}],
    ),
    Case("contacts", "tap Add, tap Missed and tap Bob", ["add", "show Missed", "call Bob"]),
    Case("contacts", "tap Info in the row with Cy", ["info Cy"]),
    Case("contacts", "type Bo into Search", [], [{"rows": "*", "count": 1}, {"no_text": "Ada"}]),
    Case("contacts_card", "type Cork into City in the Work section", ["Work City Cork"]),
    Case("contacts_card", "turn on Share my name and tick Favourite", ["share true", "star true"]),
    Case("survey", 'choose No for "Would you come again?"', ["Would you come again? No"]),
    Case("survey", "choose 2 for Nights", ["Nights 2"]),
    Case("survey", "tap the fourth star", ["stars 4"]),
    Case("survey_about", "type King into Last name and type 80 into Budget", ["Last name King", "budget 80"]),
    Case("survey_about", "choose Kenya for Country", ["country Kenya"]),
    Case("survey_about", "tick I accept the terms and tap the terms link", ["agreed true", "terms"]),
    Case("planner", "open the Later tab", ["rail 1"]),
    Case("planner", "tap Kitchen and tap Settings", ["project 1", "settings"]),
    Case("planner", "tick Call Bob", ["done Call Bob true"]),
    Case("planner", "tap Close in the row with Pay rent", ["drop Pay rent true"], [{"no_text": "Pay rent"}]),
]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_goal_does_what_it_says(case, jevd, app):
    case.play(jevd, app)
