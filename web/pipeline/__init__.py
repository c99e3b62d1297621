"""The steps of `python build.py`. They need only the standard library and Node."""
