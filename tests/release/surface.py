"""Describe what the bot offers to players, operators and programs, as plain JSON data."""

import ast
import dataclasses
import importlib
import inspect
import pkgutil
from enum import Enum

import typer

import bot.game
import wordlists
from bot import solver
from bot.cli import app
from bot.config import Settings
from bot.game.family import FAMILY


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
    return {name: dataclasses.asdict(kind()) for name, kind in FAMILY.items()}


def python_names():
    """Each public name with its parameters, which are None for a name that is not called."""
    names = [f"bot.solver:{name}" for name in solver.__all__]
    names += [f"{wordlists.__name__}:{name}" for name in ("guesses", "secrets", "slurs")]
    for found in pkgutil.iter_modules(bot.game.__path__, "bot.game."):
        source = inspect.getsource(importlib.import_module(found.name))
        names += [f"{found.name}:{name}" for name in _defined(ast.parse(source).body)]
    for name in list(names):
        if inspect.isclass(value := pkgutil.resolve_name(name)):
            names += [f"{name}.{member}" for member in _members(value)]
    return {name: parameters(pkgutil.resolve_name(name)) for name in sorted(names)}


def _defined(statements):
    names = []
    for each in statements:
        if isinstance(each, ast.FunctionDef | ast.ClassDef):
            names.append(each.name)
        elif isinstance(each, ast.Assign | ast.AnnAssign):
            targets = each.targets if isinstance(each, ast.Assign) else [each.target]
            nodes = [node for target in targets for node in ast.walk(target)]
            names += [node.id for node in nodes if isinstance(node, ast.Name)]
    return [name for name in names if not name.startswith("_")]


def _members(kind):
    return [name for name in vars(kind) if not name.startswith("_")]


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
