// What all the preview's scripts need.

export const page = Object.fromEntries([...document.querySelectorAll("[id]")].map((node) => [node.id, node]));

export const element = (tag, values) => Object.assign(document.createElement(tag), values);

export const get = async (name, query) => (await fetch(`${name}?${new URLSearchParams(query)}`)).json();

// Each window has a MathJax of its own, which must not carry labels from one card to the next.
export function typeset({ MathJax }, nodes) {
  MathJax.typesetClear();
  MathJax.texReset();
  MathJax.typeset(nodes);
}

await new Promise((resolve) => (document.readyState === "complete" ? resolve() : addEventListener("load", resolve)));
export const frame = page.card.contentWindow;
await Promise.all([window.MathJax.startup.promise, frame.MathJax.startup.promise]);
