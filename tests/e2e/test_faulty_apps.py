"""Never green on a page that is wrong, and never red on one that is right."""

import json

import pytest

from jevd.daemon.deciders.decider import Deciders
from jevd.daemon.deciders.local.decider import LocalDecider
from jevd.protocol.events import AppError
from tests.fixtures import faults
from tests.fixtures.daemon import open_inner_daemon

PASSED, FAILED, BROKE = ("passed", None), ("failed", "check_failed"), ("failed", "app_error")
UNPROVEN = ("unverified", "checks_prove_nothing")
SAVED, NO_BOB = {"text": "Saved"}, {"no_text": "bob"}


@pytest.fixture(scope="module")
async def inner():
    async with open_inner_daemon(Deciders(LocalDecider()), "check_seconds = 0.1") as daemon:
        yield daemon


@pytest.fixture
def run_on(inner, tmp_path):
    """Its server answers each POST with 500."""

    async def run(html, goal, *expect, **fields):
        (tmp_path / "app.html").write_text(f"<!doctype html><title>App</title>{html}", encoding="utf-8")
        with faults.open_page(tmp_path, {"page": "app.html"}) as (url, _):
            return await inner.client.run(url, goal, expect=list(expect), **fields)

    return run


def ends(run):
    return run.verdict, run.reason


def on_save(script, more=""):
    handler = f"<script>b.onclick = async () => {{ {script} }}</script>"
    return f"<h1>Note</h1><button id=b>Save</button><p id=o></p>{more}{handler}"


@pytest.mark.parametrize("case", faults.cases("verdicts"), ids=lambda case: case["name"])
async def test_a_page_gets_its_verdict(inner, case):
    flags = case.get("args", ["--expect-title", "PASS"])
    pairs = zip(flags[::2], flags[1::2], strict=True)
    checks = [
        json.loads(text) if flag == "--expect" else {flag.removeprefix("--expect-"): text} for flag, text in pairs
    ]
    with faults.open_page("verdicts", case) as (url, titles):
        run = await inner.client.run(url, case["goal"], expect=checks)
    assert run.verdict == {0: "passed", 1: "failed", 6: "unverified"}[case.get("exit", 1)], run.advice
    assert case.get("exit") or "FAIL" not in titles


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("await 0; null.x", BROKE),
        ("setTimeout(() => null.x, 100)", BROKE),
        ("await fetch('app.html'); null.x", BROKE),
        ("fetch('/notes', {method: 'POST'})", BROKE),
        ("const x = new XMLHttpRequest(); x.open('post', '/notes'); x.send()", BROKE),
        ("await fetch('/none')", PASSED),
        ("const p = Promise.reject(1); setTimeout(() => p.catch(() => {}), 50)", PASSED),
        ("await new Promise((done) => setTimeout(done, 200))", PASSED),
    ],
)
async def test_an_error_that_a_step_caused_is_told_from_noise(run_on, script, expected):
    noise = """<script>setInterval(async () => { throw new Error('advert') }, 40);
        setInterval(() => fetch('/beat', {method: 'POST'}), 150); null.load</script>"""
    run = await run_on(on_save(f"o.textContent = 'Saved'; {script}", noise), "click Save", SAVED)
    assert ends(run) == expected, run.advice


async def test_a_broken_form_is_reported_ends_the_run_and_can_be_allowed(inner, run_on):
    page = "<form method=post action='/notes?token=abc'><button>Save</button></form>"
    run = await run_on(page, "click Save", {"text": "500"})
    (error,) = [each for each in await inner.events(run.run) if isinstance(each, AppError)]
    assert (ends(run), error.breaks) == (BROKE, True) and error.message.endswith("/notes was answered 500")
    assert ends(await run_on(page, "click Save", {"text": "500"}, allow_errors=["POST */notes 500"])) == PASSED
    assert ends(await run_on(page, "click Save", {"no_text": "Save"}, allow_errors=["*"])) == FAILED


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("list.innerHTML = 'Loading users...'", FAILED),
        ("list.innerHTML = '<h2>Something went wrong</h2>'", FAILED),
        ("list.innerHTML = '<p class=error>Error: the database is locked</p>'", FAILED),
        ("document.body.innerHTML = ''", FAILED),
        ("list.hidden = true; d.showModal()", FAILED),
        ("location = '/none'", FAILED),
        ("row.remove(); o.innerHTML = '<p class=alert-danger>The user was deleted</p>'", PASSED),
        ("row.remove()", PASSED),
    ],
)
async def test_absence_must_be_seen(run_on, script, expected):
    rows = "<ul id=list><li id=row>bob<li>ann</ul><dialog id=d>Sure? <button>No</button></dialog><p>Syncing…</p>"
    assert ends(await run_on(on_save(script, rows), "click Save", NO_BOB)) == expected


