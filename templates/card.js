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
var boxes = all(question, ".cw-part").map(function (source, at) {
  var part = element("div", "cw-part");
  var plainNumber = { answer: { type: "number", percent: source.hasAttribute("data-percent") } };
  part.innerHTML = source.innerHTML;
  source.replaceWith(part);
  var list = part.querySelector(".cw-choices");
  var box = {
    part: part,
    list: list,
    choices: list ? Array.from(list.children) : [],
    reply: state.replies[at] || (state.replies[at] = { typed: "", picked: [] }),
    key: keys[at],
    // A problem's choices stay out of sight until asked for; a choice card's are the question.
    typed: source.hasAttribute("data-typed"),
    asks: source.dataset.asks ? JSON.parse(source.dataset.asks) : plainNumber,
    example: source.dataset.example,
  };
  if (list && list.hasAttribute("data-shuffled")) shuffle(list, state.seed + at);
  return box;
});
if (isFront) boxes.forEach(ask);
else showMarks(boxes);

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

{% include "card-front.js" %}


{% include "card-back.js" %}
