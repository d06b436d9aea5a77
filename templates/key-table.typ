{# The key to mark from: a table of labelled answers for each version. A long key is set in pieces. #}
{% include "quiz-sheet.typ" %}

#set document(title: title + " (key)", date: none)
#set page(margin: (x: 14mm, top: 15mm, bottom: 19mm), footer: {
  set text(size: 8.5pt, fill: muted)
  [#title · Key · Exam #{{ code }} · seed #{{ seed }}]
})
#set text(size: 9pt)
#set par(leading: 0.5em)

#let (versions, notes) = ({{ versions }}, {{ notes }})
#let aside = text.with(size: 7.5pt, fill: muted)

{% if is_first %}
#title-block(title + ": key", text(fill: muted)[#{{ version_count }} #if {{ version_count }} == 1 [version] else [versions]])
{% endif %}
#block(below: 1.5em, aside[
  Points stand in brackets.
  #if versions.any(version => version.answers.any(answer => answer.follows)) [
    † Give the points too if this follows rightly from the student's earlier answers.
  ]
])

#let cells(answer) = (
  table.cell(fill: tint, text(fill: accent, weight: "bold", answer.label)),
  {
    if answer.name != "" { aside[#answer.name: ] }
    if answer.note > 0 { emph[see note #answer.note] } else { answer.answer }
    if answer.follows [ †]
    if answer.accepted != "" { aside[ #answer.accepted] }
    aside[ \[#calc.round(answer.points, digits: 2)\]]
  },
)

#for (number, student, answers) in versions {
  block(breakable: answers.len() > 60, below: 1.5em, {
    block(below: 0.6em, sticky: true, {
      if student != none [#strong(student.name) #h(0.8em) #student.id #h(1fr)]
      strong[Version #number]
    })
    table(
      columns: (auto, 1fr) * 4,
      align: (center + horizon, left + horizon),
      stroke: hairline,
      inset: (x: 3pt, y: 4pt),
      ..answers.map(cells).join(),
    )
  })
}

#for note in notes {
  block(below: 1.2em, beside(text(fill: accent, weight: "bold")[Note #note.number], 4.6em, note.text))
}
