// Elements are built from nodes and text, never from HTML, so no name can become markup.

/** @type {<Kind>(id: string, kind: new () => Kind) => Kind} */
export function find(id, kind) {
	const element = document.getElementById(id);
	if (element instanceof kind) return element;
	throw new Error(`The page has no ${kind.name} with the id ${id}.`);
}

/** @param {string} id */
export const $ = (id) => find(id, HTMLElement);

/** @param {Child[]} children */
const toNodes = (children) =>
	children
		.map((child) => (typeof child === "number" ? String(child) : child))
		.flatMap((child) => child || []);

/**
 * @param {string} tagAndClasses such as `li.line.fresh`
 * @param {Child[]} children
 */
export function make(tagAndClasses, ...children) {
	const [tag, ...classes] = tagAndClasses.split(".");
	const element = document.createElement(tag);
	element.classList.add(...classes);
	element.append(...toNodes(children));
	return element;
}

/** @type {<Kind extends Element>(element: Kind, attributes: object) => Kind} */
export function set(element, attributes) {
	for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
	return element;
}

/**
 * @param {(event: MouseEvent) => void} onClick
 * @param {Child[]} children
 */
export function button(onClick, ...children) {
	const element = set(make("button", ...children), { type: "button" });
	element.onclick = onClick;
	return element;
}

/** @param {Record<string, unknown>} conditions for each element's id, whether to show it */
export function show(conditions) {
	for (const [id, condition] of Object.entries(conditions)) $(id).hidden = !condition;
}

/**
 * Sets an element's text, and returns whether it changed. Rewriting the same text would make a
 * screen reader repeat it, and would clear any selection.
 * @param {string} id
 * @param {string} text
 */
export function write(id, text) {
	if ($(id).textContent === text) return false;
	$(id).textContent = text;
	return true;
}

/** @type {Map<string, unknown[]>} */
const lastInputs = new Map();

/**
 * Whether any of `inputs` differs from the last call with this name.
 * @param {string} name
 * @param {unknown[]} inputs
 */
export function hasChanged(name, inputs) {
	const last = lastInputs.get(name);
	lastInputs.set(name, inputs);
	return !last || inputs.some((input, index) => input !== last[index]);
}

/**
 * Replaces an element's children if what they are built from has changed, and says whether it did.
 * @param {string} id
 * @param {unknown[]} inputs
 * @param {() => Child[]} build
 */
export function rebuild(id, inputs, build) {
	if (!hasChanged(`#${id}`, inputs)) return false;
	$(id).replaceChildren(...toNodes(build()));
	return true;
}

/** @param {string} id */
export const reveal = (id) => $(id).scrollIntoView({ block: "nearest" });
