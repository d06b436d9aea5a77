const all = (within, selector) => [...within.querySelectorAll(selector)];
const media = JSON.parse(document.getElementById("media").textContent);

// A part is right, wrong, or null while it has no answer that can be marked.
function judge(part) {
  const inputs = all(part, "input");
  const { value, dataset } = inputs[0];
  const mark = part.matches("fieldset")
    ? markResponse(
        { type: "choice", choices: inputs.map((input) => ({ correct: "correct" in input.dataset })) },
        inputs.flatMap((input, at) => (input.checked ? at : [])),
      )
    : markResponse(
        { type: "number", value: Number(dataset.value), tolerance: Number(dataset.tolerance), percent: "percent" in dataset },
        value,
      );
  return mark.readable ? mark.right : null;
}

// Says beside the box how its text is read, wherever that is open to doubt.
function showReading(input) {
  const reading = Object.assign(document.createElement("output"), { className: "reading muted" });
  input.after(reading);
  input.addEventListener("input", () => (reading.textContent = howRead(input.value, "percent" in input.dataset)));
}

class Question {
  constructor(form) {
    this.form = form;
    this.points = Number(form.dataset.points);
    this.variants = all(form, "template");
    this.turn = -1;
    this.right = null; // The latest marked attempt.
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.find(".check").hidden) this.check();
    });
    const actions = {
      ".reveal": () => this.reveal(),
      ".knew": () => this.record(true),
      ".missed": () => this.record(false),
      ".another": () => {
        this.showNext();
        (this.find("input") ?? this.find(".reveal")).focus();
      },
    };
    for (const [button, action] of Object.entries(actions)) this.find(button)?.addEventListener("click", action);
    this.showNext();
  }

  find(selector) {
    return this.form.querySelector(selector);
  }

  offer(...buttons) {
    for (const name of ["check", "reveal", "knew", "missed"]) this.find("." + name).hidden = !buttons.includes(name);
  }

  say(words, outcome = "") {
    this.find(".verdict").textContent = words;
    this.form.dataset.outcome = outcome;
  }

  showNext() {
    this.turn = (this.turn + 1) % this.variants.length;
    this.find(".body").replaceChildren(this.variants[this.turn].content.cloneNode(true));
    for (const element of all(this.form, "[data-media]")) element.src = media[element.dataset.media];
    this.find(".body").classList.remove("uncovered");
    this.parts = all(this.form, ".part");
    all(this.form, "input[data-value]").forEach(showReading);
    this.offer("reveal", this.parts.length && "check");
    this.say("");
  }

  check() {
    const verdicts = this.parts.map(judge);
    const open = this.parts[verdicts.indexOf(null)];
    if (open) {
      this.say(open.matches("fieldset") ? "Pick an answer first." : "Type a number, such as 0.35, 7/20 or 3.5e-1.");
      open.querySelector("input").focus();
      return;
    }
    this.parts.forEach((part, index) => part.classList.add(verdicts[index] ? "right" : "wrong"));
    this.uncover();
    const right = verdicts.every(Boolean);
    if (right && this.find(".unmarked")) this.askLearner();
    else this.record(right);
  }

  reveal() {
    this.uncover();
    if (this.parts.length) this.record(false, "Solution shown, so no points for this one.");
    else this.askLearner();
  }

  uncover() {
    this.find(".body").classList.add("uncovered");
    for (const element of all(this.form, "[data-solution]")) element.hidden = false;
    for (const input of all(this.form, "input")) {
      input.disabled = true;
      const why = input.closest(".choice")?.querySelector(".why");
      if (why) why.hidden = !input.checked;
    }
  }

  askLearner() {
    this.say("Compare this with your answer.");
    this.offer("knew", "missed");
    this.find(".verdict").focus();
  }

  record(right, words = right ? "✓ Right." : "✗ Not right.") {
    this.right = right;
    this.say(words, right ? "right" : "wrong");
    this.offer();
    this.find(".verdict").focus();
    showScore();
  }
}

const questions = all(document, ".question").map((form) => new Question(form));

function showScore() {
  const sum = (some) => Number(some.reduce((total, question) => total + question.points, 0).toFixed(2));
  const answered = questions.filter((question) => question.right !== null);
  const earned = sum(answered.filter((question) => question.right));
  document.getElementById("score").textContent =
    `Score ${earned} of ${sum(questions)} · ${answered.length} of ${questions.length} done`;
  document.getElementById("progress").value = answered.length;
}

document.getElementById("restart").addEventListener("click", () => {
  for (const question of questions) {
    question.right = null;
    question.showNext();
  }
  showScore();
  questions[0].find("h2").focus();
});

// The colours of code follow Anki's class for dark mode. Paper is always light.
const dark = matchMedia("screen and (prefers-color-scheme: dark)");
const followScheme = () => document.body.classList.toggle("nightMode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();
showScore();
