"""junit.xml, valid against Jenkins' junit-10.xsd: a suite per file and a case per scenario."""

from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from junit_xml import TestCase, TestSuite

from blackbox.files import shown_path
from blackbox.report import wording
from blackbox.results import Attempt, Outcome, RunResult, ScenarioResult
from blackbox.text import visible


def render_junit(run: RunResult, report_dir: Path) -> bytes:
    by_file: dict[str, list[ScenarioResult]] = {}
    for scenario in run.scenarios:
        by_file.setdefault(scenario.file, []).append(scenario)

    root = Element("testsuites", name="blackbox", time=f"{run.seconds:.3f}")
    for file, scenarios in by_file.items():
        cases = [_case(scenario, report_dir) for scenario in scenarios]
        suite = TestSuite(file, cases, file=file, timestamp=run.started, properties={"target": run.target})
        root.append(_corrected(suite.build_xml_doc(), scenarios))
    for total in ("tests", "failures", "errors"):
        root.set(total, str(sum(int(suite.attrib[total]) for suite in root)))

    ElementTree.indent(root)
    # XML cannot hold most control characters, even as references. Spelling them out keeps the evidence.
    body = visible(ElementTree.tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{body}\n'.encode()


def _case(scenario: ScenarioResult, report_dir: Path) -> TestCase:
    last = scenario.attempts[-1] if scenario.attempts else Attempt()
    case = TestCase(
        wording.one_line(scenario.name), classname=scenario.file, stdout=_output(last, report_dir)
    )
    match scenario.outcome:
        case Outcome.FAILED:
            case.add_failure_info(*_account(last))
        case Outcome.ERROR:
            case.add_error_info(*_account(last))
        case Outcome.SKIPPED:
            case.add_skipped_info(scenario.reason or "Skipped")
        case Outcome.NOT_RUN:
            case.add_skipped_info(f"Not run: {scenario.reason or 'the run ended first'}")
    return case


def _account(attempt: Attempt) -> tuple[str, str, str]:
    """The message, body and type of a failure. The body repeats the message, since GitLab shows only that."""
    if not attempt.failures:
        return "The scenario did not pass", "", str(attempt.outcome)
    first = attempt.failures[0]
    return wording.one_line(first.diagnostic.title), "\n\n".join(wording.explanations(attempt)), first.kind


def _output(attempt: Attempt, report_dir: Path) -> str:
    lines = [
        f"{wording.STATUS_WORDS[step.outcome]:<7} {'  ' * step.depth}{wording.one_line(step.title)}"
        for step in attempt.steps
    ]
    # GitLab shows only the first attachment, so the most telling one leads.
    ranked = sorted(wording.pictures(attempt), key=lambda picture: (not picture.diff, not picture.candidate))
    paths = [path for picture in ranked for path in (picture.diff, picture.actual, picture.expected) if path]
    # A title that quotes the marker must not attach a file.
    steps = "\n".join(lines).replace("[[ATTACHMENT|", "[[ATTACHMENT |")
    attachments = "".join(
        f"[[ATTACHMENT|{shown_path(report_dir / path)}]]\n" for path in dict.fromkeys(paths)
    )
    return f"{steps}\n{attachments}" if steps else ""


def _corrected(suite: Element, scenarios: list[ScenarioResult]) -> Element:
    """junit-xml adds an attribute that the schema forbids, leaves times unrounded and knows no retries."""
    del suite.attrib["disabled"]
    suite.set("time", f"{sum(scenario.seconds for scenario in scenarios):.3f}")
    for case, scenario in zip(suite.findall("testcase"), scenarios, strict=True):
        case.set("time", f"{scenario.seconds:.3f}")
        for attempt in scenario.attempts[:-1]:
            message, body, kind = _account(attempt)
            prefix = "flaky" if scenario.flaky else "rerun"
            suffix = "Error" if attempt.outcome is Outcome.ERROR else "Failure"
            retry = SubElement(case, prefix + suffix, message=message, type=kind)
            SubElement(retry, "stackTrace").text = body
        case[:] = sorted(case, key=lambda child: child.tag == "system-out")
    return suite
