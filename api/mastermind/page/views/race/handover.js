// The private link that takes a seat, or the host's part, to another device.
import { saveSeat, savedSeat } from "../../state/saved.js";

/** From a name in the link to the seat's own. */
const FIELDS = /** @type {const} */ ({
	player: "player",
	key: "entrantKey",
	owner: "ownerKey",
	round: "gameId",
	pattern: "pattern",
});

/** @param {Race} race */
export function privateFragment({ fragment, seat, prefersWatching }) {
	const link = new URLSearchParams();
	for (const [name, field] of Object.entries(FIELDS)) {
		if (seat?.[field]) link.set(name, seat[field]);
	}
	if (prefersWatching) link.set("watch", "");
	for (const name of seat?.wins ?? []) link.append("won", name);
	return `${fragment}&${link}`;
}

/** @type {(id: string, link: URLSearchParams) => void} */
export function takeSeat(id, link) {
	if (!link.has("key") && !link.has("owner")) return;
	const carried = Object.entries(FIELDS).flatMap(([name, field]) =>
		link.get(name) ? [[field, link.get(name)]] : [],
	);
	const isAnotherSeat = link.has("key") && link.get("key") !== savedSeat(id)?.entrantKey;
	saveSeat(id, {
		...(isAnotherSeat && { gameId: undefined, pattern: undefined }),
		...Object.fromEntries(carried),
		...(link.has("won") && { wins: link.getAll("won") }),
		isWatching: link.has("watch"),
	});
}
