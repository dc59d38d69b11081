"""What a check finds, and how the findings are printed."""

import json
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

import typer


class Status(StrEnum):
    OK = "ok"
    WARN = "warn"
    """The bot can serve, but something is missing or unwise."""
    FAIL = "fail"
    """The bot could not serve."""
    SKIP = "skip"


_COLOURS = {Status.OK: "green", Status.WARN: "yellow", Status.FAIL: "red", Status.SKIP: None}
_INDENT = " " * 16
"""This is the width of a line's status and name."""


@dataclass(frozen=True)
class Finding:
    status: Status
    message: str
    fix: str | None = None
    counts: dict[str, Any] = field(default_factory=dict)
    faults: tuple[tuple[str, str], ...] = ()
    """When faults have different fixes, these pairs let each be printed beside its own."""


class Skipped(Exception):
    """A check cannot be made. The message says what it needs."""


def can_serve(findings: dict[str, Finding]) -> bool:
    return all(each.status is not Status.FAIL for each in findings.values())


def as_line(name: str, finding: Finding) -> str:
    status = typer.style(f"{finding.status:<4}", fg=_COLOURS[finding.status])
    faults = finding.faults or ((finding.message, finding.fix or ""),)
    text = f"\n{_INDENT}".join(f"{problem} {fix}" for problem, fix in faults)
    return f"{status}  {name:<9} {text}".rstrip()


def summary(findings: dict[str, Finding]) -> str:
    if not can_serve(findings):
        return 'The bot cannot serve until the lines marked "fail" are mended.'
    if any(each.status is Status.WARN for each in findings.values()):
        return 'The bot can serve, but read the lines marked "warn".'
    return "The bot can serve."


def as_json(findings: dict[str, Finding]) -> str:
    counts: dict[str, Any] = {"servers": None, "day": None, "week": None}
    for each in findings.values():
        counts |= each.counts
    checks = [
        {"name": name, "status": each.status, "message": each.message, "fix": each.fix}
        for name, each in findings.items()
    ]
    return json.dumps({"ok": can_serve(findings), "checks": checks, "counts": counts}, indent=2)
