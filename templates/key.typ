{# The teacher's key. A long one is set in pieces: `grid` alone first, then a few `versions` at a time. #}
{% include "quiz-sheet.typ" %}

#set document(title: title + " (key)", date: none)
#set page(margin: (x: 18mm, top: 18mm, bottom: 21mm))
#set text(size: 10pt)

#let subtitle(words) = block(above: 1.8em, below: 1.1em, sticky: true, text(size: 13pt, weight: "bold", fill: accent, words))

// A row for each version if the answers are narrow enough, and otherwise a small table for each.
#let answer-grid(versions) = layout(room => {
  set text(size: 9pt)
  set table(stroke: hairline, inset: (x: 3pt, y: 5pt))
  let cell(lines) = if lines == () { text(fill: muted, emph[see solution]) } else { stack(spacing: 0.7em, ..lines) }
  let head(words) = table.cell(fill: tint, text(fill: accent, weight: "bold", words))
  let count = versions.first().answers.len()
  let widest = calc.max(..versions.map(version => version.answers).join().map(lines => measure(cell(lines)).width))
  if versions.len() > 1 and count * (widest + 7pt) + 42pt <= room.width {
    table(
      columns: (42pt,) + (1fr,) * count,
      align: center + horizon,
      table.header(head[Version], ..range(count).map(index => head[#(index + 1)])),
      ..versions.map(version => (head[#version.number], ..version.answers.map(cell))).join(),
    )
  } else {
    let columns = calc.min(count, calc.clamp(calc.floor(room.width / (widest + 28pt)), 4, 10))
    for version in versions {
      block(breakable: count > 50, below: 1.4em, {
        if versions.len() > 1 { block(below: 0.6em, sticky: true, strong[Version #version.number]) }
        table(
          columns: (20pt, 1fr) * columns,
          align: (center + horizon, left + horizon),
          ..version.answers.enumerate(start: 1).map(((number, lines)) => (head[#number], cell(lines))).join(),
        )
      })
    }
  }
})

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

#set page(footer: footer([#title · Key], <end>))
{% if grid %}
#title-block(title + ": key", text(fill: muted)[#{{ version_count }} #if {{ version_count }} == 1 [version] else [versions]])
#subtitle[Answers at a glance]
#answer-grid({{ grid }})
{% endif %}
{% if version_count > 1 %}
{% if grid %}
#metadata(none)<end>
{% endif %}
{% for version in versions %}
#{
  let (number, questions) = {{ version }}
  let end = label("end-" + str(number))
  set page(footer: footer([#title · Key · Version #number], end))
  pagebreak(weak: true)
  counter(page).update(1)
  subtitle[Version #number: worked solutions]
  for (index, asked) in questions.enumerate(start: 1) { solve(number, index, asked) }
  [#metadata(none)#end]
}
{% endfor %}
{% else %}
#subtitle[Version 1: worked solutions]
#for (index, asked) in {{ versions[0].questions }}.enumerate(start: 1) { solve(1, index, asked) }
#metadata(none)<end>
{% endif %}
