"""What a program can rely on, as plain data. It describes a release, and today's code to compare with it."""

import argparse
import inspect
import io
import json
import pkgutil
import re
from importlib import import_module
from pathlib import Path

from django.conf import settings
from django.core.management import call_command, get_commands, load_command_class
from django.urls import URLResolver, get_resolver

# Programs reach these through routes and commands, which have their own lists.
NOT_IMPORTED = {"__main__", "apps", "management", "migrations", "templatetags", "urls", "views", "resources"}
SAMPLES = {
    "score_essays": {
        "id": "e1",
        "prompt": "Describe your favourite animal, and say why you like it.",
        "text": "My favourite animal is the horse. I like it because it is gentle and it runs fast.",
    },
    "score_paraphrases": {
        "id": "p1",
        "source": "Owls hunt small animals at night.",
        "paraphrase": "After dark, an owl catches small animals.",
    },
}


def own_apps():
    import draftlight

    root = Path(draftlight.__file__).parent.parent
    return [app for app in settings.INSTALLED_APPS if (root / app).is_dir()]


def routes(patterns=None, prefix=""):
    """Each address, with its name."""
    found = {}
    for one in get_resolver().url_patterns if patterns is None else patterns:
        address = f"{prefix}{one.pattern}"
        found |= routes(one.url_patterns, address) if isinstance(one, URLResolver) else {address: one.name}
    return found


def commands():
    from draftlight.launch.cli import _parser

    parsers = {
        f"manage {name}": load_command_class(app, name).create_parser("manage", name)
        for name, app in get_commands().items()
        if app in own_apps()
    }
    return {name: _flags(parser) for name, parser in {"draftlight": _parser(), **parsers}.items()}


def _flags(parser: argparse.ArgumentParser):
    """A word for each flag, position and choice. What must be given ends in `!`."""
    positions, words = iter(range(1, 99)), []
    for action in parser._actions:
        names = action.option_strings or [f"#{next(positions)}"]
        words += names + [f"{names[0]}={choice}" for choice in action.choices or ()]
        if action.required and action.nargs != "*":
            words.append(f"{names[0]}!")
    return " ".join(words)


def printed_keys(folder):
    """The JSON keys of the commands that need no account."""
    (folder / "roster.csv").write_text("First name,Last name\nAnna,Example\n")
    runs = {"import_roster": ["--dry-run", folder / "roster.csv"]}
    for command, sample in SAMPLES.items():
        runs[command] = [folder / f"{command}.jsonl"]
        runs[command][0].write_text(json.dumps(sample))
    found = {}
    for command, arguments in runs.items():
        call_command(command, *arguments, stdout=(output := io.StringIO()))
        found[command] = " ".join(sorted(set(_keys(json.loads(output.getvalue())))))
    return found


def _keys(value, prefix=""):
    if isinstance(value, list):
        for item in value:
            yield from _keys(item, prefix)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield prefix + key
            yield from _keys(item, f"{prefix}{key}.")


def api():
    """Each operation's parameters, and the keys that it takes and gives. What must be sent ends in `!`."""
    from api.reference import openapi_schema

    schema = openapi_schema()

    def keys(shape, prefix, is_sent):
        if "$ref" in shape:
            shape = schema["components"]["schemas"][shape["$ref"].rpartition("/")[2]]
        for part in [*shape.get("allOf", []), *([shape["items"]] if "items" in shape else [])]:
            yield from keys(part, prefix, is_sent)
        for key, inner in shape.get("properties", {}).items():
            yield f"{prefix}.{key}"
            if is_sent and key in shape.get("required", []) and not inner.get("readOnly"):
                yield f"{prefix}.{key}!"
            yield from keys(inner, f"{prefix}.{key}", is_sent)

    def words(operation):
        for parameter in operation.get("parameters", []):
            yield f"{parameter['in']}.{parameter['name']}" + "!" * parameter.get("required", False)
        for name, body in {"body": operation.get("requestBody", {}), **operation["responses"]}.items():
            for content in body.get("content", {}).values():
                yield from keys(content["schema"], name, name == "body")

    return {
        f"{method.upper()} {path}": " ".join(words(operation))
        for path, operations in schema["paths"].items()
        for method, operation in operations.items()
    }


def python_names():
    """By module: each public function, class and method, with its arguments."""
    found = {}
    for module in _modules([*own_apps(), "draftlight", "scoring"]):
        names = {}
        for name, thing in vars(module).items():
            if _is_public(name, thing) and getattr(thing, "__module__", "") == module.__name__:
                names[name] = arguments(thing)
                members = vars(thing) if inspect.isclass(thing) else {}
                for member, value in members.items():
                    if not member.startswith("_") and _is_method(value):
                        names[f"{name}.{member}"] = arguments(getattr(thing, member))
        for name in getattr(module, "__all__", ()):
            names[name] = arguments(getattr(module, name))
        if names:
            found[module.__name__] = names
    return found


def _modules(names):
    for name in names:
        if name.rpartition(".")[2] not in NOT_IMPORTED:
            yield (module := import_module(name))
            inner = pkgutil.iter_modules(getattr(module, "__path__", []), f"{name}.")
            yield from _modules([one.name for one in inner])


def _is_public(name, thing):
    return not name.startswith("_") and (inspect.isclass(thing) or inspect.isroutine(thing))


def _is_method(value):
    return inspect.isfunction(value) or isinstance(value, classmethod | staticmethod | property)


def arguments(thing):
    """Such as `work, text=, *, strict=`, where `=` stands for a default. None if we do not define them."""
    if inspect.isclass(thing) and "__init__" not in vars(thing):
        return None
    try:
        signature = inspect.signature(thing)
    except (TypeError, ValueError):
        return None
    bare = [
        one.replace(annotation=one.empty, default=one.empty if one.default is one.empty else 0)
        for one in signature.parameters.values()
    ]
    return re.sub("=0", "=", str(inspect.Signature(bare)))[1:-1]


def describe(scratch):
    return {
        "routes": routes(),
        "commands": commands(),
        "printed_keys": printed_keys(scratch),
        "api": api(),
        "python": python_names(),
    }
