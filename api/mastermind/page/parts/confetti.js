// The confetti that falls after a win.
import { COLOURS } from "../helpers/colours.js";
import { make, set } from "../helpers/dom.js";

const PIECES = 70;
const SECONDS = 4;

export function celebrate() {
	if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
	const pieces = Array.from({ length: PIECES }, (_, index) => {
		const piece = set(make("i"), { "data-colour": COLOURS[index % 6] });
		piece.style.setProperty("--left", `${Math.random() * 100}%`);
		piece.style.setProperty("--drift", `${Math.random() * 30 - 15}vw`);
		piece.style.setProperty("--delay", `${Math.random() * 0.7}s`);
		piece.style.setProperty("--time", `${1.4 + Math.random() * 1.4}s`);
		return piece;
	});
	const confetti = set(make("div.confetti", ...pieces), { "aria-hidden": true });
	document.body.append(confetti);
	setTimeout(() => confetti.remove(), SECONDS * 1000);
}
