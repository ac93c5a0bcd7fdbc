# Any Debian-like image will do that has Python 3.11 or later, with venv.
ARG BASE=python:3.14-slim

FROM ${BASE} AS build
COPY . /source
WORKDIR /source
RUN python3 -m venv /opt/blackjack-bot \
    && /opt/blackjack-bot/bin/pip install --no-cache-dir --disable-pip-version-check -r requirements.txt

FROM ${BASE}
# There is no VOLUME line: its unnamed volume is easily lost, and would keep the bot from noticing that it has none.
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home blackjack-bot \
    && install -d -m 700 -o blackjack-bot -g blackjack-bot /data
COPY --from=build /opt/blackjack-bot /opt/blackjack-bot
ENV PATH=/opt/blackjack-bot/bin:$PATH \
    BLACKJACK_DATABASE=/data/blackjack.db \
    MPLCONFIGDIR=/tmp/matplotlib \
    IN_BLACKJACK_IMAGE=1
USER 10001:10001
WORKDIR /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=120s --retries=2 CMD ["blackjack-bot", "health"]
ENTRYPOINT ["blackjack-bot"]
CMD ["run"]
