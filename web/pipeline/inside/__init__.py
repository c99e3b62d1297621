"""Build steps that run inside Pyodide, whose bytecode and modules differ from the host's."""
