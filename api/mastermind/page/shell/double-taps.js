// Ignores the second tap of a double tap if the first has put another control under the finger.
const LONGEST_GAP_MILLISECONDS = 400;
const FARTHEST_PIXELS = 24;

/** @param {EventTarget | null} target */
const controlAt = (target) =>
	target instanceof Element
		? (target.closest("a, button, input, label, summary, dialog, li") ?? target)
		: null;

export function guardAgainstDoubleTaps() {
	/** @type {{ x: number, y: number, time: number, control: Element | null } | undefined} */
	let first;
	let isTouch = false;
	addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);

	/** @param {MouseEvent} event */
	function isStray({ clientX, clientY, timeStamp, detail, target }) {
		if (!first || controlAt(target) === first.control) return false;
		// Not every phone reports a tap count, so for touch the time between taps decides.
		const isSecond = isTouch ? timeStamp - first.time < LONGEST_GAP_MILLISECONDS : detail > 1;
		return (
			isSecond &&
			Math.hypot(clientX - first.x, clientY - first.y) < FARTHEST_PIXELS &&
			controlAt(document.elementFromPoint(first.x, first.y)) !== first.control
		);
	}

	/** @param {MouseEvent} event */
	function check(event) {
		if (!event.detail) return; // made with the keyboard
		if (isStray(event)) {
			event.preventDefault();
			event.stopPropagation();
			return;
		}
		const { clientX: x, clientY: y, timeStamp: time, target } = event;
		first = { x, y, time, control: controlAt(target) };
	}
	addEventListener("click", check, true);
}
