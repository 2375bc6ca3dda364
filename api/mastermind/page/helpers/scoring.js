// Scores a guess, so that the page can check the service's replies once it knows the pattern.

/**
 * Whether `pattern` would have given this turn's reply.
 * @param {string} pattern
 * @param {Turn} turn
 */
export function fits(pattern, { guess, correct_letters, letters_in_correct_place }) {
	const unmatched = [...pattern];
	let correct = 0;
	let placed = 0;
	[...guess].forEach((letter, position) => {
		if (pattern[position] === letter) placed++;
		if (!unmatched.includes(letter)) return;
		unmatched.splice(unmatched.indexOf(letter), 1);
		correct++;
	});
	return correct === correct_letters && placed === letters_in_correct_place;
}

/**
 * A reply as pegs. The API's `correct_letters` is a total that includes the letters in place.
 * @param {Score} score
 * @param {number} length
 */
export function countPegs({ correct_letters: correct, letters_in_correct_place: placed }, length) {
	return { placed, elsewhere: correct - placed, wrong: length - correct };
}
