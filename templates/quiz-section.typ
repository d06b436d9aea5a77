{# The title and instructions of a part of the exam. #}
#let sections = {{ sections }}

// Nothing, unless the question with this number is the first of its part.
#let section-above(questions, number) = if sections != () {
  let at = questions.at(number - 1).section
  let (title, instructions) = sections.at(at)
  if questions.position(asked => asked.section == at) == number - 1 {
    let points = questions.filter(asked => asked.section == at).map(asked => asked.points).sum()
    if title != "" {
      block(sticky: true, width: 100%, above: 2em, below: 1em, inset: (bottom: 0.5em), stroke: (bottom: hairline), {
        text(size: 1.2em, weight: "bold", fill: accent, title)
        h(1fr)
        text(size: 0.8em, fill: muted, counted(points))
      })
    }
    if instructions != "" { block(sticky: true, below: 1.5em, instructions) }
  }
}
