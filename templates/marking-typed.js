// Reads typed words and numbers, as `model/typed.py` does.
var MIXED_NUMBER = /\d\s*(?:[\u00bc-\u00be\u2150-\u215e]|\\[dt]?frac(?:\s*(?:\{\d+\}|\d)){2})/;
var TEX_ARGUMENT = / ?(?:(\d)|\{((?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)\})/;
var TEX_FRACTION = new RegExp("\\\\[dt]?frac" + TEX_ARGUMENT.source.repeat(2));

// Whether this device writes one and a half as 1,5.
function hasDecimalComma() {
  try {
    return (1.5).toLocaleString(navigator.language).includes(",");
  } catch (invalidLanguage) {
    return false;
  }
}

// With one spelling for each sign, single spaces, and TeX's fractions in brackets.
function tidied(text) {
  text = text
    .replace(/[⁻⁺]?[⁰¹²³⁴-⁹]+/g, "^($&)")
    .normalize("NFKC")
    .replace(/\*\*/g, "^")
    .replace(/[−–]/g, "-")
    .replace(/\\(?:left|right)/g, "")
    .replace(/[×·⋅∙]|\\cdot|\\times/g, "*")
    .replace(/[⁄÷]/g, "/")
    .replace(/\s+/g, " ")
    .trim();
  while (TEX_FRACTION.test(text)) text = text.replace(TEX_FRACTION, "(($1$2)/($3$4))");
  return text;
}

// What follows "x =" or "f'(x) =", without TeX's dollar signs around it.
function withoutName(text) {
  return text.trim().replace(/^\$([^$]+)\$$/, "$1").trim().replace(/^(?:\p{L}[\p{L}\p{N}_'’′()/^*\u0300-\u036f -]{0,19}|\(x, ?y(?:, ?z)?\) ?)?[=≈] ?|^~ ?|^about |^approx\.? /u, "");
}

function readWords(text) {
  var words = tidied(text).toLowerCase().replace(/∞|\binfinity\b|\binfty\b|\boo\b/g, "inf");
  words = words.replace(/n['’]t /g, " not ").replace(/[.!]$/, "");
  words = words.replace(/fail to reject/g, "do not reject").replace(/(reject|retain) (?:h_?[0o]|the null(?: hypothesis)?)$/, "$1");
  return words.replace(/ ?([-+*/^=<>(),]) ?/g, "$1").trim().replace(/^\+/, "");
}

function readTruth(text) {
  var words = readWords(text);
  return /^(true|t|yes|y)$/.test(words) ? true : /^(false|f|no|n)$/.test(words) ? false : null;
}

// `decimalComma` settles only what could be two numbers, as 16,000 can.
// A single point is always a decimal point, since keys are printed so.
function readDecimal(text, decimalComma) {
  var eitherComma = /^[-+]?[1-9]\d{0,2},\d{3}$/.test(text);
  if (/^[-+]?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?$/.test(text) && !(decimalComma && eitherComma)) {
    text = text.replace(/,/g, "");
  } else if (/^[-+]?[1-9]\d{0,2}((\.\d{3})+,\d*|(\.\d{3}){2,})$/.test(text)) {
    text = text.replace(/\./g, "");
  }
  text = text.replace(/,/g, ".");
  return /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/.test(text) ? Number(text) : NaN;
}

// Reads 0.35, 0,35, 7/20, 3.5e-1, 35%, 12 500 and 5.4×10^-63; null for anything else.
// `%` means hundredths unless `percent` is true, which says that a percentage is asked for.
function readNumber(text, percent, decimalComma = hasDecimalComma()) {
  var plain = tidied(text).toLowerCase().replace(/(\d)[ '\u2019](?=\d{3}(?!\d| ?\/))/g, "$1");
  if (/\d \d/.test(plain) || MIXED_NUMBER.test(text)) return null;
  plain = plain.replace(/ /g, "").replace(/^([-+]?)\(\(([^()]+)\)\/\(([^()]+)\)\)(?=%?$)/, "$1$2/$3");
  plain = plain.replace(/(?:^([-+]?)|[x*])10\^[({]?([-+]?\d+)[)}]?(?=%?$)/, function (_, sign, power) {
    return (sign === undefined ? "e" : sign + "1e") + power;
  });
  var terms = plain.replace(/%$/, "").split("/").map(function (term) { return readDecimal(term, decimalComma); });
  var value = terms.length === 2 ? terms[0] / terms[1] : terms[0];
  if (plain.endsWith("%") && percent !== true) value /= 100;
  return terms.length <= 2 && isFinite(value) ? value : null;
}

// Of a decimal such as 0.198, 19.8% or 2.0e-1. A lone digit has none, as it may be a mere guess.
function digitsIn(text) {
  var decimal = /^[-+]?([\d.,]{2,})(?:e[-+]?\d+| ?[x*] ?10\^\S+)? ?%?$/i.exec(tidied(text));
  return decimal ? decimal[1].replace(/[.,]/g, "").replace(/^0+/, "").length : 0;
}

// Half a unit of the last digit of a decimal such as 0.447, or else 0.
function roundingOf(text) {
  var decimal = /^[-+]?\d*[.,](\d+)$/.exec(tidied(text));
  return decimal ? 0.5 * 0.1 ** decimal[1].length : 0;
}
