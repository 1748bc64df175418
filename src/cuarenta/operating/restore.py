"""`cuarenta restore`, and `cuarenta match void-live` for a restore that was made without it."""

import os
from argparse import Namespace

from ..console import say
from ..data.restore import opened_backup, restore
from ..data.topics import try_to_update_users_topics
from ..data.unfinished import noted_restore
from ..data.voiding import void_live
from ..folder import Layout, database_setting, up_command
from .target import Target, operate, targeted


def run(args: Namespace) -> int:
    with (
        targeted(args, may_be_new=True) as target,
        noted_restore(target.folder, target.mode),
        opened_backup(args.file) as backup,
        target.served(alone=True, may_be_new=True) as stores,
    ):
        restore(stores, backup, args.resume_matches)
        if stores.mode == "cluster":
            try_to_update_users_topics()
        if folder := target.folder:
            if not target.layout:
                urls = {database_setting(service): url for service, url in stores.urls.items()}
                folder.note(
                    Layout(target.mode, os.getpid(), [], {}, {} if target.embedded else urls)
                )
            say(f"Start it: {up_command(target.mode)} --data {folder.path}")
    return 0


def void(args: Namespace) -> int:
    async def work(target: Target) -> int:
        async with target.database("match") as database:
            print(await void_live(database))
        return 0

    return operate(work, args)
