"""The one place where the bytes of a user's file become text."""

import codecs
import json


class NotText(ValueError):
    """Some bytes are not valid in the file's encoding."""

    def __init__(self, encoding: str, before: str) -> None:
        self.encoding = encoding.upper().removesuffix("-SIG")
        self.before = before
        """The text up to the first such byte, from which its line and column follow."""
        self.line = before.count("\n") + 1
        super().__init__(f"not valid {self.encoding}")


def decode_text(data: bytes, errors: str = "strict", *, final: bool = True) -> str:
    """UTF-8, or the Unicode that the first bytes name, with every kind of line end made a newline.

    No code page is guessed: detectors misread short files. Unless `final`, a last character that
    is cut in half is left out.
    """
    decoder = codecs.getincrementaldecoder(encoding := json.detect_encoding(data))(errors)
    try:
        return _newlines(decoder.decode(data, final))
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding)
        raise NotText(encoding, _newlines(before)) from None


def _newlines(text: str) -> str:
    # Looking for one character is 20 times as quick as looking for two, and a log has 50 MB.
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
