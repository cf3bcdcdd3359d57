"""Rosters as people save them, and what uploading one again does to a class."""

import io
import re
import zipfile

import openpyxl
import pytest

from catalog.classes.attaching import matcher
from catalog.classes.enrolment import RosterChanges, enrol, members_of
from catalog.classes.listings import name_of
from catalog.classes.rosters import read_roster
from catalog.classes.store import make_class
from catalog.core.errors import Refusal
from tests.homework.rosters import BRIGHTSPACE, CANVAS, MOODLE

ASA, ADA = "asa@example.edu", "ada@example.edu"


def read(text):
    return read_roster(text.encode() if isinstance(text, str) else text)


def brief(text):
    return [(name_of(each), each.get("number"), each.get("email")) for each in read(text).listings]


def workbook(*rows, zeros=""):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    if zeros:
        book.active[zeros].number_format = "00000000"
    book.save(out)
    return out.getvalue()


def zipped(name, content):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr(name, content)
    return out.getvalue()


def test_canvas_has_rows_that_are_no_students():
    assert read(CANVAS).system == "canvas"
    assert brief(CANVAS) == [("Zhou, Wei", "00000007", None), ("Åberg, Åsa", "00123456", None)]
    in_german = CANVAS.replace("Points Possible", "Mögliche Punkte").replace(
        "Student, T", "Kurs, T"
    )
    assert read(in_german) == read(CANVAS)


def test_brightspace_needs_no_names_and_keeps_its_signs():
    assert brief(BRIGHTSPACE)[0] == ("Åsa Åberg", "#00123456", ASA)
    bare = read("Username,End-of-Line Indicator\n#s9,#\n")
    assert (bare.system, name_of(bare.listings[0])) == ("brightspace", "s9")


@pytest.mark.parametrize(
    "headings",
    [
        "First name,Surname,ID number,Institution,Department,Email address",
        "Vorname,Nachname,ID-Nummer,Institution,Abteilung,E-Mail-Adresse",
        "Prénom,Nom,Numéro d'identification,Institution,Département,Adresse de courriel",
        "Nombre,Apellido(s),Número de ID,Institución,Departamento,Dirección de correo",
        "Nome,Cognome,Codice identificativo,Istituzione,Dipartimento,Indirizzo email",
        "Nome,Apelido,Número de identificação,Instituição,Departamento,Endereço de e-mail",
        "Etunimi,Sukunimi,Tunnistenumero,Laitos,Osasto,Sähköpostiosoite",
        "名,姓,IDナンバー,所属組織,部署,メールアドレス",
    ],
)
def test_moodle_in_any_language(headings):
    text = f"{headings},Quiz,Time\n" + MOODLE.partition("\n")[2]
    assert read(text).system == "moodle"
    assert brief(text) == [("Åsa Åberg", "00123456", ASA), ("Ada Lovelace", None, ADA)]


def with_separator(text, separator):
    return re.sub(r",(?! )", separator, text)


