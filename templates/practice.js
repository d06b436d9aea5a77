const all = (within, selector) => [...within.querySelectorAll(selector)];
const rounded = (points) => Number(points.toFixed(2));
const media = JSON.parse(document.getElementById("media").textContent);

// A project's own page may give only the choices, or a plain number.
function partOf(box) {
  const inputs = all(box, "input");
  const { value, tolerance, percent } = inputs[0].dataset;
  if (box.matches("fieldset") && !box.dataset.part) {
    return { answer: { type: "choice", choices: inputs.map((input) => ({ correct: "correct" in input.dataset })) } };
  }
  if (box.dataset.part) return partFrom(box.dataset.part, all(box, ".mistake"));
  return { answer: { type: "number", value: Number(value), tolerance: Number(tolerance), percent: percent !== undefined } };
}

function responseIn(box) {
  const inputs = all(box, "input");
  return box.matches("fieldset") ? inputs.flatMap((input, at) => (input.checked ? at : [])) : inputs[0].value;
}

function addLine(box, className) {
  return box.appendChild(Object.assign(document.createElement("output"), { className }));
}

// Says under the box how its text is read, wherever that is open to doubt.
function showReading(box) {
  const reading = addLine(box, "reading");
  box.addEventListener("input", () => (reading.innerHTML = howRead(partOf(box), responseIn(box))));
}

// What to ask of a learner whose answer cannot be marked.
function advice(box, mark) {
  if (box.matches("fieldset")) return "Pick an answer first.";
  if (mark.why) return mark.why;
  const { answer, unit } = partOf(box);
  const inUnit = unit ? " in " + unit : "";
  if (isNumeric(answer)) return `Type a number${inUnit}, such as 0.35, 7/20 or 3.5e-1.`;
  const example = box.querySelector("input").placeholder.replace(/^L/, "l");
  const hint = box.querySelector(".hint")?.textContent.split(" · ")[0].trim();
  const size = answer.entries && `with ${answer.entries.length} entries`;
  return `Type the answer${inUnit}: ${[hint, size, example].filter(Boolean).join(", ") || "a few words"}.`;
}

class Question {
  constructor(form) {
    this.form = form;
    this.points = Number(form.dataset.points);
    this.variants = all(form, "template");
    this.turn = -1;
    this.earned = null; // In the latest marked attempt.
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!this.find(".check").hidden) this.check();
    });
    // Enter goes on to the next empty box before it checks.
    form.addEventListener("keydown", (event) => {
      const inputs = all(form, "input[type=text]"), at = inputs.indexOf(event.target);
      const next = event.key === "Enter" && at >= 0 && inputs.slice(at + 1).find((input) => !input.value);
      if (!next) return;
      event.preventDefault();
      next.focus();
    });
    const actions = {
      ".reveal": () => this.reveal(),
      ".knew": () => this.record(1),
      ".missed": () => this.record(0),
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
    this.parts = all(this.form, ".part, [data-part]");
    this.parts.filter((box) => box.matches(".typed")).forEach(showReading);
    this.offer("reveal", this.parts.length && "check");
    this.say("");
  }

  check() {
    const marks = markParts(this.parts.map(partOf), this.parts.map(responseIn));
    // A part may be left empty, so that the others still earn their points.
    const isSkipped = (box) => responseIn(box) === "" && marks.some((mark) => mark.readable);
    const open = this.parts.findIndex((box, at) => !marks[at].readable && !isSkipped(box));
    if (open >= 0) {
      this.say(advice(this.parts[open], marks[open]));
      this.parts[open].querySelector("input").focus();
      return;
    }
    this.parts.forEach((box, at) => {
      box.classList.add(marks[at].right ? "right" : "wrong");
      box.classList.toggle("follows", marks[at].follows);
      if (marks[at].why) addLine(box, "remark").innerHTML = marks[at].why;
    });
    this.uncover();
    const share = this.parts.reduce((sum, box, at) => sum + marks[at].right * (box.dataset.share ?? 0), 0);
    if (!marks.every((mark) => mark.right)) {
      this.record(share, share ? `Partly right: ${rounded(share * this.points)} of ${rounded(this.points)}.` : undefined);
    } else if (this.find(".unmarked:not([data-part])")) this.askLearner();
    else this.record(1);
  }

  reveal() {
    this.uncover();
    if (this.parts.length) this.record(0, "Solution shown, so no points for this one.");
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

  record(share, words = share ? "✓ Right." : "✗ Not right.") {
    this.earned = share * this.points;
    this.say(words, share === 1 ? "right" : share ? "partly" : "wrong");
    this.offer();
    this.find(".verdict").focus();
    showScore();
  }
}

const questions = all(document, ".question").map((form) => new Question(form));

function showScore() {
  const sum = (which) => rounded(questions.reduce((total, question) => total + question[which], 0));
  const answered = questions.filter((question) => question.earned !== null);
  document.getElementById("score").textContent =
    `Score ${sum("earned")} of ${sum("points")} · ${answered.length} of ${questions.length} done`;
  document.getElementById("progress").value = answered.length;
}

document.getElementById("restart").addEventListener("click", () => {
  for (const question of questions) {
    question.earned = null;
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
