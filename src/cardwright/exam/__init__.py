"""From cards and options to an `Exam`: plain data, made without Typst or MathJax."""
