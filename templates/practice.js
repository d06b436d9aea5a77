// The practice page. A project's own `practice.html` may lack any control that the script looks up with `?.` or `show`.
const all = (within, selector) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const rounded = (points) => Number(points.toFixed(2));

function show(element, isShown) {
  if (element) element.hidden = !isShown;
}

// Scrolls as little as will show each element, or the start of a tall one. Later ones win if not all fit.
function bringIntoView(...elements) {
  for (const element of elements) element?.scrollIntoView({ block: element.offsetHeight > 0.9 * innerHeight ? "start" : "nearest" });
}

{% for job in ("storage", "parts", "question", "score") %}
{% include "practice-" ~ job ~ ".js" %}


{% endfor %}
// The colours of text follow Anki's class for dark mode. Paper is always light.
const dark = matchMedia("screen and (prefers-color-scheme: dark)");
const followScheme = () => document.body.classList.toggle("nightMode", dark.matches);
dark.addEventListener("change", followScheme);
followScheme();

const questions = all(document, ".question").map((form) => new Question(form));
keepScore(questions);
