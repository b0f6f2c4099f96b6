# Settings and the database's password come from .env: see docs/hosting.md.
services:
  app:
    build: .
    command: solitaire-poker serve --host 0.0.0.0 --port 8000 --workers ${WORKERS:-2}
    init: true
    restart: unless-stopped
    env_file: .env
    environment:
      DATABASE_URL: ${DATABASE_URL:-postgresql://poker@postgres/poker}
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
      REDIS_URL: ${REDIS_URL:-redis://redis}
    ports:
      - ${LISTEN:-127.0.0.1:8000}:8000
    volumes:
      - app:/data
    ulimits:
      nofile: 65536
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  postgres:
    image: postgres:15-alpine
    command: postgres -c max_connections=200
    restart: unless-stopped
    environment:
      POSTGRES_USER: poker
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays closed while a new database is being made.
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "poker"]
      interval: 5s
      retries: 12

  redis:
    image: redis:7-alpine
    # It carries news and rate counters only, so nothing is saved.
    command: ["redis-server", "--save", ""]
    restart: unless-stopped
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s
      retries: 12

volumes:
  app:
  postgres:
