"""Turns each command's declaration into a click command."""

import io
import json
import os
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from eightplus.app.command import ASK, DICE, FORMAT, Command, Option
from eightplus.app.commands import GROUPS, all_commands
from eightplus.app.execute import execute
from eightplus.cli.completion import choices_of, complete_option, complete_word, completion
from eightplus.cli.progress import showing_progress
from eightplus.cli.serve import serve
from eightplus.core.refusal import Malformed, Refusal
from eightplus.core.wording import did_you_mean, listing, pick, printable, quoted
from eightplus.render import FORMATS

_HELP = """Checks, odds and campaigns for Traveller and its relatives.

\b
Try:
  eightplus check "Terry 7A6864 Carousing-1" carousing soc difficult boon
  eightplus check --help
  eightplus serve
"""


class _Commands(click.Group):
    """The commands whose names start with `prefix`. Each is built only when it is asked for."""

    prefix = ""

    def list_commands(self, ctx: click.Context) -> list[str]:
        names = (c.name.removeprefix(self.prefix).split()[0] for c in all_commands() if c.name.startswith(self.prefix))
        return list(dict.fromkeys([*names, *self.commands]))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = self.prefix + cmd_name.lower()
        if name in self.commands:
            return self.commands[name]
        for command in all_commands():
            if command.name == name:
                return _clickable(command)
            if command.name.startswith(f"{name} "):
                group = _Commands(cmd_name, help=GROUPS[name], short_help=GROUPS[name])
                group.prefix = f"{name} "
                return group
        return None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not ctx.resilient_parsing and self.get_command(ctx, args[0]) is None:
            hint = did_you_mean(args[0], self.list_commands(ctx))
            raise Malformed(
                f"There is no command {quoted(self.prefix + args[0])}.{hint} See: {ctx.command_path} --help"
            )
        return super().resolve_command(ctx, args)


def _clickable(command: Command) -> click.Command:
    shown = (*command.options, FORMAT)
    sections = {"Forms": command.forms, "Examples": [f"eightplus {example}" for example in command.examples]}
    return click.Command(
        command.name.split()[-1],
        # So that a modifier such as -2 is a word.
        context_settings={"ignore_unknown_options": True},
        callback=partial(_run, command),
        params=[
            click.Argument(["words"], nargs=-1, metavar=command.usage, shell_complete=partial(complete_word, command)),
            *(_click_option(option, hidden=option not in shown) for option in command.accepted.values()),
            click.Option(["--json", "as_json"], is_flag=True, help="Print one JSON object."),
        ],
        help=command.summary,
        short_help=command.summary,
        epilog="\n\n".join("\n  ".join([f"\b\n{title}:", *lines]) for title, lines in sections.items() if lines),
    )


def _click_option(option: Option, hidden: bool) -> click.Option:
    choices = choices_of(option)
    return click.Option(
        [f"--{option.name}"],
        is_flag=not option.value,
        metavar=option.value or None,
        help=option.help + (f" One of {listing(choices, 'or')}." if choices else ""),
        hidden=hidden,
        multiple=option is DICE,
        shell_complete=partial(complete_option, option),
    )


def _run(command: Command, /, words: tuple[str, ...], as_json: bool, **given: Any) -> None:
    for word in words:
        if word.startswith("--") and word[2:3].isalpha():
            from eightplus.app.line import unknown_option

            raise unknown_option(command, word[2:])
    given[DICE.name] = ",".join(given[DICE.name]) if given[DICE.name] else None
    options = {
        name.replace("_", "-"): "" if value is True else value
        for name, value in given.items()
        if value not in (None, False)
    }
    # Checked first, so that a slip here cannot follow a command that was carried out.
    format = options[FORMAT.name] = pick(options.get(FORMAT.name, FORMATS[0]), FORMATS, "format")
    if ASK.name in options:
        from eightplus.cli.asking import asking

        answer = asking(partial(execute, command, words, options))
    else:
        with showing_progress():
            answer = execute(command, words, options)
    text = json.dumps(answer.to_dict()) if as_json else answer.text(format)
    click.echo(text, color=False if os.environ.get("NO_COLOR") else None)
    if format == "csv" and not as_json:  # It has no place for them.
        for warning in answer.to_dict().get("warnings", ()):
            click.echo(printable(warning), err=True)


def run_program(arguments: Sequence[str] | None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    program = _Commands("eightplus", commands=[serve, completion], help=_HELP)
    click.version_option(package_name="eightplus")(program)
    # Declared as an option, -h would also be found inside any word that starts with a dash.
    words = ["--help" if word == "-h" else word for word in (sys.argv[1:] if arguments is None else arguments)]
    try:
        program.main(words, prog_name="eightplus")
    except Refusal as refusal:
        click.echo(printable(str(refusal)).rstrip(), err=True)
        sys.exit(2)
