"""A notebook open in JupyterLab or Notebook 7."""

import json
from contextlib import contextmanager

from browser.hosts import jupyter_server, write_notebook

PANEL = "jupyterapp.shell.currentWidget"
KERNEL = f"{PANEL}.sessionContext.session.kernel"
QUIET_SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
    "docmanager-extension/plugin": {"autosave": False},
}
NO_SUBSHELLS = {"apputils-extension/kernels-settings": {"commsOverSubshells": "disabled"}}
SUBSHELLS = {"apputils-extension/kernels-settings": {"commsOverSubshells": "perCommTarget"}}
IMPORTS = (
    "from solitaire_widget import *\nfrom solitaire_widget import search\nimport ipywidgets, time\n"
)


class NotebookPage:
    def __init__(self, page, folder, address=None):
        self.page = page
        self.folder = folder
        self.address = address
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("dialog", lambda dialog: dialog.accept())

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => {
                const panel = window.jupyterapp?.shell.currentWidget;
                const kernel = panel?.sessionContext?.session?.kernel;
                return panel?.context?.isReady && kernel?.connectionStatus === "connected"
                    && kernel.status === "idle" && !document.getElementById("jupyterlab-splash");
            }""",
            timeout=90_000,
        )

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }",
            [name, arguments],
        )

    def show(self, *sources):
        """Replace the notebook's cells with these, and run them."""
        self.page.evaluate(
            f"""sources => {{
                const cells = {PANEL}.model.sharedModel;
                const old = cells.cells.length;
                cells.insertCells(0, sources.map(source => ({{cell_type: "code", source,
                    metadata: {{trusted: true}}}})));
                cells.deleteCellRange(sources.length, sources.length + old);
            }}""",
            sources,
        )
        self.command("notebook:run-all-cells")
        failures = [out for outs in self.outputs() for out in outs if out["output_type"] == "error"]
        assert not failures, failures

    def outputs(self):
        return self.page.evaluate(f"{PANEL}.model.toJSON().cells.map(cell => cell.outputs ?? [])")

    def start(self, code):
        """Begin running code in the kernel, and return while it runs."""
        self.page.evaluate(
            f"""code => {{
                let printed = "";
                const future = {KERNEL}.requestExecute({{code, store_history: false}});
                future.onIOPub = message => {{ printed += message.content.text ?? "" }};
                window.running = future.done.then(reply => [printed, reply.content]);
            }}""",
            code,
        )

    def finish(self):
        printed, reply = self.page.evaluate("window.running")
        assert reply["status"] == "ok", f"{reply.get('ename')}: {reply.get('evalue')}"
        return printed.strip()

    @contextmanager
    def busy(self):
        """Keep a cell running until the block ends."""
        flag = self.folder / "busy"
        flag.touch()
        self.start(f"import os\nwhile os.path.exists({str(flag)!r}): time.sleep(0.01)")
        try:
            yield
        finally:
            flag.unlink()
            self.finish()

    def run(self, code):
        self.start(code)
        return self.finish()

    def value(self, expression):
        return json.loads(self.run(f"print(__import__('json').dumps({expression}))"))

    def set_theme(self, theme):
        self.command("apputils:change-theme", theme=f"JupyterLab {theme.title()}")
        light = json.dumps(theme == "light")
        self.page.wait_for_selector(f"body[data-jp-theme-light='{light}']", state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")


def write_settings(folder, settings=None):
    for plugin, values in {**QUIET_SETTINGS, **(settings or {})}.items():
        path = folder / "jupyterlab_settings_dir" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))


@contextmanager
def open_notebook(browser, folder, app="jupyterlab", settings=None, **context_options):
    write_settings(folder, settings)
    write_notebook(folder / "test.ipynb", [""])
    options = {"viewport": {"width": 1400, "height": 1000}, **context_options}
    with jupyter_server(folder, app) as address, browser.new_context(**options) as context:
        notebook = NotebookPage(context.new_page(), folder, address)
        notebook.page.goto(address("test.ipynb"))
        notebook.wait_for_kernel()
        if app == "jupyterlab":
            notebook.page.evaluate("jupyterapp.shell.collapseLeft()")
        notebook.run(IMPORTS)
        yield notebook
