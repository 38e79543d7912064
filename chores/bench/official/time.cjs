// Times the official engine's turns. The argument names the corpus's oracle.js; standard
// input has the games and their moves; the output has each game's turns and seconds.
'use strict';
const fs = require('node:fs');

/** @typedef {{ entry: number, seed: string, inputs: string }} Script */
/** @typedef {{ source: string, scripts: Script[] }} Job */
/** @typedef {{ turns: number, seconds: number }} Timing */

/**
 * @type {{
 *   load(source: string): unknown,
 *   replay(entry: number, inputs: string, seed: string): unknown,
 *   inEngine(code: string): (letter: string) => number,
 * }}
 */
const oracle = require(process.argv[2]);

// Plays one input and its `again` turns, without the oracle's hashing, and counts them.
const PRESS = `letter => {
  if (letter === 'Z') DoUndo(false, true);
  else if (letter === 'X') DoRestart();
  else processInput('TULDRA'.indexOf(letter) - 1);
  let turns = 1;
  for (; againing && !winning; turns++) processInput(-1);
  return turns;
}`;

/**
 * @param {Script[]} scripts
 * @returns {Timing}
 */
function time(scripts) {
  const press = oracle.inEngine(PRESS);
  const timing = { turns: 0, seconds: 0 };
  for (const { entry, seed, inputs } of scripts) {
    oracle.replay(entry, '', seed);
    const start = performance.now();
    for (const letter of inputs) timing.turns += press(letter);
    timing.seconds += (performance.now() - start) / 1000;
  }
  return timing;
}

/** @type {{ rounds: number, jobs: Job[] }} */
const { rounds, jobs } = JSON.parse(fs.readFileSync(0, 'utf8'));
const timings = jobs.map(({ source, scripts }) => {
  oracle.load(source);
  const tries = Array.from({ length: rounds }, () => time(scripts));
  return tries.reduce((best, next) => (next.seconds < best.seconds ? next : best));
});
console.log(JSON.stringify(timings));
