"""Reading pinned npm and Debian packages. A pin is written `name@version`."""

import json
import re
import subprocess
import tarfile
import tempfile
from pathlib import Path

from wordlists.build.cache import cache_folder

CUSS = "cuss@2.2.0"
NAUGHTY_WORDS = "naughty-words@1.2.0"


def run(*command: str, given: str | None = None) -> str:
    try:
        return subprocess.run(
            command, input=given, check=True, stdout=subprocess.PIPE, encoding="utf-8"
        ).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(
            f"`{' '.join(command)}` failed: {error}\nCREDITS.md lists what a rebuild needs."
        ) from error


def npm_file(pin: str, name: str) -> Path:
    """Find one file of an npm package, which is downloaded but never installed or run."""
    path = cache_folder() / pin / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            tarball = run("npm", "pack", "--silent", "--pack-destination", folder, pin).strip()
            with tarfile.open(Path(folder, tarball)) as archive:
                wanted = f"package/{name}"
                member = archive.extractfile(wanted) if wanted in archive.getnames() else None
                if member is None:
                    raise SystemExit(f"{name} is not a file in {pin}. Check the recipe.")
                Path(folder, "file").write_bytes(member.read())
            Path(folder, "file").replace(path)
    return path


def read_npm(pin: str, name: str) -> str:
    return npm_file(pin, name).read_text(encoding="utf-8")


def debian_files(pin: str) -> list[Path]:
    """List the files of an installed Debian package. Exit if it is not the pinned version."""
    package, wanted = pin.split("@")
    version = run("dpkg-query", "--show", "--showformat=${source:Upstream-Version}", package)
    if version != wanted:
        raise SystemExit(f"Found {package} {version}. Install {wanted} instead.")
    return [Path(line) for line in run("dpkg-query", "--listfiles", package).splitlines()]


def read_cuss(name: str) -> set[str]:
    """Return the single words that one file of cuss rates 2, which means likely profane."""
    return set(re.findall(r"^  '?([^\W\d]+)'?: 2,?$", read_npm(CUSS, name), re.MULTILINE))


def read_naughty_words(name: str) -> set[str]:
    return set(json.loads(read_npm(NAUGHTY_WORDS, name)))
