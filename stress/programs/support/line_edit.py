"""Compiles a program with one of its lines replaced."""

import json
import signal


def compiled(source, path, request):
    """An edit may well loop for ever, so this also sets a timer that ends the process."""
    edit = json.loads(request)
    lines = source.split("\n")
    lines[edit["line"] - 1] = edit["text"]
    code = compile("\n".join(lines), path, "exec", dont_inherit=True)
    signal.setitimer(signal.ITIMER_PROF, edit["seconds"])
    return code
