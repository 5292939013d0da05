"""Start notebook servers and Chromium, on loopback only."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",  # emulating one costs more than drawing without
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
NO_CHROMIUM = (
    "The browser tests need Chromium. Install it (apt-get install chromium, or "
    "playwright install --with-deps chromium), or set CHROMIUM to its path."
)


def chromium_path(playwright):
    names = ["chromium", "chromium-browser", "google-chrome"]
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    path = found or playwright.chromium.executable_path
    if not Path(path).exists():
        raise RuntimeError(NO_CHROMIUM)
    return path


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium_path(playwright), args=CHROMIUM_FLAGS
        )
        yield browser
        browser.close()


def write_notebook(path, cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(source) for source in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def private_environment(folder, python=sys.executable):
    """Keep a server away from the user's own settings, kernels and games."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    names += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "XDG_CONFIG_HOME"]
    names += ["SOLITAIRE_WIDGET_LIBRARY"]
    path = f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}"
    return {**os.environ, "PATH": path, **{name: str(folder / name.lower()) for name in names}}


@contextmanager
def serving(module_and_arguments, port, folder, python=sys.executable):
    """Run `python -m ...` until the block ends, once it answers on the port."""
    log = folder / "server.log"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with log.open("w") as output:
        process = subprocess.Popen(
            [python, "-m", *module_and_arguments],
            env=private_environment(folder, python),
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
        try:
            deadline = time.monotonic() + 90
            while True:
                try:
                    direct.open(f"http://127.0.0.1:{port}/favicon.ico", timeout=5).close()
                    break
                except urllib.error.HTTPError:
                    break
                except OSError:
                    if process.poll() is not None or time.monotonic() > deadline:
                        raise RuntimeError(f"no server:\n{log.read_text()}") from None
                    time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


@contextmanager
def jupyter_server(folder, app="jupyterlab"):
    """Yield a function from a notebook's name to its address."""
    port, token = free_port(), secrets.token_hex(16)
    arguments = [
        app,
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={port}",
        "--ServerApp.port_retries=0",
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with serving(arguments, port, folder) as base:
        route = "lab/tree" if app == "jupyterlab" else "notebooks"
        yield lambda name: f"{base}/{route}/{name}?token={token}"
