# On SQLite, at port 8000:      docker compose up
# On PostgreSQL, at port 8001:  docker compose up mastermind-postgres
# The Dockerfile sets the user and the health check.

x-settings: &settings # passed on from your shell, where set
  MASTERMIND_WORKERS:
  MASTERMIND_ROOT_PATH:
  MASTERMIND_IDLE_TIMEOUT:
  MASTERMIND_CORS_ORIGINS:
  MASTERMIND_RATE_LIMIT:
  MASTERMIND_TRUSTED_PROXIES:
  MASTERMIND_METRICS:
  MASTERMIND_API_KEYS:
  MASTERMIND_KEEP_DAYS:

x-service: &service
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 15s

services:
  mastermind:
    <<: *service
    environment: *settings
    extends: { file: docker-ports.yml, service: "sqlite-on-${MASTERMIND_HOST:-localhost}" }
    volumes: ["games:/data"]

  mastermind-postgres:
    <<: *service
    profiles: [postgres]
    environment:
      <<: *settings
      MASTERMIND_DATABASE: postgresql://mastermind@postgres/mastermind
      PGPASSWORD: ${POSTGRES_PASSWORD:-mastermind}
    extends: { file: docker-ports.yml, service: "postgres-on-${MASTERMIND_HOST:-localhost}" }
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: mastermind
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-mastermind}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mastermind]
      interval: 2s
      retries: 30

volumes:
  games:
  postgres:
