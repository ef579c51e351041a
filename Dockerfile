# docs/hosting.md says how to run this.
FROM python:3.13-slim

COPY pyproject.toml README.md LICENSE LICENSE-OGL /source/
COPY bot /source/bot
COPY cogs /source/cogs
COPY deploy/keep-running /usr/local/bin/
# sed is for a copy of the source that has Windows line ends, with which the script cannot start.
RUN pip install --no-cache-dir "/source[postgres]" \
    && sed -i 's/\r$//' /usr/local/bin/keep-running \
    && chmod 755 /usr/local/bin/keep-running \
    && useradd --uid 10001 --no-create-home firstswing \
    && install -d -o firstswing -m 700 /data

USER firstswing
WORKDIR /data
VOLUME /data
CMD ["keep-running", "firstswing"]
