import pytest

from jevd.daemon.language.dates import as_dates, dates_in, iso_text


@pytest.mark.parametrize(
    ("text", "kind", "expected"),
    [
        ("4 March 2031", "date", "2031-03-04"),
        ("4th of Sept. 2031", "date", "2031-09-04"),
        ("2031-03-04", "date", "2031-03-04"),
        ("0001-01-02", "date", "0001-01-02"),
        ("2031年3月4日", "date", "2031-03-04"),
        ("２０３１ 年 ３ 月 ４ 號", "date", "2031-03-04"),
        ("2031年十一月4日", "date", "2031-11-04"),
        ("2031年3月", "month", "2031-03"),
        ("25/12/2031", "date", "2031-12-25"),
        ("12/25/2031", "date", "2031-12-25"),
        ("2031-3-4 at 12am", "datetime-local", "2031-03-04T00:00"),
        ("2031年3月4日下午3:30", "datetime-local", "2031-03-04T15:30"),
        ("14:30:15", "time", "14:30:15"),
        ("Noon", "time", "12:00"),
    ],
)
def test_a_date_is_given_in_the_form_that_its_field_takes(text, kind, expected):
    assert iso_text(text, kind) == expected


@pytest.mark.parametrize(
    ("text", "kind", "why"),
    [
        ("03/04/2031", "date", "could be 04 March or 03 April"),
        ("31 February 2031", "date", "not one"),
        ("2031-13-04", "date", "not one"),
        ("2031年3月", "date", "missing"),
        ("4 March", "date", "missing"),
        ("25:00", "time", "not one"),
        ("晚上12:30", "time", "not one"),
        ("9" * 60, "date", "not one"),
    ],
)
def test_a_date_that_is_in_doubt_is_refused(text, kind, why):
    with pytest.raises(ValueError, match=why):
        iso_text(text, kind)


def test_dates_are_found_whole_in_a_sentence():
    text = "from March 4th, 2031 at 7:30 pm, not INV-2031-03-04 or May 12, 到2031年3月9日下午3:30为止"
    assert [text[slice(*span)] for span in dates_in(text)] == ["March 4th, 2031 at 7:30 pm", "2031年3月9日下午3:30"]


def test_one_date_of_a_column_settles_the_order_of_the_rest():
    assert [each.month for each in as_dates(["03/04/2031", "25/12/2031"])] == [4, 12]
    assert as_dates(["4 March 2031", "soon"]) is None
