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
  var prompt = {
    typed: source.hasAttribute("data-typed"),
    percent: source.hasAttribute("data-percent"),
    optional: source.tagName === "TEMPLATE",
  };
  part.innerHTML = source.innerHTML;
  source.replaceWith(part);
  var reply = state.replies[at] || (state.replies[at] = { typed: "", picked: [] });
  var list = part.querySelector(".cw-choices");
  var choices = list ? Array.from(list.children) : [];
  if (list && list.hasAttribute("data-shuffled")) shuffle(list, state.seed + at);
  if (isFront) ask(part, prompt, list, choices, reply);
  else showMarks(part, prompt, list, choices, reply, keys[at]);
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

// No choice passes a fixed one, as in `ChoiceAnswer.shuffled`. Both sides have the seed, so they agree.
function shuffle(list, seed) {
  var run = [];
  Array.from(list.children).concat(null).forEach(function (choice) {
    if (choice && !choice.hasAttribute("data-fixed")) return run.push(choice);
    while (run.length) {
      seed = (seed * 48271) % 2147483647;
      list.insertBefore(run.splice(Math.floor((seed / 2147483647) * run.length), 1)[0], choice);
    }
  });
}

function ask(part, prompt, list, choices, reply) {
  if (prompt.typed) {
    var input = element("input", "cw-input tappable");
    var reading = element("div", "cw-reading");
    if (!card.querySelector("#typeans")) input.id = "typeans";
    Object.assign(input, { type: "text", autocomplete: "off", placeholder: "Your answer (optional)" });
    input.setAttribute("autocapitalize", "off");
    input.setAttribute("aria-label", "Your answer");
    input.addEventListener("input", function () {
      reply.typed = input.value;
      reading.textContent = howRead(input.value, prompt.percent);
      remember(state);
    });
    input.addEventListener("keypress", function (event) {
      if (event.key === "Enter" && window.pycmd) window.pycmd("ans");
    });
    part.insertBefore(input, list);
  }
  if (prompt.optional && list) {
    var opener = element("button", "cw-opener tappable", "Choices");
    list.classList.add("cw-folded");
    opener.addEventListener("click", function () {
      list.classList.remove("cw-folded");
      opener.remove();
    });
    part.insertBefore(opener, list);
  }
  if (reading) part.insertBefore(reading, list);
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

function showMarks(part, prompt, list, choices, reply, key) {
  var right = key.dataset.right.split(",").filter(Boolean).map(Number);
  var reasons = Array.from((key.querySelector("template") || key).content.lastElementChild.children);
  choices.forEach(function (choice, at) {
    var picked = reply.picked.includes(at);
    if (right.includes(at)) explain(choice, "cw-correct", reasons[at].innerHTML);
    else if (picked) explain(choice, "cw-wrong", reasons[at].innerHTML);
    else if (!prompt.optional) explain(choice, "cw-passed", reasons[at].innerHTML);
    choice.classList.toggle("cw-picked", picked);
  });
  var wasTyped = prompt.typed && reply.typed.trim();
  if (wasTyped) part.insertBefore(verdict(reply.typed.trim(), prompt, key, reasons), list);
  if (prompt.optional && list && !reply.picked.length) list.remove();
  if (prompt.optional && !wasTyped && !reply.picked.length) part.remove();
  // Anki scrolls to #answer, which would hide the marks.
  var anchor = card.querySelector("hr#answer");
  if (anchor && part.isConnected) {
    anchor.removeAttribute("id");
    part.id = "answer";
  }
}

function verdict(text, prompt, key, reasons) {
  function numberIn(node) {
    return { type: "number", value: Number(node.dataset.value), tolerance: Number(key.dataset.tolerance), percent: prompt.percent };
  }
  var expected = numberIn(key);
  expected.mistakes = reasons
    .filter(function (reason) { return reason.dataset.value; })
    .map(function (reason) { return { answer: numberIn(reason), why: reason.innerHTML }; });
  var mark = markResponse(expected, text);
  var line = element("div", "cw-verdict");
  line.append(element("b", "", text));
  if (mark.right) line.append(" is right.");
  else {
    line.append(mark.readable ? " is not right. It is " : " is not a number that I can read. It is ");
    line.append(key.content.firstElementChild.cloneNode(true), ".");
  }
  line.append(element("div", "cw-reading", howRead(text, prompt.percent)));
  explain(line, mark.right ? "cw-correct" : "cw-wrong", mark.why);
  return line;
}

function explain(node, className, why) {
  node.classList.add(className);
  if (why) node.append(Object.assign(element("div", "cw-why"), { innerHTML: why }));
}
