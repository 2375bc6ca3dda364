-- wrk ... -- METHOD BODY PATHS_FILE KEY_PREFIX: each request goes to one of the paths, at random.
local paths, sent, prefix = {}, 0, nil

function init(args)
  wrk.method = args[1]
  wrk.body = args[2] ~= "" and args[2] or nil
  wrk.headers["Content-Type"] = "application/json"
  for path in io.lines(args[3]) do paths[#paths + 1] = path end
  prefix = args[4] ~= "" and args[4] or nil
  math.randomseed(os.time())
end

function request()
  sent = sent + 1
  if prefix then wrk.headers["Idempotency-Key"] = prefix .. "-" .. sent end
  return wrk.format(nil, paths[math.random(#paths)])
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format("RESULT %d %d %d %d %d", summary.requests, summary.duration,
    latency:percentile(50), latency:percentile(99),
    errors.status + errors.connect + errors.read + errors.write + errors.timeout))
end
