"""Runs a program many times in one process, each time with another mutant."""

import __future__
import ast
import bisect
import json
import os
import signal
import sys
import time


class EditedRuns:
    """Keeps each top-level statement compiled, since compiling a long template would take longer than running it."""

    def __init__(self, source, path, whole):
        self.lines, self.path = source.split("\n"), path
        self.flags = whole.co_flags & __future__.annotations.compiler_flag
        statements = [node for node in ast.parse(source).body if node.col_offset == 0]
        first_lines = [min(part.lineno for part in [node, *getattr(node, "decorator_list", [])]) for node in statements]
        self.starts = [0, *(line - 1 for line in first_lines[1:]), len(self.lines)]
        self.parts = [self.compiled(self.lines[start:end]) for start, end in zip(self.starts, self.starts[1:])]

    def compiled(self, lines):
        return compile("\n".join(lines), self.path, "exec", self.flags, dont_inherit=True)

    def parts_with(self, hunks):
        if not hunks:
            return self.parts
        line, added = hunks[0]["line"] - 1, "".join(hunks[0]["added"][:1])
        first = bisect.bisect_right(self.starts, line) - 1
        last = bisect.bisect_right(self.starts, hunks[-1]["line"] + len(hunks[-1]["removed"]) - 2)
        # An `elif` or an indented line joins the statement before it.
        if first > 0 and self.starts[first] == line and added.startswith(("elif", " ", "\t")):
            first -= 1
        lines = self.lines[self.starts[first] : self.starts[last]]
        for hunk in reversed(hunks):
            at = hunk["line"] - 1 - self.starts[first]
            lines[at : at + len(hunk["removed"])] = hunk["added"]
        return [*self.parts[:first], self.compiled(lines), *self.parts[last:]]

    def serve(self, request, run):
        """For each mutant, standard error gets a line: where its output starts and, if it ends, its status and CPU time."""
        request = json.loads(request)
        output, record = os.dup(1), os.dup(2)
        earlier = os.fstat(output).st_size
        sys.excepthook = lambda *_: None
        for mutant in request["mutants"]:
            os.write(record, b"%d " % (os.fstat(output).st_size - earlier))
            start = time.process_time()
            try:
                parts = self.parts_with(mutant)
            except SyntaxError:
                status = 1
            else:
                # A mutant may well loop for ever. The timer then ends the process.
                signal.setitimer(signal.ITIMER_PROF, request["seconds"])
                status = run(parts)
                signal.setitimer(signal.ITIMER_PROF, 0)
            os.write(record, b"%d %f\n" % (status, time.process_time() - start))
        return 0
