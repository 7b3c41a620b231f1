"""A command given as one line of text, as from Python or the table. Only double quotes group words."""

import re
from collections.abc import Sequence

from eightplus.app.command import DICE, Command
from eightplus.app.commands import all_commands
from eightplus.core.refusal import Malformed
from eightplus.core.wording import did_you_mean, quoted

Request = tuple[Command, list[str], dict[str, str]]
"""A command, its words and its options."""


def split_line(text: str) -> list[str]:
    # A phone's keyboard types curly quotes.
    text = text.replace("“", '"').replace("”", '"')
    if text.count('"') % 2:
        raise Malformed("A double quote is not closed. Add the other one.")
    return [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|[^\s"]+)+', text)]


def read_request(arguments: Sequence[str]) -> Request:
    command = _command(arguments)
    rest = iter(arguments[len(command.name.split()) :])
    words, options = [], {}
    for argument in rest:
        # A phone's keyboard also makes a long dash of two hyphens.
        if not (found := re.fullmatch(r"(?s)(?:--|—)([a-zA-Z][^=\s]*)(?:=(.*))?", argument)):
            words.append(argument)
        elif (option := command.accepted.get(found[1])) is None:
            raise unknown_option(command, found[1])
        elif not option.value:
            if found[2] is not None:
                raise Malformed(f"--{option.name} takes no value. Leave out {quoted(found[2])}.")
            options[option.name] = ""
        elif (value := found[2] if found[2] is not None else next(rest, None)) is None:
            raise Malformed(f"--{option.name} needs a value. Use: --{option.name} {option.value}")
        else:
            options[option.name] = f"{options[DICE.name]},{value}" if option is DICE and DICE.name in options else value
    return command, words, options


def unknown_option(command: Command, name: str) -> Malformed:
    hint = did_you_mean(name, [f"--{known}" for known in command.accepted])
    return Malformed(f"There is no option {quoted('--' + name)}.{hint} See: eightplus {command.name} --help")


def _command(arguments: Sequence[str]) -> Command:
    start = [word.lower() for word in arguments[:2]]
    for command in all_commands():
        if command.name in (" ".join(start[:1]), " ".join(start)):
            return command
    names = [command.name for command in all_commands()]
    hint = did_you_mean("".join(start[:1]), names) or did_you_mean(" ".join(start), names)
    raise Malformed(f"There is no command {quoted(' '.join(start[:1]))}.{hint} Try one such as: check terry recon")
