// Closing dialogs, and asking before what cannot be undone.
import { $ } from "./dom.js";

for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

export function askFirst(question, answer, proceed) {
  $("question").textContent = question;
  $("agree").textContent = answer;
  $("agree").onclick = proceed;
  $("confirm").showModal();
}
