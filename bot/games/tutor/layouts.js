// Counting, the step after the sentences. A layout is one way to place mines that makes every given sentence true.
/* global CELLS */
/* exported countLayouts, fewestNeeded */
"use strict";

const MOST_EXAMPLES = 6; // as many layouts as a reader will check

/**
 * Count the layouts of the cells that these sentences speak of. There are under 2^53, so the counts are exact.
 *
 * `mined` gives, by cell, how many of them have a mine there. `examples` gives the mines of the first few.
 */
function countLayouts(sentences) {
  const cells = CELLS.filter((cell) => sentences.some((sentence) => sentence.has(cell)));
  const within = cells.map((cell) => sentences.map((sentence) => sentence.has(cell)));
  const room = cells.map((cell) => sentences.map((sentence) => sentence.cells.filter((other) => other > cell).length));
  const counted = new Map();

  // The layouts of the cells from `index` on depend only on what each sentence is still owed, so each is counted once.
  function countFrom(index, owed) {
    if (index === cells.length) return { layouts: 1, mined: [], examples: [[]] };
    const key = `${index}:${owed.join("")}`;
    if (!counted.has(key)) {
      const [mine, safe] = [1, 0].map((placed) => {
        const left = owed.map((count, which) => (within[index][which] ? count - placed : count));
        const fits = left.every((count, which) => count >= 0 && count <= room[index][which]);
        return fits ? countFrom(index + 1, left) : { layouts: 0, mined: [], examples: [] };
      });
      const later = cells.slice(index + 1).map((_, place) => (mine.mined[place] || 0) + (safe.mined[place] || 0));
      const examples = mine.examples.map((rest) => [cells[index], ...rest]).concat(safe.examples);
      counted.set(key, {
        layouts: mine.layouts + safe.layouts,
        mined: [mine.layouts, ...later],
        examples: examples.slice(0, MOST_EXAMPLES),
      });
    }
    return counted.get(key);
  }

  const { layouts, mined, examples } = countFrom(0, sentences.map((sentence) => sentence.count));
  return { layouts, examples, mined: new Map(cells.map((cell, index) => [cell, mined[index]])) };
}

/** Leave out each sentence, the last first, if the count of the others still `proves` the point. */
function fewestNeeded(sentences, proves) {
  return sentences.reduceRight((needed, sentence) => {
    const others = needed.filter((other) => other !== sentence);
    return proves(countLayouts(others)) ? others : needed;
  }, sentences);
}
