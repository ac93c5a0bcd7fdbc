#!/bin/sh
# The image's entry point. With arguments, it is the `blackjack-bot` command; with none, it runs the bot.
[ $# = 0 ] || exec blackjack-bot "$@"

# A shell acts on a signal only while it is in `wait`, so the bot runs in the background.
trap 'kill $!; wait $!; exit $?' TERM INT
blackjack-bot run &
wait $!
status=$?
[ $status = 78 ] || exit $status

# Docker restarts a container whatever its exit status, so this one stays up, and is reported as unhealthy.
trap 'kill $!; exit 78' TERM INT
sleep 2147483647 &
echo "Starting again cannot mend that. Correct it, then run: docker compose up -d --force-recreate" >&2
wait
