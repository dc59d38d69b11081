# Only the Activity needs this: Discord's SDK, bundled into one file.
FROM node:22-slim AS activity
WORKDIR /src
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund && npm run activity

FROM python:3.11-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY --from=activity /src/bot/web/bundle bot/web/bundle
COPY cogs cogs
COPY wordlists wordlists
RUN python -m venv /opt/wordcode \
    && /opt/wordcode/bin/pip install --no-cache-dir --constraint constraints.txt ".[postgres]"

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home wordcode && install -d -o wordcode /data
COPY --from=build /opt/wordcode /opt/wordcode
ENV PATH=/opt/wordcode/bin:$PATH WORDCODE_DATABASE=/data/wordcode.db
# The page is served only if WORDCODE_WEB_URL is set, or under `wordcode web`.
ENV WORDCODE_WEB_HOST=0.0.0.0
EXPOSE 8080
USER wordcode
WORKDIR /data
VOLUME /data
CMD ["wordcode", "run"]