@pytest.mark.parametrize("text", [CANVAS, MOODLE, BRIGHTSPACE], ids=["canvas", "moodle", "d2l"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: with_separator(text, "\t").replace("\n", "\r\n").encode("utf-16"),
        lambda text: with_separator(text, ";").replace('"', "").replace(".00", ",00"),
        lambda text: "sep=;\n" + with_separator(text, ";"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "Agents 101, autumn\n\n" + text.replace("\n", "\n\n,,,\n"),
        lambda text: text + text,
        lambda text: text + "Total\n---\n",
    ],
)
def test_it_does_not_matter_how_it_was_saved(text, saved):
    assert read(saved(text)) == read(text)


def test_a_workbook_gives_ids_as_it_shows_them():
    rows = ["Name", "ID"], ["Åsa", 123456], ["Ada", "007"], [], ["Wei", 202700000123]
    found = [number for _, number, _ in brief(workbook(*rows, zeros="B2"))]
    assert found == ["00123456", "007", "202700000123"]


@pytest.mark.parametrize(
    "line, expected",
    [
        ("Ada Lovelace", ("Ada Lovelace", None, None)),
        ("Lovelace, Ada", ("Lovelace, Ada", None, None)),
        ("2. Student 10", ("Student 10", None, None)),
        ("s9", ("s9", "s9", None)),
        (ADA, (ADA, None, ADA)),
        (f"Ada Lovelace <{ADA}>", ("Ada Lovelace", None, ADA)),
        (f'"Lovelace, Ada" <{ADA}>', ("Lovelace, Ada", None, ADA)),
        ('Ada "Addy" Lovelace', ('Ada "Addy" Lovelace', None, None)),
        ("00123 Ada Lovelace", ("Ada Lovelace", "00123", None)),
        ("Ada Lovelace (00123)", ("Ada Lovelace", "00123", None)),
        (f"Ada Lovelace, 00123, {ADA}", ("Ada Lovelace", "00123", ADA)),
        (f"00123\tAda\tLovelace\t{ADA}", ("Ada Lovelace", "00123", ADA)),
        ("Lovelace, Ada;00123", ("Lovelace, Ada", "00123", None)),
        ("Name\nAda Lovelace", ("Ada Lovelace", None, None)),
        ("Name\nLovelace, Ada", ("Lovelace, Ada", None, None)),
        ("Name;Vorname;Matrikelnummer\nLovelace;Ada;007", ("Ada Lovelace", "007", None)),
    ],
)
def test_a_pasted_line(line, expected):
    assert brief(f"\n{line}\n\n") == [expected]


def test_a_name_that_is_also_a_heading_hides_nobody():
    assert [name for name, _, _ in brief("Ada\nNome\nBob")] == ["Ada", "Nome", "Bob"]
    assert len(brief("Student 1\nStudent 2")) == len(brief("Name\nCher\nAda Lovelace")) == 2


@pytest.mark.parametrize(
    "data, cause",
    [
        (" \n", "no students"),
        (CANVAS.partition('"Zhou')[0], "no students"),
        (MOODLE.encode("cp1252"), "Line 2 is not valid UTF-8"),
        (MOODLE.replace("Å", "\ufffd"), "Line 2 has lost a letter"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old Excel file"),
        (b"%PDF-1.7", "a PDF"),
        ("<!doctype html><title>Log in</title>", "a web page"),
        ("Ada\nB\0b\n", "control characters"),
        (zipped("content.xml", "<a/>"), ".ods"),
        (zipped("sheet.xml", b" " * 20_000_001), "over 20 MB"),
        (CANVAS.replace("00123456", "1.23457E+11"), "a spreadsheet has rounded it"),
        (CANVAS.replace('"Zhou, Wei"', '"Zhou, Wei'), "Line 4 .* quotation mark"),
        (CANVAS.replace('"Åberg, Åsa"', "Åberg, Åsa"), "Line 5 has more cells"),
        (CANVAS.replace("00000007", "00123456"), "Lines 4 and 5 both have '00123456'"),
        ("Ada\nBob\nada", "Lines 1 and 3 are both 'ada'"),
        ("Ada Lovelace, Alan Turing, Grace Hopper", "a line of their own"),
        (f"Nimi;Sähköposti\nAda;{ADA}", "Line 1, .* is no heading"),
        ("Nimi\nAda Lovelace\nAlan Turing\nCher", "Line 1, 'Nimi', could be a heading"),
        ("Class list\nAda Lovelace", "could be a heading"),
        ("Nos élèves :\nAda Lovelace", "could be a heading"),
        (f"Åsa,Åberg,007,none\nAda,Lovelace,008,{ADA}", "Line 1 has more in it"),
        ("x," * 2001, "over 2,000 cells"),
        ("x" * 256, "over 255 characters"),
        ("".join(f"s{n}\n" for n in range(2001)), "2,000 students, and this has 2,001"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_unclear_file_is_refused_by_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read(data)


@pytest.fixture
def upload(db, request):
    klass, key = make_class("Agents", request.node.name[-3:])

    def upload(text, **options):
        changes = enrol(klass, key, read(text), **options)
        klass.refresh_from_db()
        return changes

    upload.klass = klass
    return upload


def test_a_leaver_who_returns_is_the_same_member(upload):
    upload(CANVAS)
    before = [(each.pk, each.code_digest) for each in members_of(upload.klass)]
    assert upload(re.sub('"Zhou.*', '"Wu, Li",103,9,li,A,', CANVAS)) == RosterChanges(1, 1, 0)
    assert upload(CANVAS.replace("Zhou, Wei", "Chen, Mei")) == RosterChanges(0, 1, 1)
    present = members_of(upload.klass, left=None)
    assert [(each.pk, each.code_digest) for each in present] == before
    assert [each.name for each in present] == ["Åberg, Åsa", "Chen, Mei"]


def test_a_list_of_names_gains_ids_and_no_later_file_spoils_them(upload):
    upload("asa aberg\nWei Zhou")
    assert upload(CANVAS) == RosterChanges(0, 0, 0)
    assert upload(CANVAS.replace("00123456", "123456")) == RosterChanges(0, 0, 0)
    assert upload(f"Åsa Åberg, 123456, {ASA}", only_add=True) == RosterChanges(0, 0, 0)
    asa = members_of(upload.klass)[0]
    assert (asa.name, asa.student_id, asa.email) == ("Åberg, Åsa", "00123456", ASA)
    assert upload.klass.system == "canvas"


def test_a_namesake_with_another_id_is_somebody_else(upload):
    upload("Wei Li, 001\nAda, 002")
    assert upload("Wei Li, 003\nAda, 002") == RosterChanges(1, 1, 0)


@pytest.mark.parametrize(
    "again, cause",
    [
        ("Name,ID\nBob,1\nWei Li,2", "The id '1' was 'Ada', and in this roster it is 'Bob'"),
        ("Ada\nWei Li", "More than one student is called 'Wei Li'"),
        (MOODLE, "another class's"),
    ],
)
def test_an_upload_that_could_mix_students_up_changes_nothing(upload, again, cause):
    upload("Name,ID\nAda,1\nWei Li,2\nWei Li,3")
    before = list(upload.klass.members.values())
    with pytest.raises(Refusal, match=cause):
        upload(again)
    assert list(upload.klass.members.values()) == before


def test_a_typed_name_is_matched_only_if_it_can_be_nobody_else(upload):
    upload(f"Åberg, Åsa;00123456;{ASA}\nWei Li;201\nWei Li;202\nStudent 10;203")
    match = matcher(members_of(upload.klass))
    for typed in ("asa ABERG", "123456", ASA, "Åsa Åberg (00123456)"):
        assert match(typed).student_id == "00123456"
    assert (match("Li Wei 202").student_id, match("student 10").student_id) == ("202", "203")
    for typed in ("Wei Li", "Asa Aberk", "Åsa", "Åsa Åberg 201", "Åsa Åberg 999", "0", "?"):
        assert match(typed) is None
