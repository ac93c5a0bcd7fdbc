# Put DISCORD_TOKEN=... in .env, then run: docker compose up -d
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
    # A fixed name, so that renaming this folder does not start a new casino.
    name: blackjack-bot-data
