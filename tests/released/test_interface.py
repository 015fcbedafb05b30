"""A program written against a release keeps working. Adding is free; removing and demanding are not."""

from functools import reduce
from importlib import import_module

import pytest

from tests.needs import needs_torch
from tests.released import interface
from tests.released.releases import each_release, read


def broken(promised, today):
    """Each has words by name. One that ends in `!` is a demand on the caller."""
    for name, words in promised.items():
        if name not in today:
            yield f"{name} is gone"
            continue
        old, new = set(words.split()), set(today[name].split())
        yield from (f"{name}: {word} is gone" for word in old - new if not word.endswith("!"))
        for word in new - old:
            holder = word.rpartition(".")[0]  # a new, optional object may demand keys of its own
            if word.endswith("!") and ("." not in holder or holder in old):
                yield f"{name}: {word[:-1]} must now be given"


def accepts(new, old):
    """Whether every call that fitted the arguments `old` fits `new`."""

    def parts(arguments):
        words = [word for word in arguments.split(", ") if word not in ("", "/")]
        star = next((at for at, word in enumerate(words) if word.startswith("*")), len(words))
        has_default = {word.rstrip("="): word.endswith("=") for word in words if not word.startswith("*")}
        rest = {word.count("*") for word in words if word.startswith("*") and word != "*"}
        return [word.rstrip("=") for word in words[:star]], has_default, rest

    (old_order, old_names, old_rest), (new_order, new_names, new_rest) = parts(old), parts(new)
    return (
        new_order[: len(old_order)] == old_order
        and (new_order == old_order or 1 not in old_rest)
        and old_rest <= new_rest
        and old_names.keys() <= new_names.keys()
        and all(has_default or old_names.get(name) is False for name, has_default in new_names.items())
    )


@pytest.mark.parametrize(
    ("new", "is_fine"),
    [
        ("a, b=, *, c", True),
        ("a=, b=, d=, *, c=, e=", True),
        ("a, b=, c=", True),
        ("a, b, *, c", False),
        ("a, d=, b=, *, c", False),
        ("x, b=, *, c", False),
        ("a, *, b=, c", False),
        ("a, b=", False),
        ("a, b=, *, c, d", False),
    ],
)
def test_which_changes_of_arguments_break_a_call(new, is_fine):
    assert accepts(new, "a, b=, *, c") == is_fine


def test_which_changes_of_flags_and_keys_break_a_program():
    assert not list(broken({"run": "#1 #1! --fast"}, {"run": "#1 --fast --slow", "walk": "#1!"}))
    assert len(list(broken({"run": "--fast", "walk": ""}, {"run": "--slow --slow!"}))) == 3


@each_release
def test_every_route_keeps_its_address_and_name(release):
    assert read(release, "interface.json")["routes"].items() - interface.routes().items() == set()


@each_release
def test_every_command_keeps_its_flags(release):
    assert list(broken(read(release, "interface.json")["commands"], interface.commands())) == []


@each_release
def test_commands_print_every_key(release, tmp_path):
    assert (
        list(broken(read(release, "interface.json")["printed_keys"], interface.printed_keys(tmp_path))) == []
    )


@each_release
def test_the_api_keeps_its_operations_and_keys(release):
    assert list(broken(read(release, "interface.json")["api"], interface.api())) == []


@needs_torch
@each_release
def test_every_function_and_class_is_found_at_its_old_path_and_takes_its_old_arguments(release):
    problems = []
    for module, names in read(release, "interface.json")["python"].items():
        for name, old in names.items():
            try:
                new = interface.arguments(reduce(member, name.split("."), import_module(module)))
            except (ImportError, AttributeError):
                problems.append(f"{module}.{name} is gone")
            else:
                if None not in (old, new) and not accepts(new, old):
                    problems.append(f"{module}.{name}({old}) became ({new})")
    assert not problems, "\n".join(problems)


def member(holder, name):
    """A property may become a dataclass's field, which the class itself does not have."""
    return None if name in getattr(holder, "__dataclass_fields__", ()) else getattr(holder, name)
