"""The files made from an `Exam`. None of them looks at the notes."""
