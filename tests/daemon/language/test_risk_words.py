import pytest

from jevd.daemon.language.lexicon import DATA, phrases, read_data, terms
from jevd.daemon.language.risk_words import is_harmless, writes

LANGUAGES = ["en", "zh", "ja", "ko", "de", "fr", "es", "pt", "ru", "it", "nl"]
LISTS = ["destructive", "committing", "harmless", "declining", "agreeing", "searching", "signing_in", "password"]


def lists_of(folder):
    return read_data((DATA / folder / "risk.yaml").read_text(encoding="utf-8"))


def reading(label):
    return {(True, False): "writes", (False, True): "harmless", (False, False): "unknown"}[
        writes(label), is_harmless(label)
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_each_list(language):
    assert {name for name, entries in lists_of(language).items() if entries} >= {*LISTS, "negating"}


@pytest.mark.parametrize("folder", [*LANGUAGES, "icons"])
def test_no_entry_is_undone_by_another_list_or_language(folder):
    meant = dict.fromkeys(("harmless", "paging", "declining", "searching", "signing_in", "nouns"), "harmless")
    meant |= {"destructive": "writes", "committing": "writes"}
    entries = [(each, meant[name]) for name, listed in lists_of(folder).items() if name in meant for each in listed]
    assert [each for each, expected in entries if reading(each.replace("…", " ")) != expected] == []


@pytest.mark.parametrize(
    "label",
    [
        *("Drop table", "Withdraw", "Ban user", "Move 3 files to trash", "Yes, delete it", "deleteButton"),
        *("Save search", "Clear search history", "Delete post history", "View and pay", "Add"),
        *(
            "儲存",
            "轉帳",
            "註銷帳號",
            "捨棄",
            "移至垃圾桶",
            "取消我的訂單",
            "删除已发送的邮件",
            "ゴミ箱に移動",
            "결제 내역 삭제",
        ),
        *("🗑", "🗑️", "🗑 Old files", "💾", "✔️", "➤", "trash", "paper plane"),
    ],
)
def test_writes(label):
    assert reading(label) == "writes"


@pytest.mark.parametrize(
    "label",
    [
        *("Show 20 more", "Inbox (3)", "Page 2", "Sign in with Google", "Clear filters", "No, go back", "Keep editing"),
        *("檢視訂單", "重設篩選", "使用微信登录", "詳細を見る", "Details anzeigen", "Purchase history"),
        *("×", "⚙️", "…", "›", "chevron down"),
    ],
)
def test_harmless(label):
    assert reading(label) == "harmless"


@pytest.mark.parametrize(
    "label",
    [
        *("Your orders", "Order 5198", "Add address", "OK", "Continue", "", "7", "✓ English", "Code block"),
        *("Back this project", "Close ticket", "Open account", "View and countersign", "Search & destruct"),
        *("关闭通知", "禁止登录", "查看并签收", "Zapisz"),
    ],
)
def test_unknown(label):
    assert reading(label) == "unknown"


def test_a_password_is_named_in_any_script_and_a_pin_is_not_one():
    named = ("New password", "確認密碼", "Passwort", "Mot de passe", "비밀번호 확인", "PIN")
    assert [phrases("password").within(terms(each)) for each in named] == [True] * 5 + [False]
