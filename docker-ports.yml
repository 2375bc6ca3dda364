# Where docker-compose.yml publishes its services, for each value of MASTERMIND_HOST. Docker takes
# only an address there, and compose has no other way to turn "localhost" into one.
services:
  sqlite-on-localhost: &sqlite-on-loopback
    ports: ["${MASTERMIND_PUBLISH:-127.0.0.1}:${MASTERMIND_PORT:-8000}:8000"]
  sqlite-on-127.0.0.1: *sqlite-on-loopback
  sqlite-on-0.0.0.0:
    ports: ["${MASTERMIND_PUBLISH:-0.0.0.0}:${MASTERMIND_PORT:-8000}:8000"]
  postgres-on-localhost: &postgres-on-loopback
    ports: ["${MASTERMIND_PUBLISH:-127.0.0.1}:8001:8000"]
  postgres-on-127.0.0.1: *postgres-on-loopback
  postgres-on-0.0.0.0:
    ports: ["${MASTERMIND_PUBLISH:-0.0.0.0}:8001:8000"]
