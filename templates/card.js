// Shows one variant, takes an optional answer on the front, and marks it on the back.
// The back draws its question and its answer from one index, so they agree whatever was remembered.
var KEY = "cardwright";
var card = all(document, ".cw").pop();
var isFront = card.classList.contains("cw-front");
var question = card.querySelector(".cw-question");
var answer = card.querySelector(".cw-answer");
var others = card.querySelector(".cw-more-questions").children;
var state = isFront ? begin() : recall() || firstVariant();

if (state.index > 0) {
  question.innerHTML = others[state.index - 1].innerHTML;
  if (answer) answer.innerHTML = card.querySelector(".cw-more-answers").children[state.index - 1].innerHTML;
}
card.classList.add("cw-live");
var keys = all(card, ".cw-key");
all(question, ".cw-part").forEach(function (source, at) {
  var part = element("div", "cw-part");
  // A problem's choices stay out of sight until asked for; a choice card's are the question.
  var form = { typed: source.hasAttribute("data-typed"), optional: source.tagName === "TEMPLATE" };
  part.innerHTML = source.innerHTML;
  source.replaceWith(part);
  var reply = state.replies[at] || (state.replies[at] = { typed: "", picked: [] });
  var list = part.querySelector(".cw-choices");
  var choices = list ? Array.from(list.children) : [];
  if (list && list.hasAttribute("data-shuffled")) shuffle(list, state.seed + at);
  if (isFront) ask(part, form, list, choices, reply);
  else mark(part, form, list, choices, reply, keys[at]);
});

function all(parent, selector) {
  return Array.from(parent.querySelectorAll(selector));
}

function element(tag, className, text) {
  return Object.assign(document.createElement(tag), { className: className, textContent: text || "" });
}

function random(below) {
  return Math.floor(Math.random() * below);
}

function firstVariant() {
  return { note: card.dataset.note, index: 0, seed: 1, replies: [] };
}

// Some clients keep the page between sides and some keep only its storage, so use both.
function remember(value) {
  window[KEY] = value;
  try {
    sessionStorage.setItem(KEY, JSON.stringify(value));
    return true;
  } catch (blocked) {
    return false;
  }
}

function recall() {
  var saved = window[KEY];
  try {
    saved = saved || JSON.parse(sessionStorage.getItem(KEY));
  } catch (blocked) {
    return null;
  }
  return saved && saved.note === card.dataset.note && saved.index <= others.length ? saved : null;
}

function begin() {
  var last = recall();
  var count = others.length + 1;
  var fresh = firstVariant();
  if (remember(fresh)) {
    fresh.index = last ? (last.index + 1 + random(count - 1)) % count : random(count);
    fresh.seed = 1 + random(2e9);
    remember(fresh);
  }
  return fresh;
}

function shuffle(list, seed) {
  for (var left = list.children.length; left > 0; left--) {
    seed = (seed * 48271) % 2147483647;
    list.append(list.children[Math.floor((seed / 2147483647) * left)]);
  }
}

function ask(part, form, list, choices, reply) {
  if (form.typed) {
    var input = element("input", "cw-input tappable");
    if (!card.querySelector("#typeans")) input.id = "typeans";
    Object.assign(input, { type: "text", autocomplete: "off", placeholder: "Your answer (optional)" });
    input.setAttribute("autocapitalize", "off");
    input.setAttribute("aria-label", "Your answer");
    input.addEventListener("input", function () {
      reply.typed = input.value;
      remember(state);
    });
    input.addEventListener("keypress", function (event) {
      if (event.key === "Enter" && window.pycmd) window.pycmd("ans");
    });
    part.insertBefore(input, list);
  }
  if (form.optional && list) {
    var opener = element("button", "cw-opener tappable", "Choices");
    list.classList.add("cw-folded");
    opener.addEventListener("click", function () {
      list.classList.remove("cw-folded");
      opener.remove();
    });
    part.insertBefore(opener, list);
  }
  choices.forEach(function (choice, at) {
    function pick() {
      var rest = reply.picked.filter(function (other) { return other !== at; });
      var kept = list.hasAttribute("data-several") ? rest : [];
      reply.picked = rest.length < reply.picked.length ? rest : kept.concat(at);
      choices.forEach(function (other, n) { other.setAttribute("aria-checked", reply.picked.includes(n)); });
      remember(state);
    }
    choice.classList.add("tappable");
    choice.tabIndex = 0;
    choice.setAttribute("role", list.hasAttribute("data-several") ? "checkbox" : "radio");
    choice.setAttribute("aria-checked", false);
    choice.addEventListener("click", pick);
    choice.addEventListener("keydown", function (event) {
      if (event.key === " ") pick(event.preventDefault());
    });
  });
}

function mark(part, form, list, choices, reply, key) {
  var right = key.dataset.right.split(",").filter(Boolean).map(Number);
  var reasons = Array.from((key.querySelector("template") || key).content.lastElementChild.children);
  choices.forEach(function (choice, at) {
    var picked = reply.picked.includes(at);
    if (right.includes(at)) explain(choice, "cw-correct", reasons[at]);
    else if (picked) explain(choice, "cw-wrong", reasons[at]);
    else if (!form.optional) explain(choice, "cw-passed", reasons[at]);
    choice.classList.toggle("cw-picked", picked);
  });
  var wasTyped = form.typed && reply.typed.trim();
  if (wasTyped) part.insertBefore(verdict(reply.typed.trim(), key, reasons), list);
  if (form.optional && list && !reply.picked.length) list.remove();
  if (form.optional && !wasTyped && !reply.picked.length) part.remove();
  // Anki scrolls to #answer, which would hide the marks.
  var anchor = card.querySelector("hr#answer");
  if (anchor && part.isConnected) {
    anchor.removeAttribute("id");
    part.id = "answer";
  }
}

function verdict(text, key, reasons) {
  var value = Number(key.dataset.value);
  var tolerance = Number(key.dataset.tolerance);
  var number = readNumber(text, value);
  var line = element("div", "cw-verdict");
  line.append(element("b", "", text));
  if (isWithin(number, value, tolerance)) {
    line.classList.add("cw-correct");
    line.append(" is right.");
    return line;
  }
  line.append(number === null ? " is not a number that I can read. It is " : " is not right. It is ");
  line.append(key.content.firstElementChild.cloneNode(true), ".");
  var mistake = reasons.find(function (reason) {
    return reason.dataset.value && isWithin(number, Number(reason.dataset.value), tolerance);
  });
  explain(line, "cw-wrong", mistake);
  return line;
}

function explain(node, className, reason) {
  node.classList.add(className);
  if (reason && reason.innerHTML) node.append(Object.assign(element("div", "cw-why"), { innerHTML: reason.innerHTML }));
}
