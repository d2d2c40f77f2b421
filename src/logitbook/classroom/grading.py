"""`logitbook grade`, from the files handed in to the files written."""

from collections import Counter
from pathlib import Path

from logitbook.classroom import pages
from logitbook.classroom.assignment import Assignment, load
from logitbook.classroom.collecting import Collector
from logitbook.classroom.files import figure, write_csv
from logitbook.classroom.marks import add_rows, read_marks
from logitbook.classroom.roster import read_roster
from logitbook.classroom.scoring import STATUSES, Grade, Work, score
from logitbook.classroom.submissions import match, open_submissions
from logitbook.classroom.upload import upload_for

MISSING = Work("missing", ("No file has this student's id or number in its name.",))


def grade(
    folder: Path, submissions: Path, roster_file: Path, id_column: str, confine: bool
) -> list[str]:
    """Grade the class, and return the lines of a summary."""
    assignment = load(folder)
    roster = read_roster(roster_file, id_column or assignment.id_column)
    names = ["grades", "marks", f"{roster.platform}-import"]
    grades_file, marks_file, upload_file = written = [folder / f"{name}.csv" for name in names]
    if any(path.exists() and path.samefile(roster_file) for path in written):
        raise ValueError(f"Grading would write over the roster, {roster_file}. Rename it.")
    upload = upload_for(roster, assignment)
    read_marks(marks_file, assignment, roster)  # a fault in it is better known before the long part
    with open_submissions(submissions) as files:
        owned, strays = match(files, roster)
        collector = Collector(folder, assignment, confine)
        works = collector.collect(owned)

    marks = read_marks(marks_file, assignment, roster)
    grades = []
    for student in roster.students:
        run = collector.run_of(work := works.get(student, MISSING))
        grades.append(score(student, work, run, assignment, marks))
    waiting = [
        ((each.student, number, part), figure(each.lines[number][part].worth), each.work.version)
        for each in grades
        for number, part in each.waiting
    ]
    add_rows(marks_file, marks, sorted(waiting, key=lambda row: row[0][1:]))
    write_csv(grades_file, _table(assignment, grades))

    notices = [f"{file.name!r} matches nobody on the roster." for file in strays] + marks.unused
    notices += [
        f"{student.id!r} has {len(files)} files: took the newest notebook, {works[student].file!r}."
        for student, files in owned.items()
        if len(files) > 1
    ]
    if upload:
        shares = {g.student.row: g.total / assignment.most for g in grades if g.total is not None}
        write_csv(upload_file, upload.filled(shares), roster.cells.delimiter)
        if upload.most != assignment.most:
            scale = f"from {figure(assignment.most)} points to the platform's {figure(upload.most)}"
            notices.append(f"In {upload_file.name}, totals are scaled {scale}.")
    for each in grades:
        pages.write_feedback(folder, assignment, each, collector.run_of(each.work))
    to_mark = pages.write_marking(folder, assignment, grades, collector.run_of)
    pages.write_report(folder, assignment, grades, notices)

    counts = Counter(each.status for each in grades)
    made = ["grades.csv", *[upload_file.name] * bool(upload), "report.html", "feedback/"]
    return [
        f"Students: {', '.join(f'{counts[s]} {s}' for s in STATUSES if counts[s])}.",
        f"Notebooks run: {len(collector.ran)}. Any others were unchanged.",
        *notices,
        f"Wrote, in {folder}: {', '.join(made + ['marking.html'] * to_mark)}.",
        *["Read marking.html, put the marks in marks.csv, and grade again."] * bool(waiting),
    ]


def _table(assignment: Assignment, grades: list[Grade]) -> list[list[str]]:
    exercises = [f"ex{number}" for number in assignment.points]
    rows = [["id", "name", "status", "total", "max", *exercises, "reason", "file"]]
    for each in grades:
        points = map(figure, [each.total, assignment.most, *each.points.values()])
        who = [each.student.id, each.student.name, each.status]
        rows.append([*who, *points, " ".join(each.notes), each.work.file])
    return rows
