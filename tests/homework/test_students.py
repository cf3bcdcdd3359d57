"""Names, receipts, and keeping one student's work from another."""

import pytest

from catalog.homework import rules
from tests.homework.people import SOLVED, WRONG, Browser, Instructor, words


def test_typing_somebodys_name_neither_reads_nor_overwrites_their_work(instructor):
    ada = instructor.student("Ada Lovelace")
    hand_in = ada.hand_in(**SOLVED).select_one(".lines a")["href"]
    asked = Browser(instructor.url).post(f"{instructor.path}start/", 409, name="ada  LOVELACE")
    assert "already started under this name" in asked.text
    other = instructor.student("Ada Lovelace", separate="on")
    assert not other.get(other.path).select(".lines a")
    for path in (hand_in, f"{hand_in}settings/0/", f"{hand_in}runs/1/trace.json"):
        other.get(path, 404)
    other.post(ada.hand_in_path(1), 403)
    other.hand_in()
    assert [(row["name shared"], row["1 result"]) for row in instructor.rows()] == [
        ("yes", "passed"),
        ("yes", "not passed"),
    ]


@pytest.mark.parametrize("name", ["", " \u200b", "a\0b", "a\x1bb", "x" * 81])
def test_a_name_that_is_no_name_is_refused(instructor, name):
    page = Browser(instructor.url).post(f"{instructor.path}start/", 400, name=name)
    assert page.select(".field-error")
    assert instructor.rows() == []


def test_start_in_a_second_tab_is_the_same_student(instructor):
    ada = instructor.student()
    assert ada.post(f"{ada.path}start/", name="Ada").select_one(".receipt").text == ada.receipt


def test_a_receipt_resumes_elsewhere_with_the_last_settings(instructor):
    ada, elsewhere = instructor.student(), Browser(instructor.url)
    ada.hand_in(tool_retries="3")
    elsewhere.post(f"{ada.path}resume/", key=f" {ada.receipt.lower().replace('-', ' ')} ")
    assert elsewhere.get(f"{ada.path}tasks/1/").select_one("[name=tool_retries]")["value"] == "3"
    elsewhere.post(ada.hand_in_path(1), **SOLVED)
    (row,) = instructor.rows()
    assert (row["1 result"], row["1 hand-ins"]) == ("passed", "2")
    saved = ada.get(f"{ada.path}receipt.txt").text
    assert (ada.receipt in saved, saved.count("on time: ")) == (True, 2)


def test_a_receipt_is_for_one_homework(site, instructor):
    ada = instructor.student()
    page = ada.post(f"{Instructor(site.url).path}resume/", 403, key=ada.receipt)
    assert "not a receipt for this homework" in page.text


def test_the_instructor_replaces_a_lost_receipt(instructor):
    ada = instructor.student()
    ada.hand_in(**SOLVED)
    shown = instructor.post(f"{ada.path}desk/students/{ada.id}/")
    new, reload = shown.select_one(".receipt").text, shown.response.request
    assert new in instructor.http.send(reload).text
    ada.post(f"{ada.path}resume/", 403, key=ada.receipt)
    ada.hand_in(403)
    assert "1 hand-in" in ada.post(f"{ada.path}resume/", key=new).text


def test_on_a_shared_computer_an_old_tab_cannot_hand_in_as_the_next_student(instructor):
    computer = instructor.student("Ada")
    assert computer.post(f"{computer.path}leave/").select("[name=name]")
    computer.post(f"{computer.path}start/", name="Grace")
    assert "Not handed in" in computer.hand_in(403, **SOLVED).h1.text
    assert "no longer signed in" in computer.hand_in_code(WRONG, 403)
    assert {row["1 result"] for row in instructor.rows()} == {"not handed in"}


def test_a_student_stays_signed_in_only_if_they_ask(instructor):
    students = [instructor.student("Ada"), instructor.student("Grace", remember="on")]
    cookies = [cookie for each in students for cookie in each.http.cookies.jar]
    cookies = [cookie for cookie in cookies if cookie.name == "loopwalk_receipt"]
    assert [cookie.expires is None for cookie in cookies] == [True, False]
    assert all(cookie.has_nonstandard_attr("HttpOnly") for cookie in cookies)


def test_no_page_is_cached_for_the_next_visitor(instructor):
    ada, grace = instructor.student("Ada"), instructor.student("Grace")
    for path in (ada.path, f"{ada.path}tasks/1/0/", f"{ada.path}tasks/2/"):
        first = ada.get(path)
        assert "Ada" in first.text
        assert "no-store" in first.response.headers["Cache-Control"]
        assert first.response.headers["Referrer-Policy"] == "same-origin"
        assert "Ada" not in grace.get(path).text + Browser(ada.url).get(path).text


def test_typed_text_stays_text(site):
    instructor = Instructor(site.url, title='=<i>"T"</i>', note="<i>n</i>")
    names = ["<i>x</i>", "=1+1", "+44", "-3", "@a", "007", "1e5", "1/2", "MAR2041", "123456789012"]
    for name in [*names, 'a,"b";c', "李 明", "42"]:
        page = instructor.student(name).get(instructor.path)
    assert not page.select("main i") + instructor.desk().select("main i")
    assert {row["name"] for row in instructor.rows()} == {
        *(f"'{name}" for name in names[1:]),
        *("<i>x</i>", 'a,"b";c', "李 明", "42"),
    }


@pytest.mark.parametrize(
    ("code", "status", "says"),
    [
        (None, 400, "with the text of your file"),
        (" \n", 400, "no code"),
        ("a\0", 400, "not text"),
        ("\ud800", 400, "not text"),
        ("x" * (rules.ANSWER_LENGTH + 1), 413, "50,000 characters"),
    ],
    ids=["none", "blank", "nul", "surrogate", "long"],
)
def test_code_that_cannot_be_stored_is_refused(instructor, code, status, says):
    assert says in instructor.student().hand_in_code(code, status)


def test_one_students_flood_stops_nobody_else(instructor):
    ada = instructor.student()
    address = ada.url + ada.hand_in_path(2)
    answers = (ada.http.post(address, json={"code": f"# {n}"}) for n in range(rules.HAND_INS + 1))
    assert any(each.status_code == 429 for each in answers)
    instructor.student("Grace").hand_in_code(WRONG)


def test_an_address_that_names_nothing_says_so(instructor):
    ada = instructor.student()
    assert "no task 3" in ada.get(f"{ada.path}tasks/3/", 404).text
    assert "no such hand-in" in ada.get(f"{ada.path}hand-ins/{10**30}/", 404).text
    assert "no homework" in ada.get("/homework/%00/", 404).text
    assert words(ada.get(f"{ada.path.lower()}?stored=x").h1) == "Week 3"


def test_a_students_own_pages_offer_no_room(instructor):
    ada = instructor.student()
    hand_in = ada.hand_in(**SOLVED).select_one(".lines a")["href"]
    instructor.rows()
    pages = [ada.get(f"{ada.path}tasks/1/"), ada.get(hand_in), instructor.get(hand_in)]
    assert [len(page.select(".player, [data-teach]")) for page in pages] == [1, 1, 1]
