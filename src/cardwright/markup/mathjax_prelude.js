// What MathJax expects to find when it loads.

var global = globalThis;
var console = { log() {}, warn() {}, error() {} };
var MathJax = {
  loader: {
    require() {
      throw new Error("all that there is has been loaded");
    },
  },
};

// MathJax is compiled to ES5, and each module takes these helpers from `this` before it falls back on
// its own, which copy arrays item by item. The language's own spreading saves a fifth of the time.
Object.defineProperties(Object.prototype, {
  __read: { value: (items) => (Array.isArray(items) ? items : [...items]) },
  __spreadArray: { value: (first, rest) => first.concat(Array.isArray(rest) ? rest : Array.from(rest)) },
});
