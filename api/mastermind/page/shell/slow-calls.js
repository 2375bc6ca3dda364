// Says so when the service is slow to answer, whichever view asked.
import { onSlowCalls } from "../api/call.js";
import { toast } from "../parts/frame.js";

export function reportSlowCalls() {
	let dismiss = () => {};
	onSlowCalls((areSlow) => {
		dismiss();
		if (!areSlow) return;
		const cause = navigator.onLine ? "This is taking longer than usual" : "You seem to be offline";
		dismiss = toast(`${cause}. Still trying…`, Infinity);
	});
}
