{# The answer sheets. The words may be changed, but the reader needs each code, bubble and box where it is, #}
{# and bare paper for 1.2 mm around each bubble. Lengths are in millimetres. #}
#let frame = {{ frame }}
#let shapes = {{ shapes }}
#let title = {{ title }}
#let is-key = {{ is_key }}

#set document(title: title, date: none)
#let (paper-width, paper-height) = {{ (215.9, 279.4) if paper == "letter" else (210, 297) }}
#set page(
  width: paper-width * 1mm,
  height: paper-height * 1mm,
  margin: (x: (paper-width - frame.width) / 2 * 1mm, y: (paper-height - frame.height) / 2 * 1mm),
)
#set text(font: {{ fonts }}, size: 9pt, hyphenate: false, ligatures: false)
#set par(leading: 0.45em)

#let at(x, y, body) = place(top + left, dx: x * 1mm, dy: y * 1mm, body)
#let centred(x, y, body) = at(x - 3, y - 3, box(width: 6mm, height: 6mm, align(center + horizon, body)))
#let ring(fill: none) = circle(radius: frame.radius * 1mm, stroke: 0.25mm, fill: fill)
#let rule(width) = box(width: width, stroke: (bottom: 0.5pt), outset: (bottom: 2pt))
// One line, made smaller if it is too long.
#let fitted(width, body) = context {
  let ratio = calc.min(1, width * 1mm / calc.max(measure(body).width, 1pt))
  box(scale(ratio * 100%, reflow: true, box(width: measure(body).width + 1pt, body)))
}

// What is printed in a bubble is small and thin, so that a tick stands out against it.
#let symbol(value) = text(
  font: "DejaVu Sans Mono",
  size: if value == "/" { 4.8pt } else { 5.7pt },
  fill: luma(60),
  top-edge: "bounds",
  bottom-edge: "bounds",
  ("-": "−", ".": "•").at(value, default: value),
)

#let drawn = shapes.map(shape => box(width: frame.field * 1mm, height: shape.height * 1mm, {
  for (x, y) in shape.boxes { centred(x, y, rect(width: 4.9mm, height: 5.2mm, stroke: 0.15mm)) }
  if shape.kind == "number" { at(shape.boxes.at(-3).first() - 2.4, 0.9, text(size: 7pt)[× 10 to the]) }
  for (x, y, value, group) in shape.bubbles {
    centred(x, y, ring())
    if shape.kind == "words" or value == "none" { at(x + 4, y - 1.2, fitted(43, value)) }
    else if value.len() > 1 { at(x + 3.2, y - 1, fitted(5.6, text(size: 8pt, value))) }
    else { centred(x, y, symbol(value)) }
  }
  if shape.kind == "points" {
    place(top + left, rect(width: 100%, height: 100% - 2mm, radius: 1mm, stroke: (thickness: 0.15mm, dash: "dashed")))
  }
}))

#let field(it) = {
  let shape = shapes.at(it.shape)
  let note(words) = text(size: 7pt, words)
  at(it.x, it.y, drawn.at(it.shape))
  if shape.kind == "number" {
    at(it.x, it.y + 0.7, fitted(43, [#strong(it.label) #if it.unit != "" { note[#h(1em) in #it.unit] }]))
  } else {
    at(it.x + if shape.kind == "points" { 1 } else { 0 }, it.y + shape.bubbles.first().y - 1.1, fitted(7.5, strong(it.label)))
  }
  if it.several { at(it.x, it.y + 5.2, text(size: 5.5pt, par(leading: 0.2em)[all that\ apply])) }
  if shape.kind == "points" {
    at(it.x + 10, it.y + 1.3, note[Teacher: points out of #calc.round(it.points, digits: 2)#if it.points >= 10 [, added up]])
  }
  if is-key {
    for index in it.right {
      let bubble = shape.bubbles.at(index)
      centred(it.x + bubble.x, it.y + bubble.y, ring(fill: black))
      if shape.kind == "number" {
        let (x, y) = shape.boxes.at(bubble.group)
        centred(it.x + x, it.y + y, text(size: 11pt, bubble.value.replace("-", "−")))
      }
    }
  }
}

#let instructions(kinds) = {
  set text(size: 8.5pt)
  let example = box(baseline: 15%, circle(radius: 1.3mm, fill: black))
  [*Fill bubbles completely* #example with a dark pen or a soft pencil. Do not tick. To change one, erase it well or cross it out.]
  if "number" in kinds [
    *Numbers:* write one character in each box, then fill the matching bubble below it. The first box is for a minus
    sign, and the last three are for a power of ten. Leave the boxes that you do not need empty.
  ]
  if "points" in kinds [ *Dashed frames* are for the teacher: answer those questions on the question paper.]
}

#for sheet in {{ sheets }} {
  for (number, it) in sheet.pages.enumerate(start: 1) {
    page({
      for code in it.codes { at(code.x, code.y, image(bytes(code.svg), format: "svg", width: frame.code * 1mm)) }
      let (left, room) = (frame.code + 5, frame.width - 2 * frame.code - 10)
      at(left, 0.5, fitted(room - 36, text(size: 13pt, strong(title + if is-key { " · KEY" }))))
      at(left, 1, box(width: room * 1mm, align(right, text(size: 11pt, strong[Version #sheet.version]))))
      at(left, 10.5, text(size: 12pt, if sheet.name + sheet.id == "" {
        box(width: room * 1mm)[Name #rule(1fr) #h(1em) ID #rule(40mm)]
      } else { fitted(room, [#strong(sheet.name) #h(1em) #sheet.id]) }))
      at(0, 18, box(width: frame.width * 1mm, instructions(it.fields.map(each => shapes.at(each.shape).kind))))
      for each in it.fields { field(each) }
      at(left, frame.height - 8, box(width: room * 1mm, align(center)[
        Answer sheet · Exam #{{ code }} · Page #number of #sheet.pages.len() · Do not write on the corner codes.
      ]))
    })
  }
  {% if two_sided %}
  if calc.odd(sheet.pages.len()) { page[] }
  {% endif %}
}
