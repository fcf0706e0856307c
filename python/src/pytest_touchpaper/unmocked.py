"""What the plugin needs of the system while a test, with its mocks and fake clocks, is running.

They are taken as the plugin loads, and kept in a class: freezegun and pyfakefs also replace what
any module has imported by name.
"""

from __future__ import annotations

import _thread
import json
import os
import subprocess
import time


class Real:
    Popen = subprocess.Popen
    sleep = staticmethod(time.sleep)
    start_thread = staticmethod(_thread.start_new_thread)
    write = staticmethod(os.write)
    to_json = staticmethod(json.JSONEncoder().encode)
    is_posix = os.name == "posix"

    _access = staticmethod(os.access)
    _random = staticmethod(os.urandom)
    # time-machine replaces the wall clock inside the interpreter, where no reference escapes it.
    _monotonic = staticmethod(time.monotonic_ns)
    _epoch = time.time_ns() - time.monotonic_ns()

    @classmethod
    def exists(cls, path: str) -> bool:
        return cls._access(path, 0)

    @classmethod
    def micros(cls) -> int:
        """Since the epoch."""
        return (cls._epoch + cls._monotonic()) // 1000

    @classmethod
    def unique_name(cls) -> str:
        return cls._random(16).hex()

    @classmethod
    def run(
        cls, command: list[str], given: str = "", env: dict[str, str] | None = None
    ) -> subprocess.CompletedProcess[str]:
        pipe = subprocess.PIPE
        with cls.Popen(
            command,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            encoding="utf-8",
            errors="replace",
            env=env,
        ) as process:
            output, errors = process.communicate(given)
        return subprocess.CompletedProcess(command, process.returncode, output, errors)
