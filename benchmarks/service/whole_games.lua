-- wrk ... -- POST "" KEYS_FILE "": starts games, and solves each at its fifth guess.
-- Each request carries one of the file's player keys at random, or none if the file is empty.
local OPEN_GAMES = 500 -- far more than the connections, so a game's guesses arrive in order
local GUESSES = { "AABB", "ABCD", "CCDE", "EEFF", "FACE" }
local NEW_GAME = '{"number_of_letters": 6, "pattern_length": 4, "pattern": "FACE"}'
local keys, games, first, last = {}, {}, 1, 0

local function enqueue(game)
  last = last + 1
  games[last] = game
end

function init(args)
  for key in io.lines(args[3]) do keys[#keys + 1] = key end
  math.randomseed(os.time())
end

function request()
  local headers = { ["Content-Type"] = "application/json" }
  if #keys > 0 then headers["Player-Key"] = keys[math.random(#keys)] end
  if last - first < OPEN_GAMES then return wrk.format("POST", "/games", headers, NEW_GAME) end
  local game = games[first]
  games[first], first = nil, first + 1
  game.turns = game.turns + 1
  if game.turns < #GUESSES then enqueue(game) end
  local body = '{"guess": "' .. GUESSES[game.turns] .. '"}'
  return wrk.format("POST", game.path .. "/guesses", headers, body)
end

function response(status, headers)
  if headers["location"] then enqueue({ path = headers["location"], turns = 0 }) end
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format("RESULT %d %d %d %d %d", summary.requests, summary.duration,
    latency:percentile(50), latency:percentile(99),
    errors.status + errors.connect + errors.read + errors.write + errors.timeout))
end
