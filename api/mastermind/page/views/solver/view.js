import { setTitle } from "../../parts/frame.js";

export async function load() {}

export function show() {
	setTitle("Solver");
}
