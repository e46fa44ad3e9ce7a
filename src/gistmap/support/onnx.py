"""Starts ONNX Runtime: on the CPU, quiet, and without its telemetry."""

import os
from typing import Any


def open_session(model: str | bytes, threads: int | None) -> Any:
    """`model` is a file's name or its content. Without `threads`, it takes every core."""
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # Read when it is imported.
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or 0
    options.log_severity_level = 4  # Failures are raised; it need not print them too.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
