-- wrk ... -- METHOD BODY PATHS_FILE "": sends one request to each of the paths, in their order.
local paths, sent = {}, 0

function init(args)
  wrk.method, wrk.body = args[1], args[2]
  wrk.headers["Content-Type"] = "application/json"
  for path in io.lines(args[3]) do paths[#paths + 1] = path end
end

function request()
  sent = sent + 1
  return wrk.format(nil, paths[sent] or "/no-paths-left")
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format("RESULT %d %d %d %d %d", summary.requests, summary.duration,
    latency:percentile(50), latency:percentile(99),
    errors.status + errors.connect + errors.read + errors.write + errors.timeout))
end
