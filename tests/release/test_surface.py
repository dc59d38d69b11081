"""All that a release offered is still offered. Later releases may add to it and reword it."""

import pkgutil
from math import inf

import pytest

from bot import solver
from tests.release import surface
from tests.release.releases import RELEASES, RETIRED_FORMS, custom_ids, left_in_discord, offered_by

# 9ca2af0 set no length on its text options. It refused a word, clue or clues longer than these
# itself, and no code or name of a time zone comes near them.
LONGEST_USEFUL_TEXT = {"word": 100, "clue": 100, "clues": 2000, "code": 2000, "timezone": 100}


@pytest.fixture
def offered(release):
    return offered_by(release)


def each_of(part):
    return [(release, name) for release in RELEASES for name in offered_by(release)[part]]


def assert_still_accepted(released, current, path):
    """Check that a command, or one of its options, accepts all that it accepted in the release."""
    for key in ("type", "takes_value", "default_member_permissions", "nsfw"):
        assert current.get(key) == released.get(key), f"{path}: {key} changed"
    assert released.get("required") or not current.get("required"), f"{path} is now required"
    assert current.get("autocomplete") or not released.get("autocomplete"), path
    for key in ("min_value", "min_length"):
        assert current.get(key, -inf) <= released.get(key, -inf), f"{path}: {key} rose"
    assert current.get("max_value", inf) >= released.get("max_value", inf), f"{path}: max fell"
    longest = released.get("max_length", LONGEST_USEFUL_TEXT.get(path.split()[-1], inf))
    assert current.get("max_length", inf) >= longest, f"{path}: max_length fell"
    for key in ("choices", "contexts", "integration_types"):
        assert set(released.get(key) or []) <= set(current.get(key) or []), f"{path} lost {key}"
    for key in ("choices", "channel_types"):
        if current.get(key):
            assert released.get(key), f"{path} is now limited to certain {key}"
            assert set(released[key]) <= set(current[key]), f"{path} lost {key}"
    assert_options_kept(released.get("options", {}), current.get("options", {}), path)


def assert_options_kept(released, current, path):
    for name, option in released.items():
        assert name in current, f"{path} lost {name}"
        assert_still_accepted(option, current[name], f"{path} {name}")
    for name in current.keys() - released.keys():
        assert not current[name].get("required"), f"{path} has a new required option, {name}"


async def test_every_discord_command_option_and_choice_is_still_offered(offered, world):
    assert_options_kept(offered["discord"], surface.discord_commands(world), "Discord")


def test_every_kind_of_custom_id_is_still_known(release, offered):
    sent = {":".join(each.split(":")[:2]) for each in custom_ids(left_in_discord(release))}
    assert (sent - RETIRED_FORMS) | set(offered.get("custom_ids", [])) <= set(surface.actions())


@pytest.mark.parametrize(("release", "command"), each_of("command_line"))
def test_every_terminal_command_keeps_its_flags(offered, command):
    released, current = offered["command_line"][command], surface.command_line()[command]
    assert_options_kept(released, current, f"wordcode {command}")


def test_every_setting_is_still_read(offered):
    assert set(offered["settings"]) <= set(surface.settings())


async def test_every_metric_keeps_its_name_type_and_labels(offered, world, ann):
    await ann.slash("help")
    current = surface.metrics(world)
    assert {name: current.get(name) for name in offered["metrics"]} == offered["metrics"]


@pytest.mark.parametrize(("release", "variant"), each_of("stored_rules"))
def test_rules_keep_their_stored_fields_and_defaults(offered, variant):
    assert offered["stored_rules"][variant].items() <= surface.stored_rules()[variant].items()


def test_the_solver_exports_the_same_names(offered):
    released = [name for name in offered["python"] if name.startswith("bot.solver:")]
    assert {name.split(":")[1].split(".")[0] for name in released} <= set(solver.__all__)


def test_every_public_python_name_keeps_its_path_and_its_pinned_arguments(offered):
    for name, released in offered["python"].items():
        value = pkgutil.resolve_name(name)
        if released is None:
            continue
        current = surface.parameters(value)
        assert current is not None, f"{name} can no longer be called"
        positional = [each.rstrip("=") for each in released if not each.startswith("*")]
        assert [each.rstrip("=") for each in current[: len(positional)]] == positional, name
        assert _names(released) <= _names(current), f"{name} lost a parameter"
        assert _required(current) <= _required(released), f"{name} requires more"


def _names(parameters):
    return {each.strip("*=") for each in parameters}


def _required(parameters):
    return _names(each for each in parameters if not each.endswith("="))
