"""Runs one node as a process: starts it, keeps it serving, and ends it cleanly on a signal."""

import os
import pkgutil
import signal
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from epf_reasoning.model.errors import EpfError

NODES = {
    "reasoner": "reasoner.node:ReasonerNode",
    "verbalizer": "verbalizer:VerbalizerNode",
    "entailment_checker": "entailment_checker:CheckerNode",
    "explainer": "explainer:ExplainerNode",
}
"""The class of each node that always runs. It is imported once signals are being handled."""
OPTIONAL_NODES = {"bridge": "bridge.node:BridgeNode"}

_STOP_SECONDS = 3
"""After a signal, the time for the callback under way to end, and for the node to stop."""
_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def run(name: str) -> NoReturn:
    """Run a node, until SIGINT or SIGTERM."""
    # Ctrl-C under launch delivers SIGINT twice, and rclpy's own handler would shut the context
    # down under a running callback. So a signal is only noted, once the node is serving.
    signals: list[int] = []

    def note(number: int, frame: object) -> None:
        if not signals:
            signal.alarm(_STOP_SECONDS)
        signals.append(number)

    for number in (*_SIGNALS, signal.SIGALRM):
        signal.signal(number, _abandon)

    import rclpy
    from rclpy.executors import SingleThreadedExecutor
    from rclpy.signals import SignalHandlerOptions

    from epf_reasoning.ros.serving.parameter_checks import given_files
    from epf_reasoning.ros.serving.parameter_files import check_file

    try:
        for file in given_files():
            check_file(file)
        rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    except (EpfError, RuntimeError) as error:  # rclpy's, for an argument that it cannot parse
        sys.exit(f"the {name} could not start: {' '.join(str(error).split())}")
    node = pkgutil.resolve_name(f"{__package__}.{(NODES | OPTIONAL_NODES)[name]}")()
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    node.start()
    for number in _SIGNALS:
        signal.signal(number, note)
    while not signals:
        try:
            executor.spin_once()  # a timer of the node's ends each wait within half a second
        except Exception:
            node.get_logger().error(traceback.format_exc())
    node.stop()
    executor.shutdown()
    node.destroy_node()
    rclpy.shutdown()
    _exit()


def _abandon(number: int, frame: object) -> None:
    """Exit at once, from a long load or request. Every acknowledged update is already stored."""
    _exit()


def _exit() -> NoReturn:
    """Skip the interpreter's teardown: a worker may still be inside a prover or a model."""
    for stream in sys.stdout, sys.stderr:
        with suppress(RuntimeError, OSError):  # a signal interrupted a write, or nobody reads
            stream.flush()
    for child in _children():  # a prover has a process group of its own, which Ctrl-C misses
        with suppress(OSError):
            os.killpg(child, signal.SIGKILL)
    os._exit(0)


def _children() -> list[int]:
    """The ids of the processes that this one started."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if b"\nPPid:\t%d\n" % os.getpid() in (process / "status").read_bytes():
                found.append(int(process.name))
    return found
