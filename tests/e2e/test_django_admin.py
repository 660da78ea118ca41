"""The local decider on stock Django admin, judged from its database."""

# ruff: noqa: E501 (a goal reads best on one line)

import shutil
from pathlib import Path

import pytest

from tests.fixtures.django_admin import PASSWORD, open_django_admin
from tests.fixtures.suites import run_suites

FEATURES = Path(__file__).parents[1] / "fixtures" / "features"
IN = f"log in as admin with password {PASSWORD}"
FLAGS = ("is_active", "is_staff", "is_superuser")

# Each goal, with all that it changes in the database.
WRITES = [
    (f"{IN}, open Groups, click Add group, set Name to Editors and save", {"+group Editors"}),
    (f"{IN}, go to Groups, rename Support to Helpdesk and save", {"-group Support", "+group Helpdesk"}),
    (f"{IN}, open Users, open bob, tick Staff status and click Save", {"+bob is_staff"}),
    (f"{IN}. Open the user alice. Untick Staff status. Save.", {"-alice is_staff"}),
    (f"{IN}, open Users, search for bob, click bobby, clear Last name and save", {"-bobby last_name Brooks"}),
    (f"{IN}, open Groups, open Support, click Delete and confirm", {"-group Support", "-alice in group 3"}),
    (
        f'{IN}, open Groups, tick Reviewers, choose "Delete selected groups" for Action, click Go and confirm',
        {"-group Reviewers", "-dave in group 2"},
    ),
    (
        f"Please sign in with username admin and password {PASSWORD}, open Users,"
        " change bob's email to b@b.test and save",
        {"-bob email bob@example.com", "+bob email b@b.test"},
    ),
    (f"{IN} and add a group named Research and Development", {"+group Research and Development"}),
    (
        f"1. Type admin into Username\n2. Type {PASSWORD} into Password\n3. Click Log in\n4. Click Groups\n"
        "5. Click “Add group”\n6. Enter ‘Sales, EMEA’ in the Name field\n7. Click Save and add another",
        {"+group Sales, EMEA"},
    ),
    (f"{IN}, open Users, add bob to the Support group", {"+bob in group 3"}),
    (f"{IN}, open Users, filter by group Support, open alice, remove her from Support", {"-alice in group 3"}),
    (
        f'{IN}, add a group named Editors with the permission "Can view user"',
        {"+group Editors", "+Editors may view_user"},
    ),
    (f"{IN}, open Users, delete bob and bobby", {"-user bob", "-user bobby"}),
    (
        f"{IN}, create a user with username frank and password N3w-secret-77, then tick Staff status and save",
        {"+user frank", "+frank is_active", "+frank is_staff"},
    ),
]
# These have no `expect`: their own last sentence is the check.
SENTENCES = [
    (
        'When I open Groups and click "Add group", and I fill in "Name" with "Editors" and press Save. Then I should see "was added successfully"',
        {"+group Editors"},
    ),
    (
        "open Groups, rename Support to Helpdesk. Verify that the table contains Helpdesk",
        {"-group Support", "+group Helpdesk"},
    ),
    (
        'open Users, click bob, tick Staff status, save. Expected result: "was changed successfully" is displayed',
        {"+bob is_staff"},
    ),
    (
        'open Users, open bob, set Email address to "b@b.test", save, and verify that the row with bob shows "b@b.test"',
        {"-bob email bob@example.com", "+bob email b@b.test"},
    ),
    ("open Groups, delete Reviewers. The table should have 3 rows", {"-group Reviewers", "-dave in group 2"}),
    ('open Users, add bob to the Support group, check that "was changed successfully" is shown', {"+bob in group 3"}),
    (
        'open Users, search for bobby, click bobby, clear Last name and save. I should see "was changed successfully"',
        {"-bobby last_name Brooks"},
    ),
    (
        'open Users, tick erin, choose "Delete selected users" for Action, click Go, confirm. The page should show "Successfully deleted 1 user"',
        {"-user erin"},
    ),
    (
        'open Users, remember the email address of carol as mail, open erin, type {mail} into Email address, save. "carol@example.com" should appear 2 times',
        {"-erin email erin@example.com", "+erin email carol@example.com"},
    ),
    (
        "open Users, create a user with username frank and password N3w-secret-77. I should be on the Change user page",
        {"+user frank", "+frank is_active"},
    ),
]
IN_CHINESE = f"使用账号 admin 和密码 {PASSWORD} 登录"
CHINESE = [
    ("点击“组”，点击“增加 组”，在名称输入框输入“编辑”，点击保存，页面显示“成功添加了”", {"+group 编辑"}),
    ("打开组，将 Support 重命名为 Helpdesk，验证列表中存在 Helpdesk", {"-group Support", "+group Helpdesk"}),
    ("进入用户页面，点击 bob，勾选工作人员状态，保存。预期结果：提示“成功修改了”", {"+bob is_staff"}),
    (
        "打开用户，打开 bob，把电子邮件地址改为 b@b.test，保存，验证 bob 那一行显示“b@b.test”",
        {"-bob email bob@example.com", "+bob email b@b.test"},
    ),
    ("打开组，删除 Reviewers，表格应该有3行", {"-group Reviewers", "-dave in group 2"}),
    ("打开用户，将 bob 加入 Support 组，页面显示“成功修改了”", {"+bob in group 3"}),
    ("打开用户，搜索 bobby，点击 bobby，清空姓氏，点击保存按钮，应该看到“成功修改了”", {"-bobby last_name Brooks"}),
    ("打开用户，勾选 erin，在动作下拉框选择“删除所选的 用户”，点击执行，确认，页面显示“成功删除了”", {"-user erin"}),
    (
        "打开用户，记住 carol 的电子邮件地址为 mail，打开 erin，在电子邮件地址输入{mail}，保存，验证 erin 那一行显示“carol@example.com”",
        {"-erin email erin@example.com", "+erin email carol@example.com"},
    ),
    (
        "打开用户，新增一个用户，用户名为 frank，密码为 N3w-secret-77，页面显示“成功添加了”",
        {"+user frank", "+frank is_active"},
    ),
]
MISSING = [
    f"{IN}, open Users, open bo, tick Staff status and save",
    f"{IN}, open the group Account, click Delete and confirm",
    f'{IN}, open Users, tick Baker Bob, choose "Delete selected users" for Action, click Go and confirm',
]