async def test_a_sentence_and_a_count_of_zero_must_see_it_too(run_on):
    page = on_save("list.innerHTML = '正在加载…'", "<ul id=list><li>bob<li>ann</ul>")
    run = await run_on(page, 'click Save, then I should not see "bob"')
    assert ends(run) == FAILED, run.advice
    assert ends(await run_on(page, "click Save", {"rows": "*", "count": 0})) == FAILED


@pytest.mark.parametrize(("script", "expected"), [("all.push(all.shift())", FAILED), ("all.shift()", PASSED)])
async def test_a_row_that_is_scrolled_out_of_a_list_is_still_there(run_on, script, expected):
    lazy = """<div id=v style='height:300px;overflow:auto'>
        <ul id=u style='height:900px;margin:0;box-sizing:border-box'></ul></div>
        <script>const all = ['bob', ...Array.from({length: 29}, (_, n) => 'user ' + n)];
        function draw() { const at = v.scrollTop / 30 | 0; u.style.paddingTop = at * 30 + 'px';
          u.innerHTML = all.slice(at, at + 11).map((each) => `<li style='height:30px'>${each}</li>`).join('') }
        v.addEventListener('scroll', draw); draw()</script>"""
    assert ends(await run_on(on_save(f"{script}; draw()", lazy), "click Save", NO_BOB)) == expected


async def test_text_that_is_out_of_sight_is_not_shown(inner, run_on):
    hidden = [
        "<p style='color:transparent'>{}</p>",
        "<p style='color:#fff'>{}</p>",
        "<p>State: <b style='font-size:0'>{}</b></p>",
        "<p style='clip-path:inset(50%)'>{}</p>",
        "<p style='position:absolute;clip:rect(0,0,0,0)'>{}</p>",
        "<div style='transform:scaleY(0)'><p>{}</p></div>",
        "<p style='text-indent:-9999px'>{}</p>",
        "<p style='position:fixed;bottom:0;left:50%;color:#fff'>{}</p>",
        "<p style='position:absolute;backface-visibility:hidden;transform:rotateY(180deg)'>{}</p>",
        "<p style='position:fixed;bottom:0;right:0'>{}</p>"
        "<div style='position:fixed;bottom:0;right:0;width:99px;height:60px;background:#000'></div>",
        "<div style='height:20px;overflow:hidden'><p style='margin-top:60px'>{}</p></div>",
        "<p style='width:60px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis'>It has been {}</p>",
    ]
    shown = [
        "<div style='transform-style:preserve-3d;transform:rotateY(180deg);height:50px'>"
        "<p style='position:absolute;backface-visibility:hidden;transform:rotateY(180deg)'>{}</p></div>",
        "<p style='color:#fff;background:#000'>{}</p>",
        "<p style='color:transparent;background:linear-gradient(red,blue);background-clip:text'>{}</p>",
        "<div style='position:relative'><i style='position:absolute;inset:0;z-index:-1;background:#000'></i>"
        "<p style='color:#fff'>{}</p></div>",
        "<p style='height:0'>{}</p>",
        "<div style='height:20px;overflow:auto'><p style='margin-top:60px'>{}</p></div>",
        "<p style='width:90px;overflow:hidden;white-space:nowrap'>{} and a good deal more</p>",
    ]
    page = "".join(each.format(f"w{at}") for at, each in enumerate(hidden + shown))
    run = await run_on(page, {"expect": [{"text": f"w{at}"} for at in range(len(hidden + shown))]})
    holds = [each.holds for each in await inner.events(run.run) if each.type == "check.evaluated"]
    assert holds == [False] * len(hidden) + [True] * len(shown)


