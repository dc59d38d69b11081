# By default this runs one process on SQLite. docs/postgres.md explains the `postgres` profile.
x-bot: &bot
  build: .
  env_file: .env
  # In a crash loop, the bot slows its own logins to stay within Discord's 1,000 a day.
  restart: unless-stopped
  stop_grace_period: 15s
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request; urllib.request.urlopen("http://127.0.0.1:9464/healthz", timeout=5)
    interval: 30s
    timeout: 10s
    start_period: 2m
    retries: 3

x-environment: &environment
  WORDCODE_METRICS_PORT: "9464"
  # Docker cannot publish a port that is bound to the container's own loopback address.
  WORDCODE_METRICS_HOST: 0.0.0.0
  WORDCODE_WEB_HOST: 0.0.0.0
  # WORDCODE_WEB_PORT in .env chooses the host's port, which leads to this one.
  WORDCODE_WEB_PORT: "8080"
  PGPASSWORD: ${POSTGRES_PASSWORD:-}

services:
  wordcode:
    <<: *bot
    environment:
      <<: *environment
      WORDCODE_DATABASE: /data/wordcode.db
    ports:
      - 127.0.0.1:9464:9464
      - 127.0.0.1:${WORDCODE_WEB_PORT:-8080}:8080
    volumes:
      - data:/data
    deploy:
      # A profile cannot turn a service off, so set this to 0 with the `postgres` profile.
      replicas: ${SQLITE_PROCESSES:-1}

  postgres:
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: wordcode
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=wordcode]
      interval: 5s

  wordcode-0:
    <<: *bot
    profiles: [postgres]
    depends_on: &after-postgres
      postgres:
        condition: service_healthy
    environment:
      <<: *environment
      WORDCODE_DATABASE: postgresql://wordcode@postgres/wordcode
      WORDCODE_SHARD_COUNT: "2"
      WORDCODE_SHARDS: "0"
    ports:
      - 127.0.0.1:9465:9464
      - 127.0.0.1:${WORDCODE_WEB_PORT:-8080}:8080

  wordcode-1:
    <<: *bot
    profiles: [postgres]
    depends_on: *after-postgres
    environment:
      <<: *environment
      WORDCODE_DATABASE: postgresql://wordcode@postgres/wordcode
      WORDCODE_SHARD_COUNT: "2"
      WORDCODE_SHARDS: "1"
    ports:
      - 127.0.0.1:9466:9464

volumes:
  data:
  postgres:
