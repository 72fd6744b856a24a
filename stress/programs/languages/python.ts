import type { Language } from "./language.js";

export const python: Language = {
  name: "Python",
  extensions: [".py"],
  // The interpreter's own path, since a version manager's shim takes longer to start than it does.
  probe: () => ["python3", "-c", "import sys; print(sys.executable)"],
  // The staged copy is UTF-8, whatever the original declared.
  stage: (text) => ({ text: text.replace(/^([ \t]*#.*?coding[:=][ \t]*)[-\w.]+/m, "$1utf-8") }),
  attempts: ({ probed, source }) => [{ label: "Python", command: [probed, "-m", "py_compile", source] }],
  isUncached: true,
  run: ({ probed, source, home }) => ({
    command: [probed, "-B", source],
    env: { PYTHONPATH: [home, process.env.PYTHONPATH].filter(Boolean).join(":") },
  }),
  isSlowToStart: true,
  idleSource: "",
};
