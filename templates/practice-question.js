// One question. All that it shows is drawn from `state`, which is what gets saved.
const media = JSON.parse(byId("media").textContent);

// `turn` picks the variant, and `earlier` holds the share of the points that each earlier attempt earned.
// `step` is "open", "checked" or "shown". `ownMark` is the learner's, where the page cannot mark.
const newAttempt = (turn, earlier) => ({ turn, earlier, responses: [], step: "open", ownMark: null });

class Question {
  constructor(form) {
    this.form = form;
    this.points = Number(form.dataset.points);
    this.isProblem = "problem" in form.dataset;
    this.variants = all(form, "template");
    this.verdict = this.find(".verdict");
    form.addEventListener("input", () => this.save({ responses: this.boxes.map(responseIn) }));
    form.addEventListener("keydown", (event) => event.key === "Enter" && this.goToEmptyField(event));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.boxes.length && this.state.step === "open") this.check();
    });
    const actions = {
      ".reveal": () => this.finish("shown"),
      ".knew": () => this.markOwn(1),
      ".missed": () => this.markOwn(0),
      ".retry": () => this.retry().goTo(),
      ".another": () => this.begin(1, this.attempts).goTo(),
    };
    for (const [button, action] of Object.entries(actions)) this.find(button)?.addEventListener("click", action);
    onSaveInAnotherTab(form.dataset.key, () => this.load());
    this.load();
  }

  get attempts() {
    return this.share === null ? this.state.earlier : [...this.state.earlier, this.share];
  }

  // The best attempt counts, so more practice never costs a point.
  get best() {
    return Math.max(0, ...this.attempts);
  }

  get isMissed() {
    return this.attempts.length > 0 && this.best < 1;
  }

  find(selector) {
    return this.form.querySelector(selector);
  }

  load() {
    this.state = loadProgress(this.form.dataset.key, this.variants) ?? newAttempt(0, []);
    this.draw();
  }

  save(changes) {
    Object.assign(this.state, changes);
    saveProgress(this.form.dataset.key, this.state);
  }

  begin(turns, earlier) {
    this.save(newAttempt((this.state.turn + turns) % this.variants.length, earlier));
    this.draw();
    return this;
  }

  // A problem comes back with new numbers. A cloze comes back with the blank that was missed.
  retry() {
    return this.begin(Number(this.isProblem), this.attempts);
  }

  goTo() {
    (this.find("input") ?? this.find(".reveal")).focus({ preventScroll: true });
    bringIntoView(this.form);
  }

  goToEmptyField(event) {
    const fields = all(this.form, "input[type=text]"), at = fields.indexOf(event.target);
    const next = at >= 0 && fields.slice(at + 1).find((field) => !field.value);
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  marks() {
    return markParts(this.boxes.map(partOf), this.boxes.map(responseIn));
  }

  check() {
    const marks = this.marks(), responses = this.boxes.map(responseIn);
    // A part may be left empty, so that the others still earn their points.
    const isSkipped = (at) => !String(responses[at]).trim() && marks.some((mark) => mark.readable);
    // Too few digits get a reminder, and are marked only if they are checked again.
    const isShort = (at) => marks[at].too_short && this.reminded[at] !== responses[at];
    const open = marks.findIndex((mark, at) => isShort(at) || !(mark.readable || isSkipped(at)));
    if (open < 0) return this.finish("checked");
    this.reminded[open] = responses[open];
    this.say(advice(this.boxes[open], marks[open]));
    this.boxes[open].after(this.verdict);
    this.boxes[open].querySelector("input").focus();
    bringIntoView(this.verdict);
  }

  finish(step) {
    this.save({ step, responses: this.boxes.map(responseIn) });
    this.uncover();
    this.conclude();
    this.verdict.focus({ preventScroll: true });
    const firstSlip = this.find(".typed.wrong, .wrong .choice input:checked:not([data-correct])")?.closest(".typed, .choice");
    if (this.boxes.length) bringIntoView(this.verdict, this.boxes[0], firstSlip);
    else bringIntoView(this.find(".actions"), this.find(".solution"));
  }

  markOwn(ownMark) {
    this.save({ ownMark });
    this.conclude();
  }

  draw() {
    const body = this.find(".body"), { turn, responses, step } = this.state;
    body.after(this.verdict);
    body.replaceChildren(this.variants[turn].content.cloneNode(true));
    body.classList.remove("uncovered");
    for (const element of all(body, "[data-media]")) element.src = media[element.dataset.media];
    for (const link of all(body, "a[href]")) link.target = "_blank";
    this.boxes = all(body, ".part, [data-part]");
    this.boxes.forEach((box, at) => prepare(box, responses[at]));
    this.reminded = [];
    if (step !== "open") this.uncover();
    this.conclude();
  }

  uncover() {
    const marks = this.state.step === "checked" ? this.marks() : [];
    const shares = marks.map((mark, at) => showMark(this.boxes[at], mark) * (this.boxes[at].dataset.share ?? 1 / marks.length));
    this.earned = marks.length && marks.every((mark) => mark.right) ? 1 : shares.reduce((sum, share) => sum + share, 0);
    this.find(".body").classList.add("uncovered");
    this.boxes.at(-1)?.after(this.verdict);
    for (const element of all(this.form, "[data-solution]")) element.hidden = false;
    for (const input of all(this.form, "input")) {
      input.disabled = true;
      // A problem's other choices are slips that this learner did not make.
      show(input.closest(".choice")?.querySelector(".why"), input.checked || !this.isProblem);
    }
  }

  // Settles what this attempt earns, says so, and offers what can be done next.
  conclude() {
    const { step, ownMark } = this.state, isOpen = step === "open";
    const isOwn = !isOpen && (!this.boxes.length || (this.earned === 1 && this.find(".unmarked:not([data-part])")));
    this.share = isOpen ? null : isOwn ? ownMark : this.earned;
    if (this.share === null) this.say(isOpen ? "" : "Compare this with your answer.");
    else this.say(this.outcomeInWords(step === "shown" && !isOwn), outcomeOf(this.share));
    const canRetry = this.share !== null && this.share < 1 && this.find(".retry");
    const offered = { check: isOpen && this.boxes.length, reveal: isOpen, knew: isOwn, missed: isOwn, retry: canRetry, another: !canRetry };
    for (const [name, isOffered] of Object.entries(offered)) show(this.find("." + name), isOffered);
    this.find(".knew").setAttribute("aria-pressed", ownMark === 1);
    this.find(".missed").setAttribute("aria-pressed", ownMark === 0);
    this.showStanding();
  }

  outcomeInWords(isGivenUp) {
    const kept = this.best > this.share ? " Your earlier points stay." : "";
    if (isGivenUp) return "Solution shown." + (kept || " This try earns no points.");
    if (this.share === 1) return "✓ Right.";
    return (this.share ? `Partly right: ${rounded(this.share * this.points)} of ${rounded(this.points)}.` : "✗ Not right.") + kept;
  }

  // The heading shows what the score counts, also while new numbers are still unanswered.
  showStanding() {
    const standing = this.find(".standing"), isDone = this.attempts.length > 0;
    if (standing) standing.textContent = isDone ? `${this.isMissed ? "✗" : "✓"} ${rounded(this.best * this.points)} of ` : "";
    this.form.dataset.standing = isDone ? outcomeOf(this.best) : "";
    this.form.dispatchEvent(new Event("standing", { bubbles: true }));
  }

  say(words, outcome = "") {
    this.verdict.textContent = words;
    this.form.dataset.outcome = outcome;
  }
}

function outcomeOf(share) {
  return share === 1 ? "right" : share ? "partly" : "wrong";
}
