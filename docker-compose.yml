# Needs DRAFTLIGHT_SECRET_KEY and POSTGRES_PASSWORD in a file named .env; see docs/operations.md.
x-environment: &environment
  DATABASE_URL: postgresql://draftlight:${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}@postgres:5432/draftlight
  REDIS_URL: redis://redis:6379/0
  DRAFTLIGHT_SECRET_KEY: ${DRAFTLIGHT_SECRET_KEY:?make one with openssl rand -hex 32}

x-draftlight: &draftlight
  build: .
  env_file: .env
  environment: *environment
  init: true
  restart: unless-stopped
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

x-health: &health
  interval: 30s
  timeout: 20s
  start_period: 2m

services:
  web:
    <<: *draftlight
    command: [draftlight, web]
    ports: ["${DRAFTLIGHT_PUBLISH:-127.0.0.1:8000}:8000"]
    volumes: [data:/data]
    healthcheck:
      <<: *health
      test: [CMD, python, -m, draftlight.launch.probe]

  worker:
    <<: *draftlight
    command: [draftlight, worker]
    volumes: [data:/data, models:/models]
    healthcheck:
      <<: *health
      test: [CMD, draftlight, manage, check_alive, worker]
      start_period: 20m # the first start fetches the models

  scheduler:
    <<: *draftlight
    command: [draftlight, scheduler]
    volumes: [data:/data]
    healthcheck:
      <<: *health
      test: [CMD, draftlight, manage, check_alive, scheduler]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: draftlight
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, draftlight]
      interval: 5s
      retries: 20

  redis:
    image: redis:7
    command: [redis-server, --save, ""] # it only wakes workers, so it keeps nothing
    user: redis
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 10s

volumes:
  data: # backups
  models:
  database:
