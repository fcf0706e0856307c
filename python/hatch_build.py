"""Builds the jars that the wheel carries. A source distribution has them already."""

from __future__ import annotations

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Jars(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        if not (root / "pom.xml").exists():
            return
        maven, java = shutil.which("mvn"), shutil.which("java")
        if maven is None or java is None:
            raise RuntimeError("Building pytest-touchpaper needs JDK 17 or later and Maven.")
        lib = root / "src/pytest_touchpaper/lib"
        shutil.rmtree(lib, ignore_errors=True)
        goals = ["-B", "-q", "-Dquick", "-Dmaven.test.skip", "-pl", "python", "-am", "package"]
        subprocess.run([maven, *goals], cwd=root.parent, check=True)
        # pytest needs these as it starts, when a JVM would cost every suite its time.
        question = [java, "-cp", str(lib / "*"), "dev.touchpaper.python.PluginCommands", "options"]
        (lib / "options.tsv").write_bytes(subprocess.check_output(question, input=b""))