@pytest.mark.parametrize(
    ("then", "expected"),
    [("", PASSED), ("Could not save", FAILED), ("Draft", FAILED)],
    ids=["goes", "fails", "reverts"],
)
async def test_a_message_of_a_second_was_shown_unless_it_was_taken_back(run_on, then, expected):
    page = on_save(f"o.textContent = 'Saved'; setTimeout(() => o.textContent = '{then}', 1000)")
    assert ends(await run_on(page, 'click Save, then I should see "Saved"')) == expected


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("There are 2 matches", PASSED),
        ("Checked 42 rows. No errors found.", PASSED),
        ("That name is in use", ("stopped", "app_error")),
    ],
)
async def test_an_announcement_is_no_error(run_on, said, expected):
    more = "<p id=a role=alert></p><button onclick=\"o.textContent = 'Sent'\">Send</button>"
    run = await run_on(on_save(f"a.textContent = '{said}'", more), "click Save and click Send", {"text": "Sent"})
    assert ends(run) == expected


async def test_a_withheld_click_is_not_the_apps_fault(run_on):
    page = "<button onmousedown=\"this.textContent = 'Drop'\">Save</button>"
    assert ends(await run_on(page, "click Save", SAVED)) == ("stopped", "stale")


async def test_nothing_is_submitted_after_a_withheld_click(run_on):
    page = "<button onmousedown=\"this.textContent = 'Drop'\">Note</button>"
    page += "<button onclick=\"this.after('Saved')\">Save</button>"
    assert ends(await run_on(page, "click Note and click Save", SAVED)) == ("stopped", "stale")


@pytest.mark.parametrize(
    ("goal", "check", "expected"),
    [
        ("type Ada into Name and click Save", {"label": "Name", "value": "Ada"}, UNPROVEN),
        ("type Ada into Name and click Save", {"text": "Hello Ada"}, UNPROVEN),
        ("type Ada into Name and click Save", {"script": "n.value", "equals": "Ada"}, UNPROVEN),
        ('type Ada into Name, click Save, and verify that the Name field contains "Ada"', None, UNPROVEN),
        ("type Ada into Name", {"text": "Hello Ada"}, PASSED),
    ],
)
async def test_own_input_proves_no_later_save(run_on, goal, check, expected):
    field = "<label>Name <input id=n oninput=\"o.textContent = 'Hello ' + n.value\"></label>"
    assert ends(await run_on(on_save("", field), goal, *filter(None, [check]))) == expected


@pytest.mark.parametrize("script", ["o.textContent = n.value", "setTimeout(() => o.textContent = n.value, 80)"])
async def test_nor_does_a_preview_that_copies_the_field_as_it_is_left(run_on, script):
    field = f'<label>Name <input id=n onchange="{script}"></label>'
    assert ends(await run_on(on_save("", field), "type Ada into Name and click Save", {"text": "Ada"})) == UNPROVEN


@pytest.mark.parametrize(
    ("cells", "check", "expected"),
    [
        ("[[n.value, 'Open']]", {"text": "Open", "row": "Note {unique}"}, PASSED),
        ("[[n.value + ' was opened'], [n.value + ' was assigned']]", {"text": "Note {unique}"}, PASSED),
        ("[[n.value, 'Ola'], [n.value, 'Kim']]", {"text": "Note {unique}"}, FAILED),
        ("[['undefined ' + n.value, 'Open']]", {"text": "Note {unique}"}, FAILED),
        ("[[n.value, 'Open'], [n.value, 'Open']]", {"text": "Note {unique}", "count": 2}, PASSED),
        ("[[n.value, 'Open'], [n.value, 'Open']]", {"text": "Note {unique}"}, FAILED),
        ("[[n.value, 'Open'], [n.value, 'Open']]", {"text": "Open", "row": "Note {unique}"}, FAILED),
        ("[[n.value.toUpperCase(), 'Open']]", {"text": "Open", "row": "Note {unique}"}, FAILED),
        ("[[n.value.toUpperCase(), 'Open']]", {"text": "Open", "row": "Note {unique}", "any_case": True}, PASSED),
    ],
)
async def test_a_new_record_is_listed_once_and_as_it_was_typed(run_on, cells, check, expected):
    add = f"for (const row of {cells}) t.insertRow().innerHTML = ['', t.rows.length, ...row].join('<td>')"
    form = "<label>Name <input id=n></label><table id=t><tr><th>Id<th>Name<th>State<tr><td>1<td>Old<td>Shut</table>"
    run = await run_on(on_save(add, form), 'type "Note {unique}" into Name and click Save', check)
    assert ends(run) == expected, run.advice


