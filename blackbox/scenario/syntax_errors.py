"""What the author most likely did, when the YAML parser gives up."""

import re

import yaml

from blackbox.diagnostics import Diagnostic
from blackbox.scenario.tree import Mark, Source
from blackbox.text import shortened

_FORBIDDEN_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")
_VALUE = re.compile(r"\s*(?:- +)*(?:[\w\"']+: +)?")
LOOKALIKES = {
    "：": "a full-width colon; YAML needs ':' and a space",
    "，": "a full-width comma; YAML needs ','",
    "\u3000": "a full-width space; YAML needs ordinary spaces",
    "\xa0": "a no-break space; YAML needs ordinary spaces",
    "“": 'a curly quote; YAML needs "',
    "‘": "a curly quote; YAML needs '",
    "｛": "a full-width brace; YAML needs '{'",
    "｝": "a full-width brace; YAML needs '}'",
    "–": "a long dash; a list needs '-'",
    "—": "a long dash; a list needs '-'",
}


def quoting_hint(source: Source, mark: Mark) -> str:
    text = source.lines[min(mark[0], len(source.lines) - 1)][mark[1] :].strip()
    if not text or (text.endswith("}") and "{" not in text):
        return "Put the text in quotes."
    return "Put the text in quotes: '" + shortened(text, 60).replace("'", "''") + "'."


def lookalike_hint(text: str) -> str:
    found = [f"This has {what}." for character, what in LOOKALIKES.items() if character in text]
    return found[0] if found else ""


def explain_syntax_error(error: yaml.YAMLError, source: Source) -> Diagnostic:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return _forbidden_character(source)
    problem, context = error.problem or "", error.context or ""
    mark = (error.problem_mark.line, error.problem_mark.column)
    opened = (error.context_mark.line, error.context_mark.column) if error.context_mark else mark

    def at(place: Mark, title: str, hint: str) -> Diagnostic:
        return Diagnostic(title, source.position(place), hint=hint)

    if "escape" in problem or "hexdecimal" in problem or "hexadecimal" in problem:
        return at(
            mark, "In double quotes a backslash starts an escape", r"Use single quotes: '\d+', 'C:\games'."
        )
    if "quoted scalar" in context:
        return at(opened, "This quote is never closed", "Close it with the same kind of quote.")
    if "simple key" in context:
        mark = opened
    line = source.position(mark).source
    indent = line[: len(line) - len(line.lstrip(" \t-"))]
    if "\t" in indent:
        return at((mark[0], indent.index("\t")), "YAML does not allow a tab here", "Indent with spaces.")
    if "flow" in context:
        return _inside_brackets(source, mark, opened)
    if value_problem := _value_needing_quotes(source, mark[0], line):
        return value_problem
    # A line without a real colon runs on into the next one, where the parser then stops.
    for number in (mark[0], mark[0] - 1):
        text = source.position((number, 0)).source if number >= 0 else ""
        if hint := lookalike_hint(_QUOTED.sub("", text.partition(": ")[0])):
            column = min(text.index(character) for character in LOOKALIKES if character in text)
            return at((number, column), "This character only looks like YAML's", hint)
    if "simple key" in context:
        return at(mark, "This line is not `key: value`", "A key ends with a colon and a space.")
    return at(
        mark,
        "This line does not fit with the ones above it",
        "Keys that belong together start in the same column, each step starts with '- ', "
        "and a colon has a space after it.",
    )


def _inside_brackets(source: Source, mark: Mark, opened: Mark) -> Diagnostic:
    line = source.position(mark).source
    if variable := re.search(r"\$\{[^}]*\}?", _QUOTED.sub(lambda text: " " * len(text[0]), line)):
        return Diagnostic(
            "Inside { } or [ ], a value with a variable needs quotes",
            source.position((mark[0], variable.start())),
            hint=f'Write "{variable[0]}". A value that is just one variable keeps its type, also in quotes.',
        )
    if mark[0] == opened[0] and mark[1] < len(line):
        hint = (
            lookalike_hint(line)
            or "Separate entries with commas, and quote text that has any of , : [ ] { }."
        )
        return Diagnostic("This cannot be read inside { } or [ ]", source.position(mark), hint=hint)
    return Diagnostic(
        "This bracket is not closed, or a comma is missing inside it",
        source.position(opened),
        seen=f"reading stopped at line {source.position(mark).line}",
        hint=lookalike_hint(source.position(opened).source)
        or "Close it, separate its entries with commas, or put it in quotes if it is text.",
    )


def _value_needing_quotes(source: Source, number: int, line: str) -> Diagnostic | None:
    start = _VALUE.match(line)
    assert start, "every part of the pattern is optional"
    value, mark = line[start.end() :].rstrip(), (number, start.end())
    if value[:1] in ("'", '"') and not _QUOTED.fullmatch(value) and ": " in start[0]:
        title = "The text goes on after its closing quote"
    elif value and value[0] in "&*![{@`%|>" and ": " in start[0]:
        title = f"Text that starts with '{value[0]}' needs quotes"
    elif ": " in start[0] and (": " in value or value.endswith(":")):
        title = "Text with a colon needs quotes"
    else:
        return None
    return Diagnostic(title, source.position(mark), hint=quoting_hint(source, mark))


def _forbidden_character(source: Source) -> Diagnostic:
    for number, line in enumerate(source.lines):
        if found := _FORBIDDEN_CHARACTER.search(line):
            return Diagnostic(
                f"YAML does not allow the control character U+{ord(found[0]):04X}",
                source.position((number, found.start())),
                hint="Delete it. If this is not a text file, it is no scenario.",
            )
    return Diagnostic("The file is not YAML", source.position((0, 0)))
