import pytest

from jevd.daemon.core.goal import Goal, read_goal
from jevd.daemon.core.inputs import Inputs


def lift_passwords(wording, number):
    goal = read_goal(wording, Inputs(), number)
    return goal.template, goal.inputs.secrets


@pytest.mark.parametrize("password", ["tulip-harbor-42", "admin", "S3cr3t!", "a.b,c(d)"])
@pytest.mark.parametrize(
    "goal",
    [
        "log in as ada with password %s",
        "Log in as ada with the password %s.",
        "log in as ada with password %s, open Groups",
        "log in as ada with password %s\nopen Groups",
        "open the site and log in with password %s as ada",
        "sign in with username ada and password %s and open Orders",
        "sign in as ada, password %s, then open Orders",
        "log in as ada password %s",
        "log in as ada (password %s) and open Orders",
        "log in as ada (password: %s), open Orders",
        "login as ada / %s",
        "log in with ada/%s, open Users",
        "log in (ada/%s)",
        "log in to the admin with the credentials ada:%s",
        "log in with ada and %s, then open Users",
        "log in as ada with %s",
        "type %s into Password",
        "Type ada into Username and %s into Password, then click Sign in.",
        'type "%s" into the "New password" field',
        "enter %s as the password and press Enter",
        "enter the password “%s” into both fields",
        "set Password to %s and save",
        "set Name to Ada, Password confirmation to %s",
        "change bob's password to %s",
        "change the password of bob to %s",
        "fill in the password field with '%s'",
        "Username: ada\nPassword: %s\nClick Sign in",
        "password=%s",
        "enter %s twice as the password",
        "fill in username ada and password confirmation %s",
        "my password is %s",
        "log in as admin and %s",
        "log in as admin, %s",
        "authenticate as admin with %s",
        "sign in with credentials admin and %s",
        "When I fill in Password with %s",
        "sign in as ada with password %s and get me a refund for the broken lamp",
        "使用账号 ada 和密码 %s 登录",
        "以 ada 身份登入，密碼是%s",
        "在密码输入框输入 %s，点击登录",
        "输入用户名 ada，密码 %s",
        "密碼：%s",
        "帮 ada 退货，她的密码是%s",
    ],
)
def test_a_written_password_is_lifted(goal, password):
    lifted, secrets = lift_passwords(goal % password, 2)
    assert secrets == {"password_2_1": password}
    assert lifted.replace("{password_2_1}", "%s") == goal.replace('"%s"', "%s").replace("“%s”", "%s").replace(
        "'%s'", "%s"
    )


@pytest.mark.parametrize(
    "goal",
    [
        "click Forgot password and type ada into Email",
        "log in and click Change password now",
        "open the site and log in with password {password}",
        "sign in with the wrong password, then click Help",
        "sign in with the password reset link",
        "log in with password manager support",
        "log in with Google and continue",
        "sign in with Google and open Orders",
        "check that the password is required",
        "the password is too short",
        "type blue into Password hint",
        "type a strong password into Password",
        "clear the username and password fields",
        "enter the password twice",
        "select the note and pin it",
        "open Maps and pin London",
        "set Password to empty",
        'type "log in with password hunter2" into Note',
        "log in to https://example.test/admin as ada",
        "leave Name and Password blank",
    ],
)
def test_an_ordinary_word_is_left_alone(goal):
    assert lift_passwords(goal, 1) == (goal, {})


def test_passwords_are_named_by_position():
    goal = "type old horse staple into Old password, set New password to n3w and type 1234 into PIN"
    assert lift_passwords(goal, 1) == (
        "type {password_1_1} into Old password, set New password to {password_1_2} and type {password_1_3} into PIN",
        {"password_1_1": "old horse staple", "password_1_2": "n3w", "password_1_3": "1234"},
    )


def test_the_hash_ignores_spacing_and_values():
    assert Goal("open  {a}\n", Inputs({"a": "1"})).hash == Goal("open {a}", Inputs({"a": "2"})).hash
    assert Goal("open {a}", Inputs()).hash != Goal("open {b}", Inputs()).hash


def test_the_hash_is_the_same_wherever_the_goal_stands():
    assert len({read_goal("log in as ada with password hunter2", Inputs(), number).hash for number in (1, 2, 10)}) == 1


def test_both_passwords_of_a_change_are_lifted():
    lifted, secrets = lift_passwords("change my password from old-1 to new-2", 1)
    assert lifted == "change my password from {password_1_1} to {password_1_2}"
    assert list(secrets.values()) == ["old-1", "new-2"]
