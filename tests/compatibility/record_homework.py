"""Sets and does homework on a release's site, and notes the links, receipts and marks."""

from tests.compatibility.visits import gradebook, handed_in
from tests.homework.people import EXERCISE, SOLUTION, WRONG, Instructor


def record(url):
    instructor = Instructor(
        url,
        title="Week 3: Zoë's parcels",
        note="Work in pairs.",
        time_zone="Europe/Madrid",
        challenges="homework/patience",
        exercises=EXERCISE.slug,
    )
    passes, fails, waits = (instructor.student(name) for name in ("Zoë", "=Sam", "Kim"))
    passes.hand_in(max_turns="9")
    passes.hand_in(tool_retries="1")
    passes.play_and_mark(passes.hand_in_code(SOLUTION))
    fails.hand_in(max_turns="8")
    fails.play_and_mark(fails.hand_in_code(WRONG))
    waits.hand_in_code(f"# Not played yet.\n{SOLUTION}")
    instructor.rows()  # which waits for the marks
    return {
        "path": instructor.path,
        "secret link": instructor.secret_link.removeprefix(url),
        "cookies": dict(instructor.http.cookies),
        "gradebook": gradebook(instructor, instructor.path),
        "students": [_student(each) for each in (passes, fails, waits)],
    }


def _student(student):
    page = student.get(student.path)
    links = dict.fromkeys(link["href"] for link in page.select('a[href*="/hand-ins/"]'))
    return {
        "receipt": student.receipt,
        "receipt link": page.select_one("#receipt-link")["value"].removeprefix(student.url),
        "cookies": dict(student.http.cookies),
        "hand-ins": {path: handed_in(student, path) for path in links},
    }