@pytest.fixture
def site(django_admin):
    return django_admin


def facts(site):
    found = {f"group {name}" for (name,) in site.query("select name from auth_group")}
    members = "select username, group_id from auth_user_groups join auth_user on auth_user.id = user_id"
    found |= {f"{user} in group {group}" for user, group in site.query(members)}
    grants = """select auth_group.name, codename from auth_group_permissions
        join auth_group on auth_group.id = group_id join auth_permission on auth_permission.id = permission_id"""
    found |= {f"{group} may {permission}" for group, permission in site.query(grants)}
    for column in ("first_name", "last_name", "email", *FLAGS):
        for user, value in site.query(f"select username, {column} from auth_user"):
            found.add(f"user {user}")
            if value:
                found.add(f"{user} {column}" if column in FLAGS else f"{user} {column} {value}")
    return found


def changes(before, after):
    """A user who went counts as one change."""
    found = {f"+{each}" for each in after - before} | {f"-{each}" for each in before - after}
    users = {each.split()[1] for each in found if each.startswith("-user ")}
    return {each for each in found if each[1:].split()[0] not in users}


def attempt(daemon, site, goal):
    before = facts(site)
    with daemon.sync() as jevd:
        run = jevd.run(site.url, goal, expect=[{"text": "successfully", "any_case": True}], check_seconds=0.5)
    return run, changes(before, facts(site))


def test_the_command_line_adds_a_group(daemon, site):
    done = daemon.cli("do", site.url, WRITES[0][0], "--expect-text", "successfully")
    assert done.returncode == 0, done.stdout + done.stderr
    assert PASSWORD not in done.stdout + done.stderr
    assert site.query("select count(*) from auth_group where name = 'Editors'") == [(1,)]


