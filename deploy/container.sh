#!/bin/sh
# The image's entry point. With arguments, it is the `blackjack-bot` command; with none, it runs the bot.
[ $# = 0 ] || exec blackjack-bot "$@"

# In the background, since a shell acts on a signal only while it is in `wait`.
blackjack-bot run &
trap 'kill $!; wait $!; exit' TERM INT
wait $!
status=$?
[ $status = 78 ] || exit $status

# Docker restarts a container whatever its exit status, so this one stays up, and is reported as unhealthy.
echo "Starting again cannot mend that. Correct it, then run: docker compose up -d --force-recreate" >&2
trap 'kill $!; exit 78' TERM INT
sleep 2147483647 &
wait
