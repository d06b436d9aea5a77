{# What the quiz, its key and its solutions have in common. #}
{% include "quiz-text.typ" %}

#let title = {{ title }}
#let counted(points) = [#calc.round(points, digits: 2) #if points == 1 [point] else [points]]

#let title-block(title, aside) = block(width: 100%, below: 1.5em, inset: (bottom: 0.9em), stroke: (bottom: 1pt + accent), grid(
  columns: (1fr, auto),
  column-gutter: 2em,
  align: bottom,
  {
    set par(spacing: 0.9em)
    let above = ({{ course }}, {{ date }}).filter(words => words != "")
    if above != () { par(text(fill: muted, above.join([#h(0.6em)·#h(0.6em)]))) }
    par(text(size: 21pt, weight: "bold", fill: accent, title))
  },
  aside,
))

// Its pages are counted by themselves, up to the `end` label.
#let footer(name, end) = context {
  set text(size: 8.5pt, fill: muted)
  grid(
    columns: (1fr, auto),
    column-gutter: 2em,
    [#name · Exam #{{ code }}],
    [Page #counter(page).get().first() of #counter(page).at(end).first()],
  )
}

// Kept on one page, unless the last pass of layout found it too tall. Measuring it takes twice as long.
#let question(version, number, aside, body) = context {
  let ends = label("question-" + str(version) + "-" + str(number))
  let places = query(ends).map(end => end.location().position())
  let room = page.height - page.margin.top - page.margin.bottom - 1pt
  let too-tall = places.any(at => at.page != places.first().page or at.y - places.first().y > room)
  block(breakable: too-tall, width: 100%, below: 1.9em, inset: (right: 4.6em), {
    [#metadata(none)#ends]
    place(top + right, dx: 4.6em, dy: 0.1em, text(size: 0.8em, fill: muted, aside))
    let numbered(n) = box(width: 2em, align(left, text(fill: accent, weight: "bold")[#n.]))
    enum(numbering: numbered, indent: 0pt, body-indent: 0.2em, start: number, body)
    [#metadata(none)#ends]
  })
}
