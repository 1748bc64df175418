"""`cuarenta up`: claim the data folder and the port, then run one of the two modes."""

import os
import shlex
from argparse import Namespace
from contextlib import ExitStack

from cuarenta_runtime.garbage import collect_rarely

from .console import CommandError, say
from .data.unfinished import noted_restore, refuse_noted
from .folder import DataFolder, Layout, Mode, default_data, up_command
from .ports import require_free, url_of
from .preflight import check_settings


def run(args: Namespace) -> int:
    if args.replicas != 1 and not args.cluster:
        raise CommandError("--replicas needs --cluster: without it there is one process.")
    if args.resume_matches and not args.restore:
        raise CommandError("--resume-matches needs --restore: a plain start resumes them anyway.")
    if args.cluster and os.name != "posix":
        raise CommandError("--cluster needs Linux or macOS. On Windows, run it in WSL.")
    check_settings(args.host, args.port, args.cluster)
    folder = DataFolder(args.data or default_data())
    mode: Mode = "cluster" if args.cluster else "embedded"
    with ExitStack() as held:
        backup = None
        if args.restore:
            held.enter_context(noted_restore(folder, mode))
            from .data.restore import opened_backup

            backup = held.enter_context(opened_backup(args.restore))
        held.enter_context(folder.claimed())
        if not backup:
            refuse_noted(folder, mode)
            _mention_other_mode(folder, mode)
        if (folder.path / "pids").is_dir():
            from .cluster.parts import stop_leftovers

            stop_leftovers(folder.path)
        for replica in range(args.replicas):
            require_free(args.host, args.port + replica)
        if args.cluster:
            from .cluster import serve as serve_cluster

            serve_cluster(args.host, args.port, folder, args.replicas, backup, args.resume_matches)
        else:
            if not backup:
                collect_rarely()
            from .data.start import prepare
            from .data.stores import Stores
            from .embedded import serve

            folder.secret()  # A bad one is refused before anything is restored.
            prepare(Stores.embedded_in(folder), backup, args.resume_matches)
            folder.note(Layout("embedded", os.getpid(), [url_of(args.host, args.port)]))
            serve(args.host, args.port, folder.path, folder.secret())
    return 0


def _mention_other_mode(folder: DataFolder, mode: Mode) -> None:
    for other in folder.modes():
        if other != mode:
            options = f"--mode {other} --data {shlex.quote(str(folder.path))}"
            say(
                f"{folder.path} holds accounts and matches of {other} mode. They are kept, but"
                f" {mode} mode has its own, and shows none of them.\n"
                f"  To read them:  cuarenta export {options}\n"
                f"  To move them:  cuarenta backup FILE {options}\n"
                f"                 {up_command(mode)} --restore FILE --resume-matches --data NEW"
            )
