"""Compiles a program once, and forks a fresh copy of the interpreter to run it for each request."""
import atexit
import gc
import importlib
import importlib.util
import os
import re
import signal
import sys
import types

TRACE_RECORD = os.environ.pop("GRIDBENCH_TRACE", None)
if TRACE_RECORD:
    import line_trace
IS_EDITED = os.environ.pop("GRIDBENCH_MUTANTS", None)
if IS_EDITED:
    import mutant_runs


def import_ahead(source):
    """Imports what the program will, but none of the user's own modules, since those may read the input."""
    for statement in re.findall(r"^(?:import|from) +([\w., ]+?)(?: +(?:import|as) .*)?\s*$", source, re.M):
        for name in statement.replace(",", " ").split():
            try:
                origin = importlib.util.find_spec(name.split(".")[0]).origin
                if not origin.startswith(sys.path[0] + os.sep):
                    importlib.import_module(name)
            except Exception:
                pass


STREAMS = {name: getattr(sys, name) for name in ["stdin", "stdout", "stderr"]}


def redirect_streams(files):
    for descriptor, (name, old) in enumerate(STREAMS.items()):
        opened = os.open(files[descriptor], os.O_WRONLY | os.O_APPEND if descriptor else os.O_RDONLY)
        if opened != descriptor:  # It is the same where a program has closed that stream.
            os.dup2(opened, descriptor)
            os.close(opened)
        new = open(descriptor, old.mode, encoding=old.encoding, errors=old.errors, newline="\n", closefd=False)
        setattr(sys, name, new)
        setattr(sys, f"__{name}__", new)


def run(parts, path):
    """Gives the exit status."""
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = path
    main.__builtins__ = sys.modules["builtins"]
    status = 0
    try:
        for code in parts:
            exec(code, vars(main))
    except SystemExit as request:
        status = request.code or 0 if isinstance(request.code, (int, type(None))) else 1
        if status == 1 and request.code != 1:
            print(request.code, file=sys.stderr)
    except BaseException as error:
        sys.excepthook(type(error), error.with_traceback(error.__traceback__.tb_next), error.__traceback__)
        status = 1
    finalise(main)
    return status


def finalise(main):
    """What the interpreter does at its exit, less the slow teardown of the modules that it has loaded."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush(sys.stdout, sys.stderr)
    # A stream that the program has put in their place cannot work once its globals are gone.
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    flush(sys.stdout, sys.stderr)
    vars(main).clear()  # A file that the program left open is flushed as it goes.
    flush(sys.stdout, sys.stderr)


def flush(*streams):
    for stream in streams:
        if not getattr(stream, "closed", False):
            stream.flush()


def serve(folder, path):
    requests, replies = os.fdopen(os.dup(0), "rb"), os.dup(1)
    files = [os.path.join(folder, name) for name in STREAMS]
    redirect_streams(files)
    sys.path[0] = os.path.dirname(path)
    with open(path, encoding="utf-8") as file:
        source = file.read()
    code = compile(source, path, "exec", dont_inherit=True)
    edited_runs = IS_EDITED and mutant_runs.EditedRuns(source, path, code)
    import_ahead(source)
    if hasattr(gc, "freeze"):
        gc.freeze()  # Or a collection in the copy would touch, and so copy, every page.
    signal.signal(signal.SIGALRM, signal.SIG_IGN)

    def run_again(parts):
        redirect_streams([*files[:2], os.devnull])
        return run(parts, path)

    os.write(replies, b"0 0\n")
    while True:
        child = os.fork()  # Ahead of its request, which the copy takes for itself.
        if child == 0:
            status = 1
            try:
                line = requests.readline() or os.killpg(0, signal.SIGKILL)
                os.lseek(0, 0, os.SEEK_SET)
                os.close(requests.fileno())
                os.close(replies)
                signal.signal(signal.SIGALRM, signal.SIG_DFL)
                if "numpy.random" in sys.modules:  # Unlike `random`, it does not seed itself again after a fork.
                    sys.modules["numpy.random"].seed()
                note, *arguments = os.fsdecode(line[:-1]).split("\t")
                sys.argv = [path, *arguments]
                end_trace = TRACE_RECORD and line_trace.start(path, TRACE_RECORD)
                status = edited_runs.serve(note, run_again) if edited_runs else run([code], path)
                if end_trace:
                    end_trace()
            finally:
                os._exit(status & 255)
        _, status, usage = os.wait4(child, 0)
        os.killpg(0, signal.SIGALRM)  # Ends whatever the program left running.
        ending = 128 + os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        kilobytes = usage.ru_maxrss // (1024 if sys.platform == "darwin" else 1)
        os.write(replies, b"%d %d %d\n" % (ending, kilobytes, 1e6 * (usage.ru_utime + usage.ru_stime)))


server = sys.modules["__main__"]  # Keeps this module alive once the program has taken its name.
serve(os.environ.pop("GRIDBENCH_WARM"), sys.argv[1])