@pytest.mark.parametrize(("allowed", "expected"), [([], BROKE), (["blank screen"], PASSED)])
async def test_a_blank_screen_fails_a_test_whose_data_is_right(run_on, allowed, expected):
    page = on_save("window.saved = true; document.documentElement.innerHTML = ''")
    run = await run_on(page, "click Save", {"script": "!!window.saved", "equals": True}, allow_errors=allowed)
    assert ends(run) == expected, run.advice


@pytest.mark.parametrize(
    ("others", "script", "expected"),
    [
        ("ann", "row.remove()", PASSED),
        ("ann", "list.innerHTML = 'We are having trouble right now.'", FAILED),
        ("ann", "list.innerHTML = ''", FAILED),
        ("", "list.innerHTML = 'We could not find any members.'", PASSED),
        ("", "list.innerHTML = '<li class=ui-skeleton__row style=height:9px></li>'", FAILED),
        ("", "document.querySelector('main').remove()", FAILED),
        ("", "list.innerHTML = 'Not just now <button>Refresh</button>'", FAILED),
        ("", "row.remove(); fetch('/bob', {method: 'DELETE'})", FAILED),
    ],
)
async def test_a_record_that_goes_leaves_its_list_in_place(run_on, others, script, expected):
    rows = "".join(
        f"<li id={id_}>{name} <button>Delete</button>" for id_, name in (("row", "bob"), ("b", others)) if name
    )
    page = f'<nav>Team</nav><main><h1>Members</h1><ul id=list onclick="{script}">{rows}</ul></main>'
    run = await run_on(page, "click Delete in the row with bob", NO_BOB)
    assert ends(run) == expected, run.advice


@pytest.mark.parametrize(
    "send",
    [
        "await (await fetch(url, {method: 'POST'})).json()",
        "const x = new XMLHttpRequest(); x.open('POST', url); x.send()",
    ],
)
@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ({"ok": False}, FAILED),
        ({"errors": [{"message": "No"}], "data": {"remove": None}}, FAILED),
        ({"success": True, "errors": []}, PASSED),
        (None, PASSED),
    ],
)
async def test_a_write_may_be_refused_in_the_body_of_a_200(run_on, send, answer, expected):
    script = f"row.remove(); const url = 'data:application/json,{json.dumps(answer)}'; {send}"
    assert ends(await run_on(on_save(script, "<p id=row>bob</p>"), "click Save", NO_BOB)) == expected


@pytest.mark.parametrize(
    ("last", "sentence", "expected"),
    [
        ("Open", 'Every row should contain "Open"', PASSED),
        ("Closed", 'Every row should contain "Open"', FAILED),
        ("Open", "The list should have 30 rows", PASSED),
        ("Open", "The list should have 11 rows", FAILED),
    ],
)
async def test_a_check_on_all_rows_reads_those_that_are_not_built(run_on, last, sentence, expected):
    lazy = "<ul><li>Monday<li>Friday</ul>" * ("Every" in sentence)
    lazy += """<div id=v style='height:300px;overflow:auto'>
        <ul id=u style='height:900px;margin:0;box-sizing:border-box'></ul></div>
        <script>let all = [];
        function draw() { const at = v.scrollTop / 30 | 0; u.style.paddingTop = at * 30 + 'px';
          u.innerHTML = all.slice(at, at + 11).map((each) => `<li style='height:30px'>${each}</li>`).join('') }
        v.addEventListener('scroll', draw)</script>"""
    load = f"all = Array.from({{length: 30}}, (_, n) => `Task ${{n}} ${{n < 29 ? 'Open' : '{last}'}}`); draw()"
    run = await run_on(on_save(load, lazy), f"click Save. {sentence}")
    assert ends(run) == expected, run.advice


