// Opens the view that the address names. A view's files load when it first opens.
import { afterOutage, isGone, messageOf, problemOf, waitFor } from "../api/call.js";
import { $, copyOf, forgetChanges, set, show, write } from "../helpers/dom.js";
import { closeDialogs } from "../parts/dialogs.js";
import { announce, setTitle } from "../parts/frame.js";
import { go, onVisit } from "../state/address.js";
import { own, refreshUnfinished } from "../state/belongings.js";
import { onChange } from "../state/changes.js";

/** @type {Record<string, [view: string, mode: Mode]>} by the word that the fragment starts with */
const ROUTES = {
	daily: ["game", "daily"],
	race: ["race", "race"],
	duel: ["race", "duel"],
	challenge: ["challenge", "challenge"],
	league: ["league", "league"],
	solver: ["solver", "solver"],
	puzzle: ["puzzle", "puzzle"],
	player: ["player", "player"],
	statistics: ["player", "player"],
};

/** @type {Map<string, Promise<{ view: View, markup: Document, sheet: HTMLLinkElement }>>} */
const loaded = new Map();
let visit = new AbortController();

class ViewNotLoaded extends Error {}

export function followAddress() {
	onVisit(openAddress);
	addEventListener("popstate", () => openAddress());
	// A browser ignores a link to the current address, but here such a link reopens the view.
	document.addEventListener("click", (event) => {
		const link = event.target instanceof Element && event.target.closest("a");
		if (!link || !link.matches("[href^='#']") || event.ctrlKey || event.metaKey) return;
		event.preventDefault();
		go(link.hash);
	});
	return openAddress();
}

/** @param {unknown} [ready] what the view would otherwise load */
async function openAddress(ready) {
	visit.abort();
	visit = new AbortController();
	const { signal } = visit;
	$("view").inert = true; // so that no tap reaches the view that is being left
	const [name, mode] = Object.entries(ROUTES).find(([word]) =>
		location.hash.startsWith(`#${word}`),
	)?.[1] ?? ["game", "play"];
	const link = new URLSearchParams(location.hash.slice(1));
	const { contests } = own; // a view may refresh these as it loads
	try {
		const { view, markup, sheet } = await waitFor(loadView(name));
		const state = ready ?? (signal.aborted || (await view.load(link)));
		if (signal.aborted) return;
		mount(mode, [...document.importNode(markup.body, true).children], sheet);
		const draw = view.show(state, signal);
		if (draw) onChange(draw, signal);
		refreshUnfinished(own.contests === contests);
	} catch (error) {
		if (signal.aborted) return;
		visit.abort(); // a view that failed half way may have begun its timers and streams
		showTrouble(mode, error);
	}
}

/** @type {(mode: Mode, elements: Element[], sheet?: HTMLLinkElement) => void} */
function mount(mode, elements, sheet) {
	closeDialogs();
	forgetChanges();
	announce("");
	setTitle("", mode);
	// Enable only this view's stylesheet, so that the styles of two views never clash.
	for (const each of document.querySelectorAll("link[data-view]")) {
		set(each, { media: each === sheet ? "all" : "not all" });
	}
	document.getElementById("loading")?.remove();
	$("view").replaceChildren(...elements);
	$("view").inert = false;
	scrollTo(0, 0);
}

/** @type {(mode: Mode, error: unknown) => void} */
function showTrouble(mode, error) {
	mount(mode, [copyOf("trouble")]);
	write("trouble-detail", messageOf(error));
	show({ reopen: !isGone(error) && problemOf(error)?.status !== 422 });
	const trouble = $("trouble");
	afterOutage(error, () => trouble.isConnected && openAddress());
	// Some browsers need a reload before they retry a module that failed to load. Without a network,
	// though, a reload would replace our message with the browser's own error page.
	$("reopen").onclick = () => (navigator.onLine ? location.reload() : openAddress());
	if (error instanceof ViewNotLoaded) {
		addEventListener("online", () => trouble.isConnected && location.reload(), { once: true });
	}
}

/** @param {string} name */
function loadView(name) {
	const folder = new URL(`../views/${name}/`, import.meta.url);
	const loading =
		loaded.get(name) ??
		Promise.all([
			import(`${folder}view.js`),
			loadMarkup(`${folder}view.html`),
			loadStyles(`${folder}view.css`),
		]).then(
			([view, markup, sheet]) => ({ view, markup, sheet }),
			() => {
				loaded.delete(name);
				throw new ViewNotLoaded("This part of the page did not load. Check your connection.");
			},
		);
	loaded.set(name, loading);
	return loading;
}

/**
 * Trusted Types forbid parsing text as HTML, but XMLHttpRequest can fetch a document.
 * @type {(url: string) => Promise<Document>}
 */
const loadMarkup = (url) =>
	new Promise((resolve, reject) => {
		const request = new XMLHttpRequest();
		request.open("GET", url);
		request.responseType = "document";
		request.onloadend = () => {
			if (request.status === 200) return resolve(request.response);
			// The service now runs another release. A page that has only just loaded does not reload,
			// because it could then do so for ever.
			if (request.status === 404 && !document.getElementById("loading")) location.reload();
			reject();
		};
		request.send();
	});

/** @type {(href: string) => Promise<HTMLLinkElement>} */
const loadStyles = (href) =>
	new Promise((resolve, reject) => {
		const sheet = set(document.createElement("link"), {
			rel: "stylesheet",
			href,
			media: "not all",
			"data-view": "",
		});
		sheet.onload = () => resolve(sheet);
		sheet.onerror = reject;
		document.head.append(sheet);
	});
