const form = document.querySelector("form");
const [save, output] = [form.querySelector("button"), form.querySelector("output")];
const answers = new Map();
let unsaved = false;

form.addEventListener("input", ({ target }) => {
  const doubt = target.closest(".doubt");
  for (const other of doubt.querySelectorAll("input")) {
    if (other !== target && other.type === "radio") other.checked = false;
    if (other !== target && other.type === "text") other.value = "";
  }
  const answer = target.value.trim();
  if (answer) answers.set(doubt, answer);
  else answers.delete(doubt);
  doubt.classList.toggle("answered", Boolean(answer));
  unsaved = answers.size > 0;
  save.disabled = !unsaved;
  output.value = `${answers.size} answered, not saved yet`;
});

save.addEventListener("click", () => {
  const lines = [...answers].map(([{ dataset }, answer]) => `\n# ${dataset.note.replace(/\s+/g, " ")}\nsettle ${dataset.id} ${answer}\n`);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([`${form.dataset.firstLine}\n`, ...lines], { type: "text/plain" }));
  link.download = form.dataset.file;
  link.click();
  unsaved = false;
  output.value = `Now grade again, and add ${form.dataset.file} from your downloads.`;
});

form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
