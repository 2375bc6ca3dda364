// The verdict, a result to share, and the check that the pattern never changed.
import { $ } from "./dom.js";
import { game, isOver, watch } from "./game.js";
import { publicLink } from "./links.js";
import { split } from "./pegs.js";
import { size, verdict } from "./words.js";

// Replies without their guesses say nothing about the pattern.
function result() {
  const { challenge, guesses, pattern_length: length } = game;
  const rows = guesses.map((turn) => {
    const { placed, elsewhere, wrong } = split(turn, length);
    return "●".repeat(placed) + "○".repeat(elsewhere) + "·".repeat(wrong);
  });
  return [
    `Mastermind, ${challenge?.date ?? size(game)}`,
    verdict(game),
    ...(length <= 10 && rows.length <= 12 ? rows : []),
    publicLink(challenge),
  ].join("\n");
}

async function fairness({ salt, pattern, commitment }) {
  // Browsers offer hashing only on https and localhost.
  if (!crypto.subtle) return "Check for yourself that the pattern never changed";
  const sealed = new TextEncoder().encode(`${salt}:${pattern}`);
  const hash = await crypto.subtle.digest("SHA-256", sealed);
  const hex = [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex === commitment
    ? "Checked: the pattern matches its commitment"
    : "Warning: the pattern does not match its commitment";
}

watch(async (before) => {
  $("ending").hidden = !isOver();
  if (!isOver()) return;
  $("verdict").textContent = verdict(game);
  $("result").textContent = result();
  $("proof").textContent =
    `printf '%s:%s' ${game.salt} ${game.pattern} | sha256sum\n# should print ${game.commitment}`;
  if (before) $("verdict").focus();
  $("fairness").textContent = await fairness(game);
});
