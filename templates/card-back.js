// Marks the answers on the back of a card.
function showMarks(boxes) {
  var responses = boxes.map(({ reply }) => reply.typed.trim() || reply.picked);
  var marks = markParts(boxes.map(partIn), responses);
  var isAttempted = responses.some((response) => response.length);
  var rule = card.querySelector("hr#answer");
  boxes.forEach(function (box, at) {
    var { part, list, reply } = box;
    markChoices(box, marks[at]);
    if (reply.typed.trim()) part.insertBefore(verdict(box, marks[at]), list);
    if (box.typed && list && !reply.picked.length) list.remove();
    if (box.typed && !responses[at].length) {
      var isLabelled = boxes.length > 1 || part.previousElementSibling?.matches(".cw-label");
      if (isLabelled) part.append(keyAlone(box, isAttempted));
      else part.remove();
    }
  });
  // Anki scrolls to #answer, which would hide the marks.
  var first = boxes.find(({ part }) => part.isConnected);
  if (!rule || !first) return;
  rule.removeAttribute("id");
  first.part.id = "answer";
  if (Array.from(answer.childNodes).every((node) => keys.includes(node))) rule.remove();
}

function keyAlone({ key }, isAttempted) {
  var line = element("div", "cw-verdict", isAttempted ? "Left blank. It is " : "");
  line.append(key.content.firstElementChild.cloneNode(true), isAttempted ? "." : "");
  return line;
}

// The explanation of each choice.
function reasonsIn(key) {
  return Array.from((key.querySelector("template") || key).content.lastElementChild.children);
}

// A plain number is given by attributes, and its mistakes by its choices.
function partIn({ key, asks }) {
  if (key.dataset.part) return partFrom(key.dataset.part, key.content.querySelector("span + ol").children);
  var numberIn = (node) => ({ ...asks.answer, value: Number(node.dataset.value), tolerance: Number(key.dataset.tolerance) });
  var mistakes = reasonsIn(key).filter((reason) => reason.dataset.value).map((reason) => ({ answer: numberIn(reason), why: reason.innerHTML }));
  return { answer: { ...numberIn(key), mistakes: mistakes } };
}

function markChoices({ key, list, choices, reply, typed }, mark) {
  var right = key.dataset.right.split(",").filter(Boolean).map(Number);
  reasonsIn(key).forEach(function (reason, at) {
    var picked = reply.picked.includes(at);
    var isMissed = right.includes(at) && !picked && reply.picked.length && list.hasAttribute("data-several");
    if (isMissed) choices[at].append(element("div", "cw-missed", "You missed this one."));
    if (right.includes(at)) explain(choices[at], "cw-correct", reason.innerHTML);
    else if (picked && mark.follows) explain(choices[at], "cw-correct", "This is right, given your earlier answer.");
    else if (picked) explain(choices[at], "cw-wrong", reason.innerHTML);
    else if (!typed) explain(choices[at], "cw-passed", reason.innerHTML);
    choices[at].classList.toggle("cw-picked", picked);
  });
}

function verdict({ key, asks, reply }, mark) {
  var line = element("div", "cw-verdict");
  var unread = asks.answer.type === "number" ? ` is not a number ${asks.unit ? "in " + asks.unit : "that I can read"}.` : " is not in a form that I can mark.";
  var said = mark.follows ? " is right, given your earlier answer." : mark.right ? " is right." : mark.readable ? " is not right." : unread;
  line.append(element("b", "", reply.typed.trim()), said);
  if (mark.follows || !mark.right) line.append(mark.follows ? " The key: " : " It is ", key.content.firstElementChild.cloneNode(true), ".");
  line.append(Object.assign(element("div", "cw-reading"), { innerHTML: howRead(asks, reply.typed) }));
  explain(line, mark.right ? "cw-correct" : mark.readable ? "cw-wrong" : "cw-unsure", mark.why);
  return line;
}

function explain(node, className, why) {
  node.classList.add(className);
  // See `_STORED_AS` in `anki/faces.py`.
  if (why?.startsWith("No common mistake leads here;")) why = "Compare your working with the solution, step by step.";
  if (why) node.append(Object.assign(element("div", "cw-why"), { innerHTML: why }));
}
