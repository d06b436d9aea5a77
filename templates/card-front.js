// Takes an answer on the front of a card.

// Both of AnkiDroid's reviewers have `showAnswer`, and desktop Anki has `pycmd`.
function turnCard() {
  if (typeof window.showAnswer === "function") window.showAnswer();
  else if (window.pycmd) window.pycmd("ans");
}

// AnkiDroid's default reviewer lets no tap give the page the focus, so a box gets no keyboard. A dialog has its own.
function askInDialog(input) {
  if (!document.documentElement.classList.contains("android") || document.hasFocus()) return;
  input.value = window.prompt(input.placeholder, input.value) ?? input.value;
  input.dispatchEvent(new Event("input"));
}

function ask({ part, list, choices, reply, typed, asks, example }) {
  if (typed) {
    var input = element("input", "cw-input tappable");
    var reading = element("div", "cw-reading");
    if (!card.querySelector("#typeans")) input.id = "typeans";
    Object.assign(input, { type: "text", autocomplete: "off", spellcheck: false, placeholder: example || "Your answer (optional)" });
    input.setAttribute("autocapitalize", "off");
    input.setAttribute("autocorrect", "off");
    input.setAttribute("aria-label", "Your answer");
    input.enterKeyHint = "enter"; // Android's "next" key would move on without a key event.
    input.addEventListener("click", () => askInDialog(input));
    input.addEventListener("input", function () {
      reply.typed = input.value;
      reading.innerHTML = howRead(asks, input.value);
      remember(state);
    });
    input.addEventListener("keypress", function (event) {
      if (event.key !== "Enter") return;
      var inputs = all(card, ".cw-input"), next = inputs[inputs.indexOf(input) + 1];
      // Enter in an empty box turns the card, as it does for a learner who never types.
      if (next && input.value) next.focus();
      else turnCard();
    });
    part.insertBefore(input, list);
    if (asks.unit) part.insertBefore(element("span", "cw-unit", asks.unit), list);
  }
  if (typed && list) {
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
