"""The axe accessibility checker."""

from axe_playwright_python.sync_playwright import Axe


def serious_faults(page, selector=".solitaire-table"):
    found = Axe().run(page, context=selector).response["violations"]
    return [
        f"{node['html']}: {node['failureSummary']}"
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"]
    ]
