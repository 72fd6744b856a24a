"""Prints the files that a program imports, as this interpreter would find them. It runs none of them."""
import ast
import importlib.util
import json
import os
import pkgutil
import sys
from importlib.machinery import PathFinder

source, home = sys.argv[1:]
staged = os.path.dirname(source)
search_path = [staged, *sys.path[1:]]
own, installed, scanned = set(), set(), set()
is_partial = False

# With one of these, a program can choose what it loads as it runs.
DYNAMIC = {"__file__", "__import__", "exec", "importlib", "runpy", "site"}


def as_the_user_has_it(path):
    return home + path[len(staged) :] if path.startswith(staged + os.sep) else path


def is_installed(path):
    prefixes = (sys.prefix + os.sep, sys.base_prefix + os.sep)
    return not path.startswith(staged) and (path.startswith(prefixes) or "-packages" + os.sep in path)


def follow(name, folders=None):
    """Notes a module and each package on the way to it. Gives its folders, if it is a package of the user's."""
    for part in name.split(".") if name else []:
        if folders == [] or (folders is None and part in sys.builtin_module_names):
            return []
        spec = PathFinder.find_spec(part, folders or search_path)
        if not spec and folders is None and part != "__main__":
            spec = importlib.util.find_spec(part)
        if not spec:
            own.add(os.path.join((folders or search_path)[0], part + ".py"))
            return []
        if spec.has_location and is_installed(spec.origin):
            installed.add(spec.origin)
            return []
        if spec.has_location:
            own.add(spec.origin)
            scan(spec.origin)
        folders = list(spec.submodule_search_locations or [])
    return folders


def follow_from(node, path):
    above = [os.path.normpath(os.path.join(path, *[os.pardir] * node.level))] if node.level else None
    folders = follow(node.module, above)
    names = [alias.name for alias in node.names]
    for name in [module.name for module in pkgutil.iter_modules(folders)] if names == ["*"] else names:
        follow(name, folders)


def is_dynamic(node):
    if isinstance(node, ast.Attribute):
        return node.attr == "path" and getattr(node.value, "id", None) != "os"
    if isinstance(node, ast.ImportFrom) and node.module == "sys":
        return any(alias.name == "path" for alias in node.names)
    return any(str(getattr(node, field, "")).split(".")[0] in DYNAMIC for field in ["id", "name", "module"])


def scan(path):
    global is_partial
    if path in scanned or not path.endswith(".py"):
        return
    scanned.add(path)
    try:
        with open(path, "rb") as file:
            tree = ast.parse(file.read())
    except (OSError, SyntaxError, ValueError):
        return  # It imports nothing until it has changed.
    for node in ast.walk(tree):
        is_partial = is_partial or is_dynamic(node)
        if isinstance(node, ast.ImportFrom):
            follow_from(node, path)
        for alias in node.names if isinstance(node, ast.Import) else []:
            follow(alias.name)


scan(source)
modules = sorted(as_the_user_has_it(path) for path in own - {source})
print(json.dumps({"own": modules, "installed": sorted(installed), "isPartial": is_partial}))
