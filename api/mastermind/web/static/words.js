// The API's numbers as phrases.
export const plural = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export const guesses = (count) => plural(count, "guess", "guesses");

// Or a screen reader would try to pronounce it.
export const spelled = (letters) => [...letters].join(" ");

export const size = (game) =>
  `${plural(game.number_of_letters, "letter")}, length ${game.pattern_length}` +
  (game.allow_repeats ? "" : ", no repeats");

export const verdict = ({ status, guesses: { length } }) =>
  ({
    solved: `Solved in ${guesses(length)}`,
    lost: "Out of guesses",
    resigned: `Gave up after ${guesses(length)}`,
  })[status];

// Where `count` is null, `bits` gives the size, or a bound on it.
export function amount({ count, bits, exact }) {
  if (count !== null) return count.toLocaleString("en");
  const figure = bits < 20 ? Math.ceil(2 ** bits) : (2 ** bits).toExponential(1);
  const raised = (_, power) => ` × 10${[...power].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit]).join("")}`;
  return `${exact ? "about" : "at most"} ${`${figure}`.replace(/e\+(\d+)/, raised)}`;
}
