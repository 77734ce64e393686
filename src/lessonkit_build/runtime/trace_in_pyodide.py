"""Runs inside Pyodide: imports the modules named, and prints the file of every loaded module."""

import contextlib
import importlib
import json
import sys

if __name__ == "__main__":
    from lessonkit.session import Session

    # Reporting an error imports a few modules of its own.
    Session(print, "/", []).handle(json.dumps({"action": "run", "source": "{}[0]"}))
    for name in sys.argv[1:]:
        # The names come from the builder's Python, which has modules that this one lacks.
        with contextlib.suppress(ImportError):
            # Asking for its names brings in what a module loads only on demand.
            hasattr(importlib.import_module(name), "__all__")
    modules = dict.fromkeys(sys.builtin_module_names) | sys.modules
    print(json.dumps({name: getattr(each, "__file__", None) for name, each in modules.items()}))
