"""Personal codes. Each is worked out from the instructor's key, which the server does not store.

So the instructor can see them again all term, and the database and its backups hold only digests.
"""

import hmac
from dataclasses import dataclass
from textwrap import wrap

from django.http import HttpRequest
from django.urls import reverse

from catalog.classroom.invite import Invite, invite
from catalog.core.keys import ALPHABET, PERSONAL_CODE_LENGTH, digest, new_key
from catalog.homework.auth import CLASS_INSTRUCTOR
from catalog.homework.models import Class, Member


@dataclass(frozen=True)
class PersonalCode:
    member: Member
    text: str
    """In groups of four."""
    site: Invite

    @property
    def door(self) -> str:
        """Where to type it."""
        return self.site.origin + reverse("class-join")

    @property
    def link(self) -> str:
        """The code follows a #, so that it is in no log and no Referer."""
        return f"{self.door}#{self.text}"


def renew(member: Member, key: str) -> None:
    """Once the member is saved, any earlier code stops working."""
    member.code_salt = new_key()
    member.code_digest = digest(_code(member, key))
    member.has_signed_in = False


def personal_codes(request: HttpRequest, klass: Class, members: list[Member]) -> list[PersonalCode]:
    key, site = CLASS_INSTRUCTOR.key(klass, request.COOKIES), invite(request, klass.code)
    return [PersonalCode(each, "-".join(wrap(_code(each, key), 4)), site) for each in members]


def _code(member: Member, key: str) -> str:
    number = int.from_bytes(hmac.digest(key.encode(), member.code_salt.encode(), "sha256"))
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**n % base] for n in range(PERSONAL_CODE_LENGTH))
