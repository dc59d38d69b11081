"""Describe what the bot offers to players, operators and programs, as plain JSON data."""

import ast
import dataclasses
import inspect
import pkgutil
from enum import Enum
from pathlib import Path

import typer

from bot.chat.dispatch.actions import Action
from bot.cli import app
from bot.game.family import FAMILY
from bot.hosting.settings import Settings

ROOT = Path(__file__).parents[2]
PRODUCT = ("bot", "cogs", "wordlists")


def discord_commands(world):
    """The commands as they are sent to Discord, by type and name."""
    tree = world.bot.tree
    commands = [each.to_dict(tree) for each in tree.get_commands()]
    return {f"{each['type']} {each['name']}": _command(each) for each in commands}


def _command(sent):
    kept = {key: value for key, value in sent.items() if key not in ("name", "description")}
    if "choices" in sent:
        kept["choices"] = [each["value"] for each in sent["choices"]]
    kept["options"] = {each["name"]: _command(each) for each in sent.get("options", [])}
    return kept


def actions():
    """The start of each kind of custom id. `discord.json` has whole ones, with arguments."""
    return sorted(action.id() for action in Action)


def command_line():
    commands = typer.main.get_command(app).commands
    return {name: _flags(command) for name, command in commands.items()}


def _flags(command):
    """A flag is known by its spelling, and an argument by its position."""
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    found = {f"argument {place}": each for place, each in enumerate(arguments, 1)}
    for each in command.params:
        if each not in arguments:
            found |= dict.fromkeys([*each.opts, *each.secondary_opts], each)
    return {name: _flag(each) for name, each in found.items()}


def _flag(parameter):
    kind = parameter.type_descriptor.annotation
    is_enum = isinstance(kind, type) and issubclass(kind, Enum)
    described = {
        "required": parameter.required,
        "takes_value": not getattr(parameter, "is_flag", False),
        "min_value": getattr(parameter, "min", None),
        "max_value": getattr(parameter, "max", None),
        "choices": [each.value for each in kind] if is_enum else None,
    }
    return {key: value for key, value in described.items() if value is not None}


def settings():
    return [field.alias for field in Settings.model_fields.values()]


def metrics(world):
    return {
        family.name: {
            "type": family.type,
            "labels": sorted({label for each in family.samples for label in each.labels}),
        }
        for family in world.bot.metrics.registry.collect()
        if family.name.startswith("wordcode_")
    }


def stored_rules():
    return {name: _defaults(kind()) for name, kind in FAMILY.items()}


def _defaults(rules):
    """A language is stored as its code."""
    values = {field.name: getattr(rules, field.name) for field in dataclasses.fields(rules)}
    return values | {"language": rules.language.code}


def python_names():
    """The names that must keep their paths, each with its parameters if those are pinned too.

    Parameters are pinned for the names that the docs show. Of the solver's exports, that leaves
    out any that the product does not use.
    """
    used = {name for package in PRODUCT for name in _used_in(package)}
    shown = {name for name in used if name.startswith("bot.solver:")}
    shown |= {f"wordlists:{name}" for name in ("guesses", "secrets", "slurs")}
    used |= {f"wordlists.word_list:{name}" for name in ("ENGLISH_WORDS", "WordList")}
    return {
        name: parameters(pkgutil.resolve_name(name)) if name in shown else None
        for name in sorted(used | shown)
    }


def _used_in(package):
    """Yield what a package takes from `bot.game`, and from `bot.solver` outside the solver."""
    for path in (ROOT / package).rglob("*.py"):
        in_solver = path.is_relative_to(ROOT / "bot" / "solver")
        sources = ("bot.game",) if in_solver else ("bot.game", "bot.solver")
        for module, name in _imported(ast.parse(path.read_text("utf-8"))):
            is_source = ".".join(module.split(".")[:2]) in sources
            if is_source and not inspect.ismodule(pkgutil.resolve_name(f"{module}.{name}")):
                yield f"{module}:{name}"


def _imported(tree):
    """Yield each imported name with its module, and each name read from an imported module."""
    bound = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[0] == "bot":
            for each in node.names:
                bound[each.asname or each.name] = f"{node.module}.{each.name}"
                yield node.module, each.name
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            owner = bound.get(node.value.id)
            if owner and inspect.ismodule(pkgutil.resolve_name(owner)):
                yield owner, node.attr


def parameters(value):
    """Each parameter as `name`, with `*` before a keyword-only one and `=` after an optional."""
    if inspect.isclass(value):
        has_signature = dataclasses.is_dataclass(value) or hasattr(value, "_fields")
        has_signature |= inspect.isfunction(value.__init__) and not issubclass(value, Enum)
    else:
        has_signature = inspect.isroutine(value) and callable(value)
    if not has_signature:
        return None
    return [_parameter(each) for each in inspect.signature(value).parameters.values()]


def _parameter(parameter):
    if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
        return "*args=" if parameter.kind is parameter.VAR_POSITIONAL else "**kwargs="
    keyword_only = "*" if parameter.kind is parameter.KEYWORD_ONLY else ""
    optional = "" if parameter.default is parameter.empty else "="
    return f"{keyword_only}{parameter.name}{optional}"
