// Runs before the page's own scripts, and makes its chance repeatable.

/** A linear congruential generator, with the seed spread so that neighbouring seeds differ at once. */
window.seeded = (seed) => {
  let state = BigInt(seed) ** 3n * 0x9e3779b97f4a7c15n;
  return () => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 32n) / 2 ** 32;
  };
};

/** Numbers that Math.random gives before its own. */
window.loaded = [];
const fallback = window.seeded(1);
Math.random = () => (window.loaded.length ? window.loaded.shift() : fallback());
