// Follow the coach to a win, on types from openapi-typescript. Usage: npm start -- [URL]
import createClient from "openapi-fetch";
import type { components, paths } from "./build/api.js";

type Problem = components["schemas"]["Problem"];
type Status = components["schemas"]["Status"];

const api = createClient<paths>({ baseUrl: process.argv[2] ?? "http://127.0.0.1:8000" });

function expect<T>({ data, error }: { data?: T; error?: Problem }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const game = expect(await api.POST("/games", { body: { number_of_letters: 6, pattern_length: 4 } }));
const path = { id: game.id };
let status: Status = game.status;
while (status === "in_progress") {
  const hint = expect(await api.GET("/games/{id}/hint", { params: { path } }));
  const result = expect(
    await api.POST("/games/{id}/guesses", {
      params: { path, header: { "Idempotency-Key": crypto.randomUUID() } },
      body: { guess: hint.guess },
    }),
  );
  console.log(result.guess, result.message);
  status = result.status;
}
