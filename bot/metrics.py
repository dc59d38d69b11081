"""The Prometheus metrics that the bot keeps about itself."""

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector

_SECONDS = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self._commands = Counter(
            "wordcode_commands",
            "Commands, presses and messages that were handled.",
            ["command"],
            registry=self.registry,
        )
        self._latency = Histogram(
            "wordcode_command_latency_seconds",
            "From a request's arrival to the end of all its work.",
            ["command"],
            buckets=_SECONDS,
            registry=self.registry,
        )
        self._errors = Counter(
            "wordcode_errors",
            "Requests that failed, by cause: database, discord or bug.",
            ["cause"],
            registry=self.registry,
        )
        self.loop_delay = Histogram(
            "wordcode_event_loop_delay_seconds",
            "How late the event loop ran a timer.",
            buckets=_SECONDS,
            registry=self.registry,
        )
        for cause in ("database", "discord", "bug"):
            self._errors.labels(cause)

    def served(self, command: str, seconds: float) -> None:
        self._commands.labels(command).inc()
        self._latency.labels(command).observe(seconds)

    def failed(self, cause: str) -> None:
        self._errors.labels(cause).inc()
