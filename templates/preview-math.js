// Anki's own MathJax settings.
window.MathJax = {
  tex: {
    inlineMath: [["\\(", "\\)"]],
    displayMath: [["\\[", "\\]"]],
    processEscapes: false,
    processEnvironments: false,
    processRefs: false,
    packages: { "[-]": ["textmacros"] },
  },
  options: { enableMenu: false },
  startup: { typeset: false },
};
