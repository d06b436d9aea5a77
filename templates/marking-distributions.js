// Distributions, as in `model/distributions.py`.
function chi2Cdf(value, df) {
  var a = df / 2, x = value / 2;
  if (x <= 0 || x > a + 40 + 10 * Math.sqrt(a)) return Number(x > 0);
  return Math.exp(a * Math.log(x) - x - logGamma(a + 1)) * series((n) => x / (a + 1 + n));
}

function fCdf(value, top, bottom) {
  if (value <= 0) return 0;
  var a = top / 2, b = bottom / 2, x = (top * value) / (top * value + bottom);
  if (x > (a + 1) / (a + b + 2) + 1e-9) return 1 - fCdf(1 / value, bottom, top);
  var scale = a * Math.log(x) + b * Math.log1p(-x) + logGamma(a + b) - logGamma(a + 1) - logGamma(b);
  return Math.exp(scale) * series((n) => (x * (a + b + n)) / (a + 1 + n));
}

// The sum of terms that start at 1, given the ratio of each to the one before.
function series(ratio) {
  for (var n = 0, term = 1, total = 1; n < 20000; n++) {
    total += term *= ratio(n);
    if (term < 1e-17 * total) return total;
  }
  return NaN;
}

// Stirling's series, which is exact enough from 40 on.
function logGamma(x) {
  if (!(x > 0)) return NaN;
  if (x < 40) return logGamma(x + 1) - Math.log(x);
  return (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5);
}
