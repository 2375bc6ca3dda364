// A bot in JavaScript. It guesses the middle one of the patterns that fit every reply so far.

import { createInterface } from "node:readline";

function replyTo(guess, pattern) {
  const count = (word, letter) => word.split(letter).length - 1;
  let correct = 0;
  for (const letter of new Set(guess)) {
    correct += Math.min(count(guess, letter), count(pattern, letter));
  }
  const inPlace = [...guess].filter((letter, i) => letter === pattern[i]).length;
  return `correct letters: ${correct}, letters in correct place: ${inPlace}`;
}

const settings = JSON.parse(process.env.MASTERMIND_GAME);
let patterns = [""];
for (let i = 0; i < settings.pattern_length; i++) {
  patterns = patterns.flatMap((start) =>
    [...settings.letters]
      .filter((letter) => settings.allow_repeats || !start.includes(letter))
      .map((letter) => start + letter),
  );
}

let guess;
for await (const line of createInterface({ input: process.stdin })) {
  if (line === "correct") break;
  if (line.startsWith("Number of different letters")) continue;
  if (guess) patterns = patterns.filter((pattern) => replyTo(guess, pattern) === line);
  guess = patterns[Math.floor(patterns.length / 2)];
  console.log(guess);
}
