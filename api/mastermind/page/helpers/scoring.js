// Scores a guess, so that the page can check a reply once it knows the pattern.

/** @type {(pattern: string, guess: string) => Score} */
export function score(pattern, guess) {
	const unmatched = [...pattern];
	let correct = 0;
	let placed = 0;
	[...guess].forEach((letter, position) => {
		if (pattern[position] === letter) placed++;
		if (!unmatched.includes(letter)) return;
		unmatched.splice(unmatched.indexOf(letter), 1);
		correct++;
	});
	return { correct_letters: correct, letters_in_correct_place: placed };
}

/**
 * Whether `pattern` would have given this turn's reply.
 * @type {(pattern: string, turn: Turn) => boolean}
 */
export function fits(pattern, turn) {
	const { correct_letters, letters_in_correct_place: placed } = score(pattern, turn.guess);
	return correct_letters === turn.correct_letters && placed === turn.letters_in_correct_place;
}

/**
 * A reply as pegs. The API's `correct_letters` is a total that includes the letters in place.
 * @param {Score} reply
 * @param {number} length
 */
export function countPegs({ correct_letters: correct, letters_in_correct_place: placed }, length) {
	return { placed, elsewhere: correct - placed, wrong: length - correct };
}
