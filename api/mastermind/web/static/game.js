// The game on show: the API's `Game`, plus its `challenge`. Views watch it and draw themselves.
// It has no `id` until the player acts, so a page view stores nothing on the server.
import * as api from "./api.js";
import { recall, remember } from "./memory.js";

export let game = null;
const watchers = [];

// A watcher gets the game's former state, or nothing when another game has been opened.
export const watch = (watcher) => watchers.push(watcher);
export const isOver = () => game.status !== "in_progress";

export function open(opened) {
  game = { ...opened, visit: Symbol() };
  if (game.id) history.replaceState(null, "", `#game=${game.id}`);
  for (const watcher of watchers) watcher();
}

// Replies can come late: for a game that the player has left, or behind a newer reply.
function update(asked, changes) {
  const before = game;
  if (asked.visit !== game.visit || isOver()) return;
  if (changes.guesses.length < game.guesses.length) return;
  game = { ...game, ...changes, commitment: game.commitment ?? changes.commitment };
  if (!before.id) history.replaceState(null, "", `#game=${game.id}`);
  for (const watcher of watchers) watcher(before);
}

export async function joinedGame(challenge) {
  const id = recall(`joined.${challenge.id}`);
  try {
    return id && (await api.getGame(id));
  } catch (error) {
    if (error.code !== "game_not_found") throw error;
  }
}

export function settingsOf({ number_of_letters, pattern_length, max_guesses, allow_repeats }) {
  return { number_of_letters, pattern_length, max_guesses, allow_repeats };
}

async function create(asked, player) {
  const { challenge } = asked;
  const created = challenge
    ? (await joinedGame(challenge)) || (await api.join(challenge.id, player))
    : await api.createGame(settingsOf(asked));
  if (challenge) remember(`joined.${challenge.id}`, created.id);
  update(asked, created);
  return { ...asked, ...created };
}

let creating = null; // shared, so that a hint and a guess at once make one game

export async function started(player) {
  if (game.id) return game;
  if (creating?.visit !== game.visit) {
    creating = { visit: game.visit, done: create(game, player).finally(() => (creating = null)) };
  }
  return creating.done;
}

export async function refresh(asked = game) {
  update(asked, await api.getGame(asked.id));
}

// Another tab may have ended the game, and then the ending is the answer.
async function move(send) {
  const asked = await started();
  try {
    await send(asked);
  } catch (error) {
    if (error.code !== "game_over") throw error;
    await refresh(asked);
  }
}

export function play(guess) {
  const next = game.guesses.length + 1;
  return move(async (asked) => {
    const result = await api.playGuess(asked.id, next, guess);
    if (result.turn !== asked.guesses.length + 1) return refresh(asked); // turns from elsewhere
    const { status, guesses_left, pattern, salt } = result;
    update(asked, { status, guesses_left, pattern, salt, guesses: [...asked.guesses, result] });
  });
}

export const resign = () => move(async (asked) => update(asked, await api.resign(asked.id)));
