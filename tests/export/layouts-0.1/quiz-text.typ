{# How the text of a card looks on paper. Every PDF layout includes this. #}
#let accent = rgb("#1f4e79")
#let muted = luma(95)
#let hairline = 0.4pt + luma(170)
#let tint = rgb("#eef2f7")
#let tallest = {{ tallest | default(32) }} * 1em // A picture or a formula is scaled down to this.

#set text(font: {{ fonts }}, size: 11pt, hyphenate: false, ligatures: false)
#set par(leading: 0.62em, spacing: 0.9em)
#set list(indent: 0.4em, spacing: 0.7em)
#set enum(indent: 0.4em, spacing: 0.7em)
#set page(paper: {{ "us-letter" if paper == "letter" else "a4" }})

// Sizes are in ems. The drawing has a margin of `overhang` all round, which takes no room.
#let card-formula(svg, width, height, depth, overhang, display) = {
  let at(em) = {
    // Ordinary ascenders and descenders reach into the space between lines, as those of letters do.
    let (above, below) = (calc.max(height - 0.18, 0), calc.max(depth - 0.28, 0))
    box(width: width * em, height: (above + below) * em, baseline: below * em, place(
      top + left,
      dx: -overhang * em,
      dy: (above - height - overhang) * em,
      image(
        bytes(svg),
        format: "svg",
        fit: "stretch",
        width: (width + 2 * overhang) * em,
        height: (height + depth + 2 * overhang) * em,
      ),
    ))
  }
  let fitted = if width < 6 and height + depth < 6 { at(1em) } else {
    box(layout(room => at(calc.min(
      1em.to-absolute(),
      room.width / calc.max(width, 1),
      tallest.to-absolute() / calc.max(height + depth, 1),
    ))))
  }
  if display { block(width: 100%, above: 1em, below: 1.1em, align(center, fitted)) } else { fitted }
}

#let card-picture(name, pixels) = box(layout(room => {
  let natural = measure(image(name))
  let wanted = if pixels == none { natural.width * 0.75 } else { pixels * 0.75pt }
  image(name, width: calc.min(wanted, room.width, tallest.to-absolute() * 0.7 * (natural.width / natural.height)))
}))

// A table with more columns than there is room for is set wider and scaled down.
#let card-table(columns, ..cells) = layout(room => {
  let whole = table(columns: columns, stroke: hairline, inset: (x: 0.55em, y: 0.5em), align: left, ..cells)
  let needed = calc.min(measure(whole).width, columns * 6em.to-absolute())
  if needed <= room.width { whole } else {
    set text(size: 1em * (room.width / needed))
    whole
  }
})

#let mono = text.with(font: "DejaVu Sans Mono", size: 0.82em)
#let card-code(body) = mono(body)
#let card-listing(body) = block(width: 100%, fill: luma(246), inset: 0.7em, radius: 2pt, align(left, mono(body)))
#let card-token(class, body) = {
  let colours = (c: luma(100), k: rgb("#7a2390"), s: rgb("#1d6a33"), m: rgb("#94480a"))
  text(fill: colours.at(class.first(), default: black), body)
}
#let card-quote(body) = block(stroke: (left: 1.5pt + luma(190)), inset: (left: 0.8em, y: 0.25em), body)
#let card-heading(body) = block(sticky: true, strong(body))
#let card-mark(body) = {
  let yellow = rgb("#fff0b3")
  set box(fill: yellow, outset: (x: 1pt, y: 3pt)) // A highlight passes over formulas.
  highlight(fill: yellow, extent: 1pt, strong(body))
}
#let card-small(body) = text(size: 0.85em, body)
#let card-rule() = line(length: 100%, stroke: hairline)
// All blanks are equally wide, and high enough to write in.
#let card-blank() = box(width: 10em, height: 1.5em, baseline: 0.2em, stroke: (bottom: 0.5pt))
#let stand-in(words) = box(stroke: hairline, inset: (x: 0.4em), outset: (y: 0.3em), text(fill: muted, size: 0.85em, words))
#let card-missing() = stand-in[missing picture]
#let card-sound() = stand-in[sound]

#let bubble(letter, filled: false, square: false) = box(
  width: 1.3em,
  height: 0.7em,
  outset: (y: 0.3em),
  radius: if square { 0.15em } else { 0.65em },
  stroke: 0.5pt + accent,
  fill: if filled { accent },
  align(center + horizon, text(size: 0.72em, fill: if filled { white } else { accent }, weight: "bold", letter)),
)

// A mark with text beside it, on the baseline of the text's first line.
#let beside(mark, indent, body) = terms(
  separator: none, indent: 0pt, hanging-indent: indent, terms.item(box(width: indent, text(weight: "regular", mark)), body),
)
