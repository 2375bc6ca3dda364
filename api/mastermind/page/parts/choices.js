// Things to choose from a list.
import { button, icon, make, set } from "../helpers/dom.js";

/**
 * @param {string} picture an icon's name. One that names a mode also gives its colour.
 * @param {Child} name
 * @param {Child} detail
 * @param {string | (() => void)} action a link, or what to do
 */
export function choice(picture, name, detail, action) {
	const children = [icon(picture), make("span", name, " ", detail && make("small", detail))];
	const element =
		typeof action === "string"
			? set(make("a", ...children), { href: action })
			: button(action, ...children);
	return set(element, { class: "button choice", "data-mode": picture });
}
