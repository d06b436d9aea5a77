// The score, the summary at the end, and what acts on many questions at once.
function keepScore(questions) {
  const onClick = (id, action) => byId(id)?.addEventListener("click", action);
  const missed = () => questions.filter((question) => question.isMissed);

  function showOnly(wanted) {
    for (const question of questions) show(question.form, wanted.includes(question));
    show(byId("show-all"), wanted.length < questions.length);
    wanted[0].goTo();
  }

  function restart() {
    byId("confirm")?.close();
    for (const question of questions) question.begin(1, []);
    showOnly(questions);
  }

  onClick("redo", () => showOnly(missed().map((question) => (question.state.step === "open" ? question : question.retry()))));
  onClick("show-all", () => showOnly(questions));
  onClick("restart", () => (byId("confirm") ? byId("confirm").showModal() : restart()));
  onClick("clear", restart);
  onClick("keep", () => byId("confirm").close());
  document.addEventListener("standing", () => showScore(questions));
  showScore(questions);
}

function showScore(questions) {
  const sum = (of) => rounded(questions.reduce((total, question) => total + of(question), 0));
  const earned = sum((question) => question.best * question.points), points = sum((question) => question.points);
  const done = questions.filter((question) => question.attempts.length);
  byId("score").textContent = `Score ${earned} of ${points} · ${done.length} of ${questions.length} done`;
  byId("progress").value = done.length;
  if (byId("tally")) showSummary(questions, done);
}

function showSummary(questions, done) {
  const missed = done.filter((question) => question.isMissed);
  const right = done.length - missed.length, atOnce = done.filter((question) => question.attempts[0] === 1).length;
  const counts = [
    right && `${right} right` + (atOnce < right ? ` (${atOnce} at the first try)` : ""),
    missed.length && `${missed.length} missed`,
    done.length < questions.length && `${questions.length - done.length} not yet answered`,
  ];
  byId("tally").textContent = (right === questions.length ? "All done: " : "") + counts.filter(Boolean).join(", ") + ".";
  all(document, "#to-redo li").forEach((item, at) => show(item, questions[at].isMissed));
  show(byId("redo"), missed.length);
}
