// Elements are built from nodes and text, never from HTML, so no name can become markup.

/** @type {<Kind>(id: string, kind: new () => Kind) => Kind} */
export function find(id, kind) {
	const element = document.getElementById(id);
	if (element instanceof kind) return element;
	throw new Error(`The page has no ${kind.name} with the id ${id}.`);
}

/** @param {string | HTMLElement} id or the element itself */
export const $ = (id) => (typeof id === "string" ? find(id, HTMLElement) : id);

/**
 * A fresh copy of the element in `<template id="NAME-template">`.
 * @param {string} name
 */
export function copyOf(name) {
	const { content } = find(`${name}-template`, HTMLTemplateElement);
	return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}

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
	const element = set(document.createElement("button"), { type: "button" });
	element.append(...toNodes(children));
	element.onclick = onClick;
	return element;
}

/** @param {string} name of a symbol in index.html, after `icon-` */
export function icon(name) {
	const [svg, use] = ["svg", "use"].map((tag) =>
		document.createElementNS("http://www.w3.org/2000/svg", tag),
	);
	svg.append(set(use, { href: `#icon-${name}` }));
	return set(svg, { class: "icon", "aria-hidden": true });
}

/** @param {Record<string, unknown>} conditions for each element's id, whether to show it */
export function show(conditions) {
	for (const [id, condition] of Object.entries(conditions)) $(id).hidden = !condition;
}

/**
 * Sets an element's text, and returns whether it changed. Rewriting the same text would make a
 * screen reader repeat it, and would clear any selection.
 * @param {string | HTMLElement} id
 * @param {string} text
 */
export function write(id, text) {
	if ($(id).textContent === text) return false;
	$(id).textContent = text;
	return true;
}

/** @type {WeakMap<HTMLElement, unknown[]>} */
const builtFrom = new WeakMap();
/** @type {Map<string, unknown[]>} */
const lastInputs = new Map();

/** @type {(inputs: unknown[], last?: unknown[]) => boolean} */
const differ = (inputs, last) =>
	inputs.length !== last?.length || inputs.some((input, index) => input !== last[index]);

/**
 * Whether any of `inputs` differs from the last call with this name, since the view opened.
 * @param {string} name
 * @param {unknown[]} inputs
 */
export function hasChanged(name, inputs) {
	const last = lastInputs.get(name);
	lastInputs.set(name, inputs);
	return differ(inputs, last);
}

export const forgetChanges = () => lastInputs.clear();

/**
 * Replaces an element's children if what they are built from has changed, and says whether it did.
 * @param {string | HTMLElement} id
 * @param {unknown[]} inputs
 * @param {() => Child[]} build
 */
export function rebuild(id, inputs, build) {
	const element = $(id);
	if (!differ(inputs, builtFrom.get(element))) return false;
	builtFrom.set(element, inputs);
	element.replaceChildren(...toNodes(build()));
	return true;
}

/** @param {string | HTMLElement} id */
export const reveal = (id) => $(id).scrollIntoView({ block: "nearest" });

/**
 * False for a click made with the keyboard, which should leave the focus on its button.
 * @param {MouseEvent} event
 */
export const isPointer = (event) => event.detail > 0;
