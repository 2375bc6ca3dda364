// Letters and replies as pegs.
import { make, set } from "./dom.js";
import { spelled } from "./words.js";

const MOST_KEYS = 10; // more would have to be counted, so a number stands beside one peg

export const peg = (letter, tag = "span") =>
  set(make(`${tag}.peg`, letter), { "data-letter": letter });

export function pegs(letters) {
  const row = make("span.pegs", ...[...letters].map((letter) => peg(letter)));
  return set(row, { role: "img", "aria-label": spelled(letters) });
}

// `correct_letters` is the total: it includes the letters that are in place.
export function split({ correct_letters: correct, letters_in_correct_place: placed }, length) {
  return { placed, elsewhere: correct - placed, wrong: length - correct };
}

export function reply(turn, length) {
  const keys = Object.entries(split(turn, length)).flatMap(([kind, count]) => {
    if (length <= MOST_KEYS) return Array.from({ length: count }, () => make(`i.key.${kind}`));
    return kind === "wrong" ? [] : [make(`i.key.${kind}`), make("b", count)];
  });
  const words = `${turn.correct_letters} correct,\n${turn.letters_in_correct_place} in place`;
  return make(
    "div.reply",
    set(make("span.keys", ...keys), { "aria-hidden": true }),
    make("span.words", words),
  );
}
