// Code that changes the state calls `changed`. Everything on the screen is then redrawn.

/** @type {Set<() => void>} */
const drawers = new Set();
let isDrawDue = false;

/**
 * Draws now, and after every change until `signal` aborts.
 * @param {() => void} draw
 * @param {AbortSignal} [signal]
 */
export function onChange(draw, signal) {
	if (signal?.aborted) return;
	drawers.add(draw);
	signal?.addEventListener("abort", () => drawers.delete(draw));
	draw();
	changed();
}

/** Several changes in a row are drawn once, so no view sees a change that is half made. */
export function changed() {
	if (isDrawDue) return;
	isDrawDue = true;
	queueMicrotask(() => {
		isDrawDue = false;
		for (const draw of drawers) draw();
	});
}

/**
 * Calls `work` at this interval, until `signal` aborts.
 * @type {(seconds: number, work: () => void, signal: AbortSignal) => void}
 */
export function repeatEvery(seconds, work, signal) {
	const timer = setInterval(work, seconds * 1000);
	signal.addEventListener("abort", () => clearInterval(timer));
}
