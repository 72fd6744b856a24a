"""Records the lines that a program runs, and all the lines of the functions that it enters."""
import dis
import json
import os
import sys
import threading


def start(path, record):
    """Gives the function that ends the trace, and adds it to the record."""
    entered, ran = set(), set()

    def on_line(frame, event, _):
        if event == "line":
            ran.add(frame.f_lineno)
        return on_line

    def on_call(frame, _event, _argument):
        if frame.f_code.co_filename != path:
            return None
        entered.add(frame.f_code)
        return on_line

    def end():
        sys.settrace(None)
        os._exit = exit_at_once
        runnable = {line for code in entered for _, line in dis.findlinestarts(code) if line}
        with open(record, "a") as file:
            print(json.dumps({"ran": list(ran), "runnable": list(runnable)}), file=file)

    def end_and_exit(status):
        end()
        exit_at_once(status)

    exit_at_once, os._exit = os._exit, end_and_exit
    threading.settrace(on_call)
    sys.settrace(on_call)
    return end
