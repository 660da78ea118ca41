"""`jevd ask`."""

import sys
from pathlib import Path
from typing import BinaryIO

import click

from jevd.clients.cli.common import async_command, echo_json, echo_table, json_option
from jevd.clients.client import Client, connect
from jevd.clients.errors import BadSetup
from jevd.clients.questions import Line, ask_each, decoded, question_from, read_lines, read_questions
from jevd.clients.terminal import counted, duration, printable
from jevd.protocol import methods
from jevd.protocol.ask import Answer, Ask, AskedQuestion
from jevd.protocol.literals import EXIT_CODES, USAGE_EXIT_CODE

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("ask")
@click.argument("text", required=False)
@click.option("-q", "--questions", "file", type=_FILE, help="A YAML or JSON file of named questions.")
@click.option("--noul", metavar="QUESTION", help="Ask for the probability of yes.")
@click.option("--choice", metavar="QUESTION", help="Ask which --option fits.")
@click.option("--option", "options", multiple=True, metavar="NAME[=DESCRIPTION]", help="An option of the choice.")
@click.option("--score", metavar="QUESTION", help="Ask which --level fits.")
@click.option("--level", "levels", multiple=True, metavar="DESCRIPTION", help="A level of the score, lowest first.")
@click.option("--lines", type=click.File("rb"), help="Ask about each line of this JSON Lines file, or of - (stdin).")
@click.option("-j", "--jobs", type=click.IntRange(1, 32), default=8, show_default=True, help="Lines to ask at once.")
@json_option
@async_command
async def command(
    text: str | None,
    file: Path | None,
    options: tuple[str, ...],
    levels: tuple[str, ...],
    lines: BinaryIO | None,
    jobs: int,
    as_json: bool,
    **instructions: str | None,
) -> int:
    """Ask the decision model typed questions about TEXT (- for stdin), or about each line of a file.

    With --lines it prints JSON Lines in the input's order. A line that fails gets an `error`, and the others go on.
    """
    questions = (read_questions(file) if file else {}) | _from_flags(instructions, options, levels)
    if not questions:
        raise BadSetup("There is no question. Give --questions FILE, --noul, --choice or --score.")
    if (text is None) == (lines is None):
        raise BadSetup("Give either a text to ask about, or --lines FILE.")
    inputs = read_lines(decoded(lines.read(), lines.name), lines.name) if lines else []
    state = decoded(sys.stdin.buffer.read(), "The input") if text == "-" else text
    if state is not None and not state.strip():
        raise BadSetup("The text to ask about is empty.")
    async with connect() as client:
        await client.require_model_settings()
        if state is None:
            return await _ask_lines(client, questions, inputs, jobs)
        reply = await client.call(methods.ASK, Ask(state=state, questions=questions))
    if as_json:
        echo_json(reply)
    else:
        rows = [(name, *_cells(questions[name], answer)) for name, answer in reply.answers.items()]
        echo_table(("QUESTION", "ANSWER", "CONFIDENCE", "DETAIL"), rows)
        spent = f"{counted(reply.tokens, 'token')}, ${reply.cost:.6f}, {duration(reply.ms)}"
        click.secho(f"{printable(reply.model)}: {spent}", dim=True)
    return 0


def _from_flags(
    instructions: dict[str, str | None], options: tuple[str, ...], levels: tuple[str, ...]
) -> dict[str, AskedQuestion]:
    if (options and instructions["choice"] is None) or (levels and instructions["score"] is None):
        raise BadSetup("--option goes with --choice, and --level with --score.")
    criteria = {"choice": dict(option.partition("=")[::2] for option in options), "score": list(levels), "noul": None}
    return {
        kind: question_from({"type": kind, "instructions": words, "criteria": criteria[kind]}, f"--{kind}")
        for kind, words in instructions.items()
        if words is not None
    }


async def _ask_lines(client: Client, questions: dict[str, AskedQuestion], lines: list[Line], jobs: int) -> int:
    if not any(each.name == "jev" for each in (await client.call(methods.STATUS)).deciders):
        raise BadSetup("The daemon has no key for Jev. Set TYPESAFE_API_KEY, then restart it with `jevd stop`.")
    unreadable = sum(line.error is not None for line in lines)
    shares_the_terminal = sys.stdout.isatty() and sys.stderr.isatty()
    with click.progressbar(
        lines, label="Asking", file=sys.stderr, show_pos=True, hidden=not sys.stderr.isatty()
    ) as bar:

        def report(line: Line) -> None:
            if shares_the_terminal:
                click.echo("\r\x1b[K", nl=False, err=True)
            echo_json(line)
            bar.update(1)

        await ask_each(client, questions, lines, jobs, report)
    failed = [line for line in lines if line.error is not None]
    spent = f"{counted(sum(line.tokens for line in lines), 'token')}, ${sum(line.cost for line in lines):.6f}"
    click.echo(f"Answered {len(lines) - len(failed)} of {counted(len(lines), 'line')}: {spent}.", err=True)
    for line in failed[:3]:
        click.echo(f"Line {line.line}: {printable(line.error)}", err=True)
    return 0 if not failed else USAGE_EXIT_CODE if len(failed) == unreadable else EXIT_CODES["error"]


def _cells(question: AskedQuestion, answer: Answer) -> tuple[str, str, str]:
    confidence = "" if answer.confidence is None else f"{answer.confidence:.2f}"
    if answer.noul is not None:
        return "yes" if answer.noul > 0.5 else "no", "", f"P(yes) = {answer.noul:.2f}"
    if answer.score is not None:
        levels = list(question.criteria or ())
        return f"{answer.score:.2f} of {len(levels) - 1}", confidence, f"nearest: {levels[round(answer.score)]}"
    likeliest = sorted((answer.probabilities or {}).items(), key=lambda each: -each[1])[:3]
    return answer.choice or "", confidence, ", ".join(f"{option} {chance:.2f}" for option, chance in likeliest)
