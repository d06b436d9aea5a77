{# The student's sheets. Each value is put in as a Typst expression. No answer is among them. #}
{% include "quiz-sheet.typ" %}
{% include "quiz-section.typ" %}

#set document(title: title, date: none)
#set page(margin: (x: 20mm, top: 28mm, bottom: 21mm), header-ascent: 8mm)

#let rule(width) = box(width: width, stroke: (bottom: 0.5pt + muted), outset: (bottom: 2pt))
#let header(version, student) = {
  set text(size: 10pt)
  if student == none [Name #rule(1fr) #h(1.2em) Date #rule(32mm) #h(1.2em)] else {
    box(width: 1fr, [#strong(student.name) #h(1.2em) #student.id])
    h(1.2em)
  }
  box(stroke: 0.7pt + accent, radius: 2pt, inset: (x: 7pt), outset: (y: 5pt), text(fill: accent, weight: "bold")[Version #version])
}

#let writing-lines(count) = block(width: 100%, above: 0.3em, stack(
  ..range(count).map(_ => block(width: 100%, height: 8mm, stroke: (bottom: hairline))),
))

// Short choices share a line.
#let choices(part) = layout(room => {
  let widest = calc.max(..part.choices.map(choice => measure(choice.text).width)) + 3.2em.to-absolute()
  let count = part.choices.len()
  let columns = if count * widest <= room.width { calc.max(count, calc.min(4, calc.floor(room.width / widest))) }
    else if 2 * widest <= room.width { 2 } else { 1 }
  grid(
    columns: (1fr,) * columns,
    row-gutter: 1.1em,
    ..part.choices.map(choice => beside(bubble(choice.letter, square: part.pick_several), 1.9em, choice.text)),
  )
})

#let box-sizes = (
  number: (30mm, 9mm), words: (40mm, 9mm), complex: (46mm, 12mm), interval: (56mm, 9mm), list: (56mm, 9mm),
  expression: (96mm, 13mm), vector: (46mm, 22mm), matrix: (60mm, 26mm),
)
#let aside(words) = text(size: 0.85em, fill: muted, words)
#let lettered(part) = if part.letter != "" and part.prompt == "" [(#part.letter) ]

#let answer-box(part) = box(inset: (top: 0.5em), {
  let (width, height) = box-sizes.at(part.shape)
  let notes = (part.hint, if part.points > 0 and part.prompt == "" { counted(part.points) } else { "" }).filter(note => note != "")
  lettered(part)
  if part.name == "" [Answer] else { part.name }
  if notes != () { aside[ (#notes.join[; ])] }
  if part.name != "" and part.unit != "" [ =]
  h(0.6em)
  box(width: width, height: height, baseline: height / 2 - 0.3em, stroke: 0.6pt + muted, radius: 2pt)
  if part.unit != "" { h(0.5em); box(part.unit) }
})

// The choices, then room for working, then the boxes.
#let take-answers(parts, room) = {
  for part in parts.filter(part => part.choices != ()) {
    if part.label != "" { block(above: 1.2em, lettered(part) + part.label) }
    if part.pick_several { block(text(size: 0.9em, fill: muted, emph[Mark all that apply.])) }
    block(above: 1.3em, choices(part))
  }
  if room > 0mm { block(spacing: 0pt, height: room) }
  let written = parts.filter(part => part.choices == ())
  if written != () { block(width: 100%, above: 0pt, align(right, written.map(answer-box).join(h(1.4em, weak: true)))) }
}

#let ask(version, number, asked) = question(version, number, counted(asked.points), {
  asked.stem
  if asked.form == "open" { writing-lines(asked.lines) } else if asked.parts.all(part => part.prompt == "") {
    take-answers(asked.parts, if asked.space == none { asked.lines * 6mm } else { asked.space * 1mm })
  } else {
    for part in asked.parts {
      block(width: 100%, above: 1.2em, breakable: false, {
        place(top + right, dx: 4.6em, dy: 0.1em, text(size: 0.8em, fill: muted, counted(part.points)))
        beside(strong[(#part.letter)], 1.9em, part.prompt)
        take-answers((part,), if asked.space == none { 24mm } else { asked.space * 1mm / asked.parts.len() })
      })
    }
  }
})

{% for version in versions %}
#{
  let (number, student, questions) = {{ version }}
  let end = label("end-" + str(number))
  set page(header: header(number, student), footer: footer([#title · Version #number], end))
  pagebreak(weak: true)
  counter(page).update(1)
  title-block(title, [Score #rule(14mm) of #calc.round(questions.map(asked => asked.points).sum(), digits: 2)])
  {% if instructions %}
  block(below: 1.7em, {{ instructions }})
  {% endif %}
  for (index, asked) in questions.enumerate(start: 1) {
    section-above(questions, index)
    ask(number, index, asked)
  }
  {% if two_sided %}
  context if calc.odd(counter(page).get().first()) {
    colbreak()
    align(center, text(fill: muted, emph[There are no questions on this page.]))
  }
  {% endif %}
  [#metadata(none)#end]
}
{% endfor %}
