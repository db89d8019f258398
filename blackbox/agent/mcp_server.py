"""Offer blackbox's tools and its reference to a coding agent, over the Model Context Protocol."""

import asyncio
import functools
import inspect
import itertools
import threading
from collections.abc import Awaitable, Callable
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.server.mcpserver.resources import FunctionResource

from blackbox import __version__
from blackbox.agent.mcp import examples, hunts, reference
from blackbox.agent.mcp.answers import bounded
from blackbox.agent.mcp.cancellation import Cancellation
from blackbox.agent.mcp.instructions import instructions
from blackbox.agent.mcp.tools import Tools
from blackbox.agent.permissions import Permissions
from blackbox.agent.workspace import Workspace
from blackbox.errors import BlackboxError, TargetLost
from blackbox.events import StepProgressed
from blackbox.hunt.outcome import HuntEvent, HuntProgress
from blackbox.runner.project import Project

__all__ = ["Tools", "serve"]


def _progress_notifier(context: Context, cancellation: Cancellation) -> Callable[[StepProgressed], None]:
    """The protocol wants a number that rises each time, and no notification once the call is over."""
    loop, numbers = asyncio.get_running_loop(), itertools.count(1)

    async def send(message: str) -> None:
        if not cancellation.is_cancelled:
            await context.report_progress(next(numbers), None, message)

    def notify(event: StepProgressed) -> None:
        # The title is left out, since the step may be the config's, which the model may not read.
        if not cancellation.is_cancelled:  # The loop may be closed by then.
            asyncio.run_coroutine_threadsafe(send(f"{event.step.verb}: {event.text}"), loop)

    return notify


class _Guard:
    """Runs one tool at a time, and masks its answer, which may quote a file or the model's own input."""

    def __init__(self, project: Project, tools: Tools) -> None:
        self._project = project
        self._tools = tools
        self._one_at_a_time = threading.Lock()

    def __call__(self, tool: Callable[..., object]) -> Callable[..., Awaitable[Any]]:
        @functools.wraps(tool)
        async def call(context: Context, **arguments: Any) -> Any:
            cancellation = Cancellation()
            notify = _progress_notifier(context, cancellation)
            try:
                return await asyncio.to_thread(self._run, lambda: tool(**arguments), cancellation, notify)
            finally:
                cancellation.cancel()  # No player may go on once the client has cancelled, or has gone.

        # The SDK reads the tool's arguments from the signature, and passes its context by the type.
        signature = inspect.signature(tool)
        added = inspect.Parameter("context", inspect.Parameter.KEYWORD_ONLY, annotation=Context)
        vars(call)["__signature__"] = signature.replace(parameters=[*signature.parameters.values(), added])
        call.__annotations__ = {**tool.__annotations__, "context": Context}
        return call

    def _run(
        self, tool: Callable[[], object], cancellation: Cancellation, notify: Callable[[StepProgressed], None]
    ) -> object:
        with self._one_at_a_time:
            self._tools.cancellation, self._tools.on_progress = cancellation, notify
            try:
                cancellation.raise_if_cancelled()
                answer = tool()
            except ToolError as error:
                raise ToolError(bounded(self._project.mask(str(error)))) from None
            except BlackboxError as error:
                if isinstance(error, TargetLost):
                    self._tools.close()  # The next call starts the target again.
                raise ToolError(bounded(self._project.mask(self._tools.explain(error)))) from None
        return self._project.mask(answer) if isinstance(answer, str) else answer


def _hunt_tool(tools: Tools, guarded: _Guard) -> Callable[..., Awaitable[str]]:
    async def hunt(
        context: Context,
        commands: list[str] | None = None,
        balance: str | None = None,
        seconds: float = 30,
        seed: int | None = None,
        max_findings: int | None = None,
    ) -> str:
        """Explore menus and commands for duplication bugs with many new players, on a test server.

        It needs --allow-control and --allow-console. `commands` are those to start from, such as "/shop" or
        "/pay <player> <amount>"; the default is the plugins' commands. `balance` is a command that tells a
        player its money. `seconds` is the time to explore, at most 600; replaying the findings comes on top.
        Each finding is saved as a scenario that fails until the bug is mended. A hunt without findings
        vouches only for what it reached. `run_steps` starts over after it.
        """
        loop = asyncio.get_running_loop()

        def report(event: HuntEvent) -> None:
            if isinstance(event, HuntProgress):
                message = f"{event.stage}: {event.findings} found, {event.moves} moves"
                asyncio.run_coroutine_threadsafe(context.report_progress(event.seconds, None, message), loop)

        def play() -> str:
            return tools.hunt(hunts.planned(commands or (), balance, seconds, seed, max_findings), report)

        answer: str = await guarded(play)(context)
        return answer

    return hunt


def _add_resources(server: MCPServer) -> None:
    def add(path: str, about: str, read: Callable[[], str], kind: str = "text/plain") -> None:
        uri = f"blackbox://{path}"
        server.add_resource(FunctionResource(uri=uri, name=path, description=about, mime_type=kind, fn=read))

    for topic, (about, _) in reference.TOPICS.items():
        add(f"reference/{topic}", about, functools.partial(reference.text_of, topic))
    add("examples", "The list of the example scenarios", examples.index)
    for name in examples.names():
        add(f"examples/{name}", "An example scenario", functools.partial(examples.text_of, name), "text/yaml")


def serve(project: Project, permissions: Permissions, *, allow_remote: bool = False) -> None:
    # A scenario may put a variable's secret into the chat, where `observe` would find it later.
    project.mask_config_variables()
    tools = Tools(project, permissions, allow_remote=allow_remote)
    guarded = _Guard(project, tools)
    server = MCPServer(
        "blackbox", instructions=instructions(permissions), version=__version__, log_level="WARNING"
    )
    offered: list[Callable[..., Any]] = [
        tools.observe,
        tools.run_steps,
        tools.screenshot,
        tools.validate_scenarios,
        tools.run_scenarios,
        tools.read_trace,
    ]
    if permissions.workspace:
        files = Workspace(permissions.workspace, permissions.config)
        offered += [files.read_file, files.write_file, files.edit_file, files.search_files]
    for tool in (*map(guarded, (*offered, tools.reference, tools.examples)), _hunt_tool(tools, guarded)):
        server.add_tool(tool, description=inspect.getdoc(tool), structured_output=False)
    _add_resources(server)
    try:
        server.run("stdio")
    finally:
        tools.close()
