"""`wordcode web`: the page for guests, with no Discord and no token."""

import webbrowser
from functools import partial
from threading import Thread

from bot.chat.delivery.scheduler import Scheduler, Work
from bot.game.days import MINUTE
from bot.hosting.page import listen, local_url, serving_page
from bot.hosting.process import Process, run_process
from bot.hosting.settings import Settings
from bot.services import upkeep
from bot.services.accounts import privacy
from bot.services.runner import Services
from bot.storage.coordination import NO_SHARDS
from bot.web.site import Site


async def serve_page_alone(settings: Settings, *, port: int | None, browser: bool) -> None:
    await run_process(settings, NO_SHARDS, partial(_serve, port=port, browser=browser))


async def _serve(process: Process, *, port: int | None, browser: bool) -> None:
    settings = process.settings
    del process.monitor.checks["gateway"]
    with listen(settings.web_host, settings.web_port if port is None else port, "--port") as taken:
        site = Site(
            process.services,
            process.solver,
            process.monitor.metrics,
            settings.web_url or local_url(taken),
            open_to_guests=settings.web_open is not False,
            proxies=settings.web_proxies,
        )
        async with serving_page(site, taken):
            print(f"Word Code: {site.public_url}", flush=True)
            if site.public_url != local_url(taken):
                print(f"That address must lead to {local_url(taken)}", flush=True)
            print("Ctrl+C stops it.", flush=True)
            if browser:
                # Opening a browser that runs in the terminal returns only when that browser ends.
                Thread(target=webbrowser.open, args=[site.public_url], daemon=True).start()
            scheduler = start_upkeep(process.services)
            try:
                await process.stop.wait()
            finally:
                await scheduler.stop()


def start_upkeep(services: Services) -> Scheduler:
    """Run the part of the bot's background work that needs no Discord."""

    async def finish_deletions() -> None:
        for player_id in await services.read(privacy.pending_deletions):
            await services.write_in_batches(privacy.delete_batch, player_id)
            await services.database.scrub()

    scheduler, in_batches = Scheduler(services.clock), services.write_in_batches
    jobs: dict[str, Work] = {
        "Expiring games": partial(in_batches, upkeep.expire_batch),
        "Pruning old rows": partial(services.write, upkeep.sweep),
        "Forgetting idle guests": partial(in_batches, privacy.forget_guests_batch),
        "Finishing deletions": finish_deletions,
        "Emptying the write-ahead log": services.database.retry_scrub,
    }
    for name, work in jobs.items():
        scheduler.every(MINUTE, name, work)
    return scheduler
