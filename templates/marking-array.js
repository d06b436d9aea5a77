// Reads a typed vector, matrix, list or interval into cells, as `model/typed_array.py` does.
function readArray(text, decimalComma) {
  var whole = tidied(text)
    .replace(/\+\/-/g, "±")
    .replace(/<=/g, "≤")
    .replace(/^[<⟨](.*)[>⟩]$/, "($1)")
    .replace(/^between |^from /i, "")
    .replace(/,? (?:and|or|to|&) /gi, ", ")
    .replace(/^\p{L} ?(<|≤|>=?|≥)([^<≤>≥]+)$/u, (_, sign, end) =>
      ({ "<": `(-inf, ${end})`, "≤": `(-inf, ${end}]`, ">": `(${end}, inf)` })[sign] || `[${end}, inf)`,
    )
    .replace(/^([^<≤]+)([<≤]) ?\p{L}+ ?([<≤])([^<≤]+)$/u, (_, low, left, right, high) =>
      (left === "<" ? "(" : "[") + low + ", " + high + (right === "<" ? ")" : "]"),
    );
  var plain = whole.replace(/([)\]])(?:\^?[Tt]|')$/, "$1");
  var transposed = plain !== whole, factor = "";
  var front = /^([^,; ]+?) ?\*? ?([(\[{]_*[)\]}])$/.exec(masked(plain));
  if (front && plain.slice(0, front[1].length).includes("/")) {
    factor = plain.slice(0, front[1].length);
    plain = plain.slice(-front[2].length);
  }
  var { inside, brackets } = unwrapped(plain);
  var inGroups = /^[(\[{]_*[)\]}](?:[, ]*[(\[{]_*[)\]}])+$/.test(masked(inside));
  var groups = Array.from(masked(inside).matchAll(/[(\[{]_*[)\]}]/g), (group) => inside.slice(group.index, group.index + group[0].length));
  var rows = (inGroups ? groups : splitOutside(inside, ";")).map((row) =>
    cellsOfRow(unwrapped(row).inside, decimalComma, inside.includes(";")),
  );
  if (transposed && rows.every((row) => row.length === rows[0].length)) rows = rows[0].map((_, at) => rows.map((row) => row[at]));
  return { rows: rows, brackets: brackets, factor: factor };
}

// "y=3, x=2" is (2, 3). It gives no cells if the names have no usual order, as m and c have not.
function inOrderOfNames(cells) {
  var named = cells.map((cell) => /^([\p{L}\p{N}_]*?)([\p{L}\p{N}_]) ?=(.+)$/u.exec(cell));
  if (named.includes(null)) return [];
  var place = (found) => "xyzw abcd 0123456789".indexOf(found[2].toLowerCase());
  var [first] = named.sort((a, b) => place(a) - place(b));
  var isRun = named.every((found, at) => place(first) >= 0 && place(found) === place(first) + at && found[1] === first[1]);
  return isRun ? named.map((found) => found[3].trim()) : [];
}

// Where commas are decimal, one between digits belongs to its number if something else parts entries.
function cellsOfRow(row, decimalComma, hasSemicolons) {
  if (decimalComma && (hasSemicolons || row.includes(" "))) row = row.replace(/(\d),(?=\d)/g, "$1.");
  if (masked(row).includes(",")) return splitOutside(row, ",");
  return splitOutside(row.replace(/ ?([-+]) | ?([*/^±=]) ?/g, "$1$2"), " ");
}

// With _ for everything inside brackets.
function masked(text) {
  var depth = 0;
  return text.replace(/[^]/g, function (character) {
    depth -= ")]}".includes(character);
    var shown = depth > 0 ? "_" : character;
    depth += "([{".includes(character);
    return shown;
  });
}

function splitOutside(text, separator) {
  var start = 0;
  return masked(text).split(separator).map((piece) => text.slice(start, (start += piece.length + 1) - 1).trim());
}

function unwrapped(text) {
  var isGroup = /^[(\[{]_*[)\]}]$/.test(masked(text));
  return isGroup ? { inside: text.slice(1, -1).trim(), brackets: text[0] + text.slice(-1) } : { inside: text, brackets: "" };
}
