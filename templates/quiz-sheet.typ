{# What the quiz and its key have in common. #}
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
    [#name · seed #{{ seed }}],
    [Page #counter(page).get().first() of #counter(page).at(end).first()],
  )
}

// Kept on one page, unless it is taller than a page.
#let question(number, aside, body) = layout(room => {
  let whole = block(width: 100%, inset: (right: if aside == none { 0pt } else { 4.6em }), {
    place(top + right, dx: 4.6em, dy: 0.1em, text(size: 0.8em, fill: muted, aside))
    enum(numbering: n => box(width: 1.9em, align(left, text(fill: accent, weight: "bold")[#n.])), indent: 0pt, body-indent: 0.2em, start: number, body)
  })
  block(breakable: measure(whole, width: room.width).height > room.height, whole)
})
