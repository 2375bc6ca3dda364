// The link that makes another device the same player.
import { messageOf } from "../api/call.js";
import { make, set } from "../helpers/dom.js";
import { linkTo } from "../state/address.js";
import { callAsPlayer, ownKey } from "../state/player.js";
import { copyBox } from "./copying.js";
import { openDialog } from "./dialogs.js";
import { qrCode } from "./qr-code.js";

/** @param {string} destination a fragment such as `#race=ID`, which that device then opens */
export async function openPrivateLink(destination = "") {
	const place = make("div.stack", make("p.small", "Making your link…"));
	openDialog(
		"linking",
		"Link another device",
		make("p", "Scan or open this there. Keep it to yourself: whoever has it can play as you."),
		place,
	);
	try {
		await callAsPlayer("GET /me"); // so that the link never holds a key that was revoked
		const fields = new URLSearchParams({ player: await ownKey() });
		if (destination) fields.set("then", destination.slice(1));
		const link = linkTo(`#${fields}`);
		place.replaceChildren(
			qrCode(link, "QR code of your private link"),
			copyBox("private-link", link, "Copy private link"),
		);
	} catch (error) {
		place.replaceChildren(set(make("p", messageOf(error)), { role: "alert" }));
	}
}
