"""Runs a notebook from top to bottom in its own folder. Prints its output, its plots and one expression as JSON."""

import json
import os
import sys
import traceback
from pathlib import Path

import nbformat
from nbclient import NotebookClient

path, expression = Path(sys.argv[1]), sys.argv[2]
notebook = nbformat.read(path, as_version=4)
nbformat.validate(notebook)
notebook.cells.append(nbformat.v4.new_code_cell(f"import json; print(json.dumps({expression}, default=list))"))
client = NotebookClient(notebook, resources={"metadata": {"path": path.parent}})


def finish(status):
    """The client's own clean-up can hang once the kernel has ended, so the process ends without it."""
    if client.km and client.km.has_kernel:
        client.km.provisioner.process.kill()
        client.km.cleanup_connection_file()
    sys.stdout.flush()
    os._exit(status)


try:
    client.execute(cleanup_kc=False)
except Exception:
    traceback.print_exc()
    finish(1)
*outputs, last = (output for cell in notebook.cells for output in cell.get("outputs", []))
printed = "".join(output.get("text", "") for output in outputs)
plots = sum("image/png" in output.get("data", {}) for output in outputs)
print(json.dumps({"printed": printed, "plots": plots, "value": json.loads(last.text)}))
finish(0)
