"""The results of grading: the gradebook, the teacher's two reports and each student's feedback."""
