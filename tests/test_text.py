"""Every reader of files gets the same text from the same bytes."""

import pytest

from simulator.recordings import RecordingError, decoding
from simulator.scenario.yaml import syntax
from simulator.text import NotText, decode_text

MARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("text", ["é", "£5", "a+b-c +AGE- ~{", "It’s\n日本語 🙂\n"])
@pytest.mark.parametrize(("mark", "encoding"), [("", "utf-8"), *(("\ufeff", e) for e in MARKED)])
def test_short_texts_are_read_exactly(text, mark, encoding):
    data = (mark + text.replace("\n", "\r\n")).encode(encoding)
    assert decode_text(data) == syntax.decode(data, "f") == decoding.decode(data) == text


def test_a_refusal_says_how_far_the_text_was_good():
    with pytest.raises(NotText, match="not valid UTF-8") as caught:
        decode_text(b"\xef\xbb\xbfone\rcaf\xe9 two")
    assert caught.value.before == "one\ncaf"


@pytest.mark.parametrize(
    "second",
    ["Привет".encode("cp1251"), "It’s 5 €".encode("cp1252"), "日本語".encode("cp932"), b"\xff."],
)
def test_a_log_in_a_code_page_is_refused_with_its_line(second):
    with pytest.raises(RecordingError, match=r"line 2 is not valid UTF-8.*Save it as UTF-8"):
        decoding.decode(b"one\r\n" + second + b"\n")


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("日本語".encode()[:-1], "日本"),
        ("café!".encode("utf-16")[:-1], "café"),
        (b"\0\0\0\0\0{}", "{}"),
    ],
)
def test_a_cut_or_rotated_log_keeps_what_is_whole(data, text):
    assert decoding.decode(data) == text
