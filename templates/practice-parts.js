// One part of a question: a `box` is a list of choices, or a field with its label.
const isChoice = (box) => box.matches("fieldset");

// A project's own page may give only the choices, or a plain number.
function partOf(box) {
  if (box.dataset.part) return partFrom(box.dataset.part, all(box, ".mistake"));
  const inputs = all(box, "input");
  if (isChoice(box)) return { answer: { type: "choice", choices: inputs.map((input) => ({ correct: "correct" in input.dataset })) } };
  const { value, tolerance, percent } = inputs[0].dataset;
  return { answer: { type: "number", value: Number(value), tolerance: Number(tolerance), percent: percent !== undefined } };
}

function responseIn(box) {
  const inputs = all(box, "input");
  return isChoice(box) ? inputs.flatMap((input, at) => (input.checked ? at : [])) : inputs[0].value;
}

function addLine(box, className) {
  return box.appendChild(Object.assign(document.createElement("output"), { className }));
}

// Puts in a saved response. Under a field it says how the text is read, wherever that is open to doubt.
function prepare(box, response = "") {
  const inputs = all(box, "input");
  if (isChoice(box)) return inputs.forEach((input, at) => (input.checked = response.includes(at)));
  const reading = addLine(box, "reading");
  const showReading = () => (reading.innerHTML = howRead(partOf(box), responseIn(box)));
  inputs[0].value = response;
  box.addEventListener("input", showReading);
  showReading();
}

// What to ask of a learner whose answer is not ready to be marked.
function advice(box, mark) {
  if (isChoice(box)) return "Pick an answer first.";
  if (mark.why) return mark.why;
  const { answer, unit } = partOf(box);
  const inUnit = unit ? " in " + unit : "";
  if (isNumeric(answer)) return `Type a number${inUnit}, such as 0.35, 7/20 or 3.5e-1.`;
  const example = box.querySelector("input").placeholder.replace(/^L/, "l");
  const hint = box.querySelector(".hint")?.textContent.split(" · ")[0].trim();
  const size = answer.entries && `${answer.entries.length} entries`;
  return `Type the answer${inUnit}: ${[hint, size, example].filter(Boolean).join(", ") || "a few words"}.`;
}

// Shows the mark, and gives the share of the part's points that it earns.
function showMark(box, mark) {
  box.classList.add(mark.right ? "right" : "wrong");
  box.classList.toggle("follows", mark.follows);
  if (mark.why && !isChoice(box)) addLine(box, "remark").innerHTML = mark.why;
  for (const input of all(box, "[type=checkbox][data-correct]:not(:checked)")) {
    addLine(input.closest(".choice").lastElementChild, "overlooked").textContent = "You missed this one.";
  }
  return mark.right ? 1 : isChoice(box) ? creditForPicks(partOf(box).answer, responseIn(box)) : 0;
}
