// The state calls `changed`, and every view then redraws from the current state.

let draw = () => {};
let isDrawDue = false;

/** @param {() => void} drawPage */
export function onChange(drawPage) {
	draw = drawPage;
}

/** Several changes in a row are drawn once, so no view sees a change that is half made. */
export function changed() {
	if (isDrawDue) return;
	isDrawDue = true;
	queueMicrotask(() => {
		isDrawDue = false;
		draw();
	});
}
