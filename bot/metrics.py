"""The Prometheus metrics that the bot keeps about itself."""

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector

_SECONDS = (0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10)

# Any code may log a failure, so like the log, this counter belongs to the whole process.
_ERRORS = Counter(
    "wordcode_errors",
    "Failures of requests and of background work, by cause: database, discord or bug.",
    ["cause"],
    registry=None,
)
for _cause in ("database", "discord", "bug"):
    _ERRORS.labels(_cause)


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
        self.registry.register(_ERRORS)
        self.loop_delay = Histogram(
            "wordcode_event_loop_delay_seconds",
            "How late the event loop ran a timer.",
            buckets=_SECONDS,
            registry=self.registry,
        )

    def served(self, command: str, seconds: float) -> None:
        self._commands.labels(command).inc()
        self._latency.labels(command).observe(seconds)


def count_failure(cause: str) -> None:
    _ERRORS.labels(cause).inc()
