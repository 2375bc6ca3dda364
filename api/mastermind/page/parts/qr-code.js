// A link as a QR code. The service encodes it, and a canvas draws it with one pixel per square.
import { afterOutage, call } from "../api/call.js";
import { set } from "../helpers/dom.js";

/**
 * The element stays hidden until the code has arrived, so show the link as text beside it.
 * @param {string} link
 * @param {string} label for a screen reader
 */
export function qrCode(link, label) {
	const canvas = document.createElement("canvas");
	set(canvas, { class: "qr-code", role: "img", "aria-label": label, hidden: "" });
	const load = () =>
		call("POST /qr-codes", { body: { text: link }, isQuiet: true }).then(
			({ rows }) => paint(canvas, rows),
			(error) => afterOutage(error, () => canvas.isConnected && load()),
		);
	load();
	return canvas;
}

/** @type {(canvas: HTMLCanvasElement, rows: string[]) => void} */
function paint(canvas, rows) {
	canvas.width = canvas.height = rows.length;
	const pen = canvas.getContext("2d");
	if (!pen) return;
	for (const [y, row] of rows.entries()) {
		for (const [x, square] of [...row].entries()) {
			pen.fillStyle = square === "1" ? "black" : "white";
			pen.fillRect(x, y, 1, 1);
		}
	}
	canvas.hidden = false;
}
