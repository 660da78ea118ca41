"""What the page script knows from the language data."""

import pytest


async def test_red_words_are_errors_in_any_language(show):
    errors = ["Name is missing", "Required", "该名称已被占用", "必填", "無效", "名前がありません"]
    others = ["Sale", "$9.99", "¥99元", "特价"]
    async with show("".join(f"<p style=color:red>{each}" for each in errors + others)) as page:
        assert (await page.texts("error"), await page.texts("text")) == (errors, others)


@pytest.mark.parametrize("busy", ["Uploading 3 files…", "please wait", "正在上传…", "處理中...", "載入中"])
async def test_a_long_timer_is_awaited_while_the_page_says_that_it_is_busy(show, busy):
    script = f"state.textContent = `{busy}`; setTimeout(() => state.textContent = `Sent`, 3100)"
    async with show(f"<p id=state></p><button onclick='{script}'>Go</button>") as page:
        await page.do("tap", "Go")
        assert "Sent" in await page.texts()
