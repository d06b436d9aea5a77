{# Cut-out cards: a page of fronts, then their backs, mirrored for turning over on the long edge. #}
{% set tallest = 14 %}
{% include "quiz-text.typ" %}

#let (columns, rows) = (2, 4)
#set document(title: {{ title }}, date: none)
#set page(margin: 12mm, footer-descent: 3mm, footer: align(center, text(size: 7pt, fill: muted)[
  #{{ title }} · seed #{{ seed }} · Print on both sides at actual size, flipping on the long edge.
]))

// The type gets smaller until the text fits.
#let fitted(index, body) = layout(room => {
  let at(size) = block(width: room.width, text(size: size, body))
  let size = 12pt
  while size > 1pt and measure(at(size)).height > room.height { size *= 0.92 }
  if size < 5.5pt { [#metadata(index)<too-small>] }
  let is-one-line = measure(text(size: size, body)).width <= room.width
  block(width: 100%, height: room.height, align(horizon + if is-one-line { center } else { left }, text(size: size, body)))
})

#let front(card) = {
  card.text
  for part in card.parts {
    if part.label != "" { par[#part.label#if part.choices == () and part.name != "" [: ?]] }
    for choice in part.choices { align(left, beside(bubble(choice.letter), 1.9em, choice.text)) }
  }
}

#let back(card) = {
  if card.filled != "" { card.filled }
  for part in card.parts {
    if part.choices == () { par[#if part.name != "" [#part.name:] #strong(part.answer)] }
    for choice in part.choices.filter(choice => choice.correct) {
      align(left, beside(bubble(choice.letter, filled: true), 1.9em, choice.text))
    }
  }
  if card.solution != "" { parbreak(); card.solution }
}

// Only the fronts have cutting lines, so a printer that is a little off leaves none on the backs.
#let side(cards, is-back) = page(grid(
  columns: (1fr,) * columns,
  rows: (1fr,) * rows,
  inset: (x: 6mm, y: 6mm),
  stroke: if not is-back { (paint: luma(150), thickness: 0.4pt, dash: "dashed") },
  ..cards.enumerate().map(((place-on-sheet, (index, card))) => {
    let (x, y) = (calc.rem(place-on-sheet, columns), calc.quo(place-on-sheet, columns))
    grid.cell(x: if is-back { columns - 1 - x } else { x }, y: y, {
      if is-back and card.topic != () {
        place(bottom + center, dy: 3.5mm, box(height: 1em, clip: true, inset: (top: 2pt), text(size: 7pt, fill: muted, card.topic.first())))
      }
      fitted(index, if is-back { back(card) } else { front(card) })
    })
  }),
))

#for sheet in {{ cards }}.enumerate().chunks(columns * rows) {
  side(sheet, false)
  side(sheet, true)
}
