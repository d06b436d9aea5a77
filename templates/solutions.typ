{# The worked solutions, a few `versions` at a time. #}
{% include "quiz-sheet.typ" %}
{% include "quiz-section.typ" %}

#set document(title: title + " (solutions)", date: none)
#set page(margin: (x: 18mm, top: 18mm, bottom: 21mm))
#set text(size: 10pt)

#let solve(version, number, asked) = question(version, number, counted(asked.points), {
  if asked.filled == "" { asked.stem } else { asked.filled }
  for part in asked.parts.filter(part => part.prompt != "") { block(beside(strong[(#part.letter)], 1.9em, part.prompt)) }
  let verdicts = for part in asked.parts {
    let letter = if part.letter != "" [(#part.letter) ]
    let notes = (
      if part.points > 0 { counted(part.points) },
      if part.hint != "" and part.shape != "words" and part.choices == () { part.hint },
      if part.accepted != "" [accept #part.accepted],
      if part.follows [allow follow-on from earlier parts],
    ).filter(note => note != none)
    let notes = if notes != () { h(1em); text(size: 0.9em, fill: muted, notes.join[ · ]) }
    if part.choices == () {
      par[#letter#if part.name == "" [Answer] else { part.name }: #strong(part.answer)#notes]
    } else {
      if part.label != "" { par[#letter#part.label#notes] }
      for choice in part.choices {
        beside(bubble(choice.letter, filled: choice.correct), 1.9em, {
          choice.text
          if choice.why != "" { h(1em); text(size: 0.9em, fill: muted, choice.why) }
        })
      }
    }
  }
  if verdicts != none or asked.solution != "" {
    block(width: 100%, fill: tint, inset: 0.8em, radius: 2pt, { verdicts; if asked.solution != "" { parbreak(); asked.solution } })
  }
})

{% for version in versions %}
#{
  let (number, student, questions) = {{ version }}
  let end = label("end-" + str(number))
  set page(footer: footer([#title · Solutions · Version #number], end))
  pagebreak(weak: true)
  counter(page).update(1)
  title-block(title + ": worked solutions", align(right)[#if student != none [#student.name \ ] Version #number])
  for (index, asked) in questions.enumerate(start: 1) {
    section-above(questions, index)
    solve(number, index, asked)
  }
  [#metadata(none)#end]
}
{% endfor %}
