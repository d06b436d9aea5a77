// Takes the expected unit, and no other, off a typed answer, as `model/typed_unit.py` does.
var UNIT_WORDS = new Map(Object.entries({
  meter: "m", metre: "m", second: "s", sec: "s", minute: "min", hour: "h", hr: "h",
  gram: "g", liter: "L", litre: "L", mole: "mol", kelvin: "K",
  newton: "N", joule: "J", watt: "W", pascal: "Pa", volt: "V", amp: "A", ohm: "Ω",
  degree: "°", deg: "°", radian: "rad", percent: "%", dollar: "$", euro: "€",
}));
Array.from(UNIT_WORDS).forEach(function ([word, unit]) {
  Object.entries({ mega: "M", kilo: "k", centi: "c", milli: "m" }).forEach(([prefix, short]) => UNIT_WORDS.set(prefix + word, short + unit));
});
var UNIT_FACTOR = /([\p{L}°%$€£]+)(?:\^?\(?(-?\d)\)?)?/gu;

function withoutUnit(text, unit) {
  if (!unit) return text;
  var spelled = spelledUnit(unit);
  // Small letters are forgiven, unless they would make milli of mega or pico of peta.
  var spellings = [spelled, spelled.replace(/^k/, "K"), /M|P[A-Z]/.test(spelled) ? spelled : spelled.toLowerCase()];
  for (var at = Math.max(text.length - 40, 1); at < text.length; at++) {
    var splitsAWord = /^(\p{L}\p{L}|\d\d)/u.test(text.slice(at - 1));
    var rest = text.slice(at);
    if (!splitsAWord && (rest === unit || (spelled && spellings.includes(spelledUnit(rest))))) return text.slice(0, at).trim();
  }
  return "$€£".includes(unit) && text.replace(/^-+/, "").startsWith(unit) ? text.replace(unit, "") : text;
}

// The same for all ways to write a unit, such as ms-2; empty if it is none.
function spelledUnit(unit) {
  var plain = tidied(unit).replace(/ per /g, "/").replace(/ squared/g, "^2").replace(/μ/g, "u");
  var factor = UNIT_FACTOR.source, powers = new Map();
  if (plain.split("(").length !== plain.split(")").length) return "";
  if (!new RegExp("^[(]?(?:1?/)?" + factor + "(?:[ */.()]+" + factor + ")*\\)?$", "u").test(plain)) return "";
  plain.split("/").forEach(function (side, below) {
    for (var [, name, power] of side.matchAll(UNIT_FACTOR)) {
      name = UNIT_WORDS.get(name.toLowerCase().replace(/s$/, "")) || name;
      powers.set(name, (powers.get(name) || 0) + Number(power || 1) * (below ? -1 : 1));
    }
  });
  return Array.from(powers, ([name, power]) => name + (power === 1 ? "" : power)).join("");
}