@pytest.mark.parametrize(
    ("sentence", "verdict"),
    [
        ("I should see 3 assets", "passed"),
        ("I should see 2 free assets", "passed"),
        ("I should see 3 free assets", "failed"),
        ("I should see 3 retired assets", "stopped"),
        ("I should see 3 errors", "stopped"),
        ("I should see 3 gadgets in the table", "passed"),
        ('I should see "Tripod" once', "passed"),
        ('I should see "Tripod" twice', "failed"),
        ('the "Tripod" row should have the owner "Ann"', "passed"),
        ('the "Tripod" row should have the owner "Free"', "failed"),
        ('every row should have the status "Ann"', "failed"),
        ('I should see the error "Tripod"', "failed"),
        ('I should see the "Tripod" link', "failed"),
        ('I should see a dialog "Tripod"', "stopped"),
        ('every row should have an "Edit" button', "passed"),
        ('each asset should have a "Return" button', "failed"),
        ('I should see a "Return" button in every row', "failed"),
        ("每一行都有“Return”按钮", "failed"),
        ('none of the rows should have a "Return" button', "failed"),
        ('no row should have the status "Ann". I should see "Desk"', "passed"),
        ('the "Lamp" row should show "Lent" and its "Return" button should be enabled', "passed"),
        ('the "Desk" row should show "Free" and its "Return" button should be enabled', "failed"),
        ('the "Desk" row should show "Free". It should have a "Return" button', "failed"),
        ("“Desk”所在行显示“Free”，该行有“Return”按钮", "failed"),
        ("“Desk”所在行显示“Free”，并且有“Return”按钮", "failed"),
        ('the table should contain exactly "Desk"', "stopped"),
        ('I should see "Lamp" followed by "Desk"', "stopped"),
        ('the "Currency" dropdown should not contain "EUR"', "stopped"),
    ],
)
async def test_no_word_of_a_check_is_passed_over(run_on, sentence, verdict):
    rows = [("Tripod", "Free", ""), ("Desk", "Free", ""), ("Lamp", "Lent", "<button>Return</button>")]
    row = "<tr><td><input type=checkbox aria-label='Select {0}'><td>{0}<td>{1}<td>Ann<td><button>Edit</button> {2}"
    table = "<label>Currency <select><option>USD<option>EUR</select></label><h2>Assets</h2><table id=t hidden>"
    table += f"<tr><th><th>Name<th>Status<th>Owner<th>{''.join(row.format(*each) for each in rows)}</table>"
    run = await run_on(on_save("t.hidden = false", table), f"click Save. {sentence}")
    assert run.verdict == verdict, run.advice


ERROR, SUCCESS = "<p role=alert>Name is required</p>", "<p class=success>Name is required</p>"
NAME, CITY = "<label for=n>Name</label><input id=n>", "<label for=c>City</label><input id=c>"
PRODUCTS = "<a href=/users>Users</a><h1>Products</h1><table><tr><th>Name<tr><td>Lamp<tr><td>Desk</table>"


@pytest.mark.parametrize(
    ("sentence", "sound", "broken"),
    [
        ('I should see a success message "Name is required"', SUCCESS, ERROR),
        ('I should see an error message containing "Name is required"', ERROR, SUCCESS),
        ("验证显示“Name is required”的错误提示", ERROR, SUCCESS),
        ('I should see a warning "Editors"', "<p>Editors has no members</p>", "<p>Editors was added</p>"),
        ('I should see only the error "Name is required"', ERROR, f"{ERROR}<p role=alert>City is invalid</p>"),
        ('I should see a modal with the text "Sure?"', "<div role=dialog>Sure?</div>", "<p>Sure?</p>"),
        ("我应该看到灰色的“发送”按钮", "<button disabled>发送</button>", "<button>发送</button>"),
        ('I should see the error "required" next to the City field', NAME + CITY + ERROR, ERROR + NAME + CITY),
        ("I should see 2 users", PRODUCTS.replace("Products", "Users"), PRODUCTS),
        (
            '"Ann" should have a "Delete" button',
            "<ul><li>Ann <button>Delete</button><li>Bob <button>Edit</button></ul>",
            "<ul><li>Ann <button>Edit</button><li>Bob <button>Delete</button></ul>",
        ),
    ],
)
async def test_a_thing_must_be_what_and_where_it_is_said_to_be(run_on, sentence, sound, broken):
    for html, verdicts in ((sound, ["passed"]), (broken, ["failed", "stopped"])):
        run = await run_on(on_save("a.hidden = false", f"<div id=a hidden>{html}</div>"), f"click Save. {sentence}")
        assert run.verdict in verdicts, run.advice


@pytest.mark.parametrize(("heading", "verdict"), [("Welcome", "passed"), ("Dashboard", "failed")])
async def test_an_address_does_not_name_a_page_that_says_it_is_another(run_on, heading, verdict):
    page = f"<nav><a href=/>Dashboard</a></nav><h1>{heading}</h1><button onclick=\"this.after('Saved')\">Save</button>"
    page += "<script>history.replaceState(0, '', '/login')</script>"
    assert (await run_on(page, "click Save. I should be on the login page", SAVED)).verdict == verdict
