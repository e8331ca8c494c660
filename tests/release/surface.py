"""What a program can rely on: commands, flags, JSON keys, hook events, MCP schemas and the Python API."""

import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import memwall

MEMWALL = str(Path(sys.executable).with_name("memwall"))
NOTE, LOOSE = "cases/kiln-0.md", "cases/hose.md"
# Run in this order on `fill`'s vault. Each prints JSON, whose keys are pinned.
CALLS = [
    "init . --no-git",
    "status",
    "list",
    f"show {NOTE}",
    "search kiln --explain",
    "context --explain",
    "check The glaze shed closes at 17:00",
    "remember The glaze shed closes at 17:00",
    "remember Sweep the yard on Fridays --kind workflow",
    *(f"{verb} {LOOSE}" for verb in ("archive", "unarchive", "pin", "unpin", "wake")),
    "undo",
    "audit",
    "audit snooze broken_link",
    "groups",
    "promote --group 1 --dry-run",
    "promote --group 1 --yes",
    "reflect",
    "skill",
    "skill sweep-the-yard --yes",
    "closeout",
    "history",
    f"restore {NOTE}",
    "import ../MEMORY.md --yes",
    "index",
    "stop",
    "doctor",
    "connect claude --yes",
    "disconnect claude --yes",
    "demo --into ../sample",
]
_FREE_FORM = (".facts", ".left_out", ".parts", ".evidence")  # their keys are data


def fill(root):
    notes = {
        f"cases/kiln-{n}.md": f"# Kiln {part}\n\nThe kiln cracked a pot. Check the kiln {part} before each firing.\n"
        for n, part in enumerate(("vent", "shelf", "door", "probe"))
    }
    notes[LOOSE] = "# Hose\n\nDrain the hose before a frost. See [[Frost dates]].\n"
    notes["decisions/shed.md"] = "The glaze shed closes at 18:00\n"
    notes["workflows/sweep-the-yard.md"] = "# Sweep\n\nStart at the gate, and work inwards.\n"
    notes["_template.md"] = "# Title\n"
    notes["../MEMORY.md"] = "- The well is behind the barn.\n- The gate sticks in wet weather.\n"
    for path, text in notes.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, "utf-8")
    for words in ("init", "add .", "commit -m Start"):
        subprocess.run(["git", *words.split()], cwd=root, check=True, capture_output=True)


def flags(run):
    """`run` takes a command's words, and returns what it prints."""
    names = re.findall(r"^  (\w+)  +[A-Z]", run("--help"), re.M)
    return {
        name: sorted(set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", _options(run(name, "--help"))))) for name in names
    }


def json_keys(run):
    return {call: sorted(_keys(json.loads(run(*call.split(), "--json")))) for call in CALLS}


def hook_events(run):
    return sorted(re.search(r"EVENT +(\S.*)", run("hook", "--help"))[1].split(", "))


def python_api():
    methods = inspect.getmembers(memwall.Memory, inspect.isfunction)
    found = {f"Memory.{name}": _parameters(each) for name, each in methods if name == "__init__" or name[0] != "_"}
    return found | {name: list(getattr(getattr(memwall, name), "_fields", ())) for name in memwall.__all__}


def mcp_schemas():
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    with subprocess.Popen([MEMWALL, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            return json.loads(server.stdout.readline()) if "id" in message else None

        send(id=1, method="initialize", params=hello)
        send(method="notifications/initialized")
        tools = send(id=2, method="tools/list")["result"]["tools"]
    return {tool["name"]: _schema(tool["inputSchema"]) for tool in tools}


def _options(text):
    return " ".join(re.findall(r"^  (-\S+(?: \S+)*)", text.partition("\noptions:")[2], re.M))


def _keys(value, at=""):
    if isinstance(value, list):
        return {key for item in value for key in _keys(item, at)}
    if isinstance(value, dict) and not at.endswith(_FREE_FORM):
        return {key for name, item in value.items() for key in {f"{at}.{name}", *_keys(item, f"{at}.{name}")}}
    return set()


def _parameters(function):
    parameters = inspect.signature(function).parameters.values()
    return [
        str(each.replace(annotation=each.empty)) + " (keyword)" * (each.kind == each.KEYWORD_ONLY)
        for each in parameters
    ]


def _schema(schema):
    arguments = schema.get("properties", {}).items()
    plain = {name: {key: value for key, value in each.items() if key != "description"} for name, each in arguments}
    return {"required": schema.get("required", []), "arguments": plain}
