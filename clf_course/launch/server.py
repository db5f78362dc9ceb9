"""Starting JupyterLab with the course's settings, and finding one that is already running."""

import json
import os
import signal
import socket
import urllib.request
import webbrowser
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from .copies import STATE

Server = dict[str, Any]  # as Jupyter lists a running one
_CONFIG = Path(__file__).with_name("config")
_LAST_SAVE = 7  # seconds that an open tab gets after Ctrl+C: config/'s autosave interval, and the save itself


def _answers(server: Server) -> bool:
    """A killed server leaves its record behind, and after a reboot its process id may be another program's."""
    address = urlsplit(server["url"])
    try:
        socket.create_connection((address.hostname, address.port), timeout=2).close()
    except OSError:
        return False
    return True


def servers_above(folder: Path) -> dict[Path, Server]:
    """This user's running servers that can open `folder`, by their root."""
    from jupyter_server.serverapp import list_running_servers  # not installed on Colab

    found = ((Path(server["root_dir"]).resolve(), server) for server in list_running_servers())
    return {root: server for root, server in found if folder.is_relative_to(root) and _answers(server)}


def end_kernel(server: Server, notebook: str) -> None:
    """So that the variables of a lesson that is reset go with it. `notebook` is relative to the server's root."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    direct.addheaders = [("Authorization", f"token {server['token']}")]
    sessions = f"{server['url']}api/sessions"
    try:
        for session in json.load(direct.open(sessions, timeout=30)):
            if session["path"] == notebook:
                direct.open(urllib.request.Request(f"{sessions}/{session['id']}", method="DELETE"), timeout=30)
    except (OSError, ValueError):  # a server with a password
        print("실행 중인 커널은 끄지 못했습니다. 그 강의를 열고 커널 메뉴에서 재시작해 주세요.")


def point_to(server: Server, lesson: str, *, browser: bool) -> None:
    address = f"{server['url']}lab{lesson and '/tree/'}{lesson}"
    address += f"?token={server['token']}" if server["token"] else ""
    print(f"이 폴더의 JupyterLab이 이미 실행 중입니다. 이 주소에서 이어서 하세요.\n\n    {address}\n", flush=True)
    if browser:
        webbrowser.open(address)


def _stop_after_saving(server: Any) -> None:
    signal.signal(signal.SIGINT, lambda *_: None)
    print("\n마지막으로 적은 것이 저장되기를 몇 초 기다린 뒤 끝냅니다.", flush=True)
    server.io_loop.call_later(_LAST_SAVE, server.stop)


def serve(root: Path, first: Path, options: list[str], started: Callable[[], None]) -> None:
    """Run until stopped. The settings are only defaults of this process: the user's own stay as they are, and win."""
    from jupyterlab.labapp import LabApp

    paths = [str(_CONFIG), os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    opening = [f"--ServerApp.root_dir={root}", f"--LabApp.default_url=/lab/tree/{first.relative_to(root).as_posix()}"]
    opening.append(f"--LabApp.workspaces_dir={root / STATE / 'workspaces'}")
    if not any(option == "--debug" or "log-level" in option or "log_level" in option for option in options):
        opening += ["--ServerApp.log_level=ERROR", "--LabApp.log_level=ERROR"]
    server = LabApp.initialize_server([*opening, *options])  # type: ignore[no-untyped-call]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and not server.allow_root:
        raise SystemExit("관리자(root) 계정입니다. 일반 계정으로 실행하거나, 명령 끝에 --allow-root를 붙여 주세요.")

    def announce() -> None:
        started()
        call_soon = server.io_loop.asyncio_loop.call_soon_threadsafe
        signal.signal(signal.SIGINT, lambda *_: call_soon(_stop_after_saving, server))
        print("JupyterLab을 엽니다. 브라우저가 열리지 않으면 이 주소를 붙여 넣으세요.\n")
        print(f"    {server.display_url.splitlines()[0]}\n")
        print("공부하는 동안 이 창을 닫지 마세요. 끝낼 때는 이 창에서 Ctrl+C를 누릅니다.", flush=True)

    server.io_loop.add_callback(announce)
    server.start()
    print("JupyterLab을 껐습니다. 브라우저의 탭도 닫으세요. 이어서 하려면 같은 명령을 다시 실행합니다.")
