services:
  wordcode:
    build: .
    env_file: .env
    environment:
      WORDCODE_DATABASE: /data/wordcode.db
      WORDCODE_METRICS_PORT: "9464"
      # Docker cannot publish a port that is bound to the container's own loopback address.
      WORDCODE_METRICS_HOST: 0.0.0.0
    ports:
      - 127.0.0.1:9464:9464
    volumes:
      - data:/data
    # In a crash loop, the bot slows its own logins to stay within Discord's 1,000 a day.
    restart: unless-stopped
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
