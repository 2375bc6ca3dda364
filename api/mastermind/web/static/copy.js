// The buttons that copy the text beside them.
import { $ } from "./dom.js";

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text.textContent);
    return true;
  } catch {
    // Plain http has no clipboard API.
    getSelection().selectAllChildren(text);
    return document.execCommand("copy");
  }
}

for (const button of document.querySelectorAll(".copy button")) {
  const label = button.textContent;
  button.onclick = async () => {
    const copied = await copy(button.previousElementSibling);
    button.textContent = $("announcer").textContent = copied ? "Copied" : "Selected: copy it";
    setTimeout(() => (button.textContent = label), 3000);
  };
}
