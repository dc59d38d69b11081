"""Compare the rate of guesses in this checkout with an earlier commit's, in one run.

Usage: python -m benchmarks.commits [COMMIT ...]

The default is the first release.
"""

import asyncio
import subprocess
import sys
from contextlib import AsyncExitStack

from benchmarks.deployment import compare, open_deployment
from tests.loopback.process import ROOT

FIRST_RELEASE = "9ca2af0"


async def main(commits: list[str]) -> None:
    deployments = {}
    async with AsyncExitStack() as stack:
        for commit in commits:
            old = deployments[commit] = await stack.enter_async_context(open_deployment())
            # The process starts in this folder, so it imports these packages and not ours.
            command = ["git", "archive", commit, "bot", "cogs", "wordlists"]
            archive = subprocess.check_output(command, cwd=ROOT)
            subprocess.run(["tar", "x"], input=archive, cwd=old.folder, check=True)
            await old.start()
        for name, locale in (("This checkout", "en-US"), ("This checkout, in German", "de")):
            ours = deployments[name] = await stack.enter_async_context(open_deployment())
            ours.guilds[0].locale = locale
            await ours.start()
        await compare(deployments)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or [FIRST_RELEASE]))
