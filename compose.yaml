# Put DISCORD_TOKEN=... in .env, make the volume as docs/other-hosts.md says, then run: docker compose up -d
services:
  bot:
    build:
      context: .
      args:
        - BASE
    env_file: .env
    environment:
      # This wins over .env, where a path meant for `make run` would be off the volume.
      BLACKJACK_DATABASE: /data/blackjack.db
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local

volumes:
  data:
    # Compose never makes or deletes an external volume, so `down -v` cannot take the chips.
    external: true
    # Named after this folder, so that a trial in another one has its own: blackjack-bot-data, for the usual clone.
    name: ${CHIPS_VOLUME:-${COMPOSE_PROJECT_NAME}-data}
