// Reads 0.35, 0,35, 7/20, 3.5e-1, 35%, −2 and 5.4×10^-63; null for anything else.
// 1,250 and 35% could each be either of two numbers: it is the one nearer to `expected`.
function readNumber(text, expected) {
  if (/^\s*[-+\u2212]?[1-9]\d{0,2},\d{3}\s*$/.test(text)) {
    var whole = readNumber(text.replace(",", ""));
    if (Math.abs(whole - expected) < Math.abs(whole / 1000 - expected)) return whole;
  }
  var plain = String(text)
    .replace(/[\u2212\u2013\u207b]/g, "-")
    .replace(/10(?=-?[\u2070\u00b9\u00b2\u00b3\u2074-\u2079])/, "10^")
    .normalize("NFKC")
    .replace(/\u2044/g, "/")
    .trim()
    .replace(/(\d)\s(?=\d{3}(?!\d|\s*\/))/g, "$1");
  if (/\d\s+\d/.test(plain) || /[\u00bc-\u00be\u2150-\u215e]/.test(String(text).trim().slice(1))) return null;
  plain = plain.replace(/\s/g, "").replace(/[x\u00d7\u00b7*]10(?:\^|\*\*)[({]?([-+]?\d+)[)}]?$/i, "e$1");
  var percent = /%$/.test(plain);
  var terms = plain.replace(/%$/, "").split("/").map(function (term) {
    // Commas group digits only where they cannot be a decimal comma.
    var grouped = /^[-+]?[1-9]\d{0,2}((,\d{3}){2,}(\.\d*)?|,\d{3}\.\d*)$/.test(term);
    var pointed = grouped ? term.replace(/,/g, "") : term.replace(",", ".");
    return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(pointed) ? Number(pointed) : NaN;
  });
  var value = terms.length === 2 ? terms[0] / terms[1] : terms[0];
  if (percent && !(Math.abs(value - expected) < Math.abs(value / 100 - expected))) value /= 100;
  return terms.length <= 2 && isFinite(value) ? value : null;
}

// The slack is for binary rounding alone, so that a value exactly at the tolerance counts.
function isWithin(typed, value, tolerance) {
  return typed !== null && Math.abs(typed - value) <= tolerance + 1e-14 * Math.abs(value);
}