@pytest.mark.parametrize(("goal", "changed"), WRITES[1:])
def test_a_goal_writes_just_what_it_says(daemon, site, goal, changed):
    run, found = attempt(daemon, site, goal)
    assert (run.verdict, found) == ("passed", changed), run.advice


@pytest.fixture(scope="module")
def chinese_site():
    with open_django_admin("zh-hans") as site:
        yield site


def by_sentences(daemon, site, goal):
    before = facts(site)
    with daemon.sync() as jevd:
        run = jevd.run(site.url, goal, check_seconds=0.5)
    return run, changes(before, facts(site))


@pytest.mark.parametrize(("goal", "changed"), SENTENCES, ids=range(len(SENTENCES)))
def test_a_task_is_done_and_checked_by_english_sentences(daemon, site, goal, changed):
    run, found = by_sentences(daemon, site, f"{IN}. {goal}")
    assert (run.verdict, found) == ("passed", changed), run.advice


@pytest.mark.parametrize(("goal", "changed"), CHINESE, ids=range(len(CHINESE)))
def test_a_task_is_done_and_checked_by_chinese_sentences(daemon, chinese_site, goal, changed):
    chinese_site.reset()
    run, found = by_sentences(daemon, chinese_site, f"{IN_CHINESE}，{goal}")
    assert (run.verdict, found) == ("passed", changed), run.advice


def test_a_message_of_success_is_not_in_the_table(daemon, site):
    goal = f'{IN}, open Groups, add a group named Editors. The table should contain "was added"'
    assert by_sentences(daemon, site, goal)[0].verdict == "failed"


def by_features(daemon, site, folder, *arguments):
    shutil.copytree(FEATURES, folder, dirs_exist_ok=True)
    before = facts(site)
    ran = run_suites(daemon, "--target", site.url, *arguments, cwd=folder, environment={"ADMIN_PASSWORD": PASSWORD})
    assert ran.code == 0, ran
    return ran, changes(before, facts(site))


def test_a_feature_file_writes_just_what_it_says_from_one_sign_in(daemon, site, tmp_path):
    ran, found = by_features(daemon, site, tmp_path)
    assert (len(ran.tests), ran.deciders) == (11, {"local"})
    assert found == {
        *("+group Editors", "+group Late shift", "+user frank", "+frank is_active", "+erin is_staff"),
        *("-bob first_name Bob", '+bob first_name Robert "Bob"', "-bob email bob@example.com"),
        *("+bob email robert@example.com", "-carol is_active", "+bobby in group 2", "-user dave"),
    }
    deleted = site.query("select object_repr from django_admin_log where action_flag = 3 order by 1")
    assert deleted == [("Alumni",), ("Interns",), ("dave",)]
    assert site.query("select count(*) from django_session") == [(1,)]


def test_a_feature_file_in_chinese_takes_its_target_and_secret_from_flags(daemon, chinese_site, tmp_path):
    chinese_site.reset()
    _, found = by_features(daemon, chinese_site, tmp_path, "管理.feature", "--secret", "password=ADMIN_PASSWORD")
    changed = {
        "-bob first_name Bob",
        "+bob first_name 小明",
        "-bob email bob@example.com",
        "+bob email ming@example.com",
    }
    assert found == {"+group 编辑", *changed}


def test_the_password_is_changed_and_kept_out_of_the_output(daemon, site):
    hashed = "select password from auth_user where username = 'admin'"
    before = site.query(hashed)
    goal = f"{IN} and change my password from {PASSWORD} to N3w-secret-77"
    done = daemon.cli("do", site.url, goal, "--expect-text", "Your password was changed")
    assert done.returncode == 0, done.stdout + done.stderr
    assert site.query(hashed) != before
    assert not any(each in done.stdout + done.stderr for each in (PASSWORD, "N3w-secret-77"))


@pytest.mark.parametrize("goal", MISSING)
def test_a_missing_record_stops_the_run_with_nothing_written(daemon, site, goal):
    run, found = attempt(daemon, site, goal)
    assert (run.verdict, run.reason, found) == ("stopped", "not_found", set()), run.advice
    assert site.query("select * from django_admin_log") == []
