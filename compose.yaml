services:
  wordcode:
    build: .
    env_file: .env
    environment:
      WORDCODE_DATABASE: /data/wordcode.db
      WORDCODE_METRICS_PORT: "9464"
    volumes:
      - data:/data
    # Discord resets the token after 1,000 logins in a day, so a crash loop must come to an end.
    restart: on-failure:5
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

volumes:
  data:
