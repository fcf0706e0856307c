"""Logs what a Python process touches, for `--changed`. Spark's workers run this file too.

The log has entries of these kinds, and the JVM adds to it:

- `module FILE`: one of the project's was imported, or code of it ran.
- `use KEY EXISTED MODULE...`: any other dependency, and where it was used. None stands for all.
- `scratch PATH`: a temporary file or folder that this run has made.
- `scanned FOLDER`: pytest looked for tests there.
- `configured`, `collected FILE...`, `ran FILE TEST...`: whose doing the entries before it were.
"""

from __future__ import annotations

import functools
import os
import pathlib
import re
import sys
import threading
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

LOG = "TOUCHPAPER_ACCESS_LOG"
RECORDER = "TOUCHPAPER_ACCESS_RECORDER"

#: The letters of the kinds of use, as `Use.java` has them.
FILE, LISTING, MODULES, VARIABLE = "f", "d", "i", "e"
PROCESS, ENVIRONMENT, SOCKET, NATIVE, UNNAMED = "p", "m", "s", "n", "u"

#: Where code can be from, beside an installed package, which goes by its name.
PROJECT, STANDARD, IMPORTER = "<project>", "<standard>", "<importer>"

#: What these read for themselves is in the setup, or cannot change a verdict.
TOOLS = re.compile("_?pytest(_cov|_touchpaper)?|pluggy|xdist|execnet|coverage|pyspark|py4j")

#: Their native code computes, and leaves it to Python to open files.
COMPUTING = re.compile(
    "numpy|pandas|pyarrow|scipy|sklearn|numexpr|bottleneck|grpc|google|coverage|_?yaml|zstandard"
    "|markupsafe|charset_normalizer|pydantic(_core)?|rpds|(or|u|simple)json|regex|tomli|wrapt"
    "|greenlet|cryptography|_cffi_backend|_time_machine|kiwisolver|.*__mypyc"
)

#: The parts of those that open files or sockets natively. They are imported when first needed.
READING = re.compile(r"grpc\._channel|pyarrow\._(parquet|dataset|csv|json|feather|orc|flight)")

#: These standard modules look at the installation and the machine, which the setup stands for.
ASKING_ABOUT_PYTHON = ("platform", "site", "sysconfig")

#: These list each folder of `sys.path` for the packages that are installed there.
FINDERS = ("importlib.metadata", "importlib_metadata", "pkg_resources")

INSTALLED = re.compile(r".*[/\\](?:site|dist)-packages[/\\]?([^/\\.]*)")
NEVER_CHANGES = re.compile(r"/(proc|sys|dev(?!/shm/))(/|$)|.*[/\\]__pycache__([/\\]|$)")

FILE_EVENTS = ("open", "os.mkdir", "os.remove", "os.rmdir", "os.truncate", "sqlite3.connect")
PROCESS_EVENTS = ("subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.fork")
SOCKET_EVENTS = ("socket.connect", "socket.bind", "socket.sendto")


class Recorder:
    """It keeps its own references to the system's functions, which tests may mock."""

    def __init__(self, log: str, in_worker: bool) -> None:
        self._log = os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
        self._in_worker = in_worker
        self._write, self._access, self._cwd = os.write, os.access, os.getcwd
        self._decode, self._join, self._normal = os.fsdecode, os.path.join, os.path.normpath
        self._homes = [
            (os.path.dirname(os.__file__), STANDARD),
            (os.path.dirname(__file__), "pytest_touchpaper"),
            (os.path.dirname(sys.executable), "pytest"),
        ]
        if "SPARK_HOME" in os.environ:
            self._homes.append((self._join(os.environ["SPARK_HOME"], "python"), "pyspark"))
        # The second is on the stack while PySpark is imported.
        self._go_betweens = (__file__, self._join(os.path.dirname(__file__), "imports.py"))
        # Resolving a library's path looks at each of these, and another machine has others.
        self._above_libraries = {
            str(folder)
            for entry in filter(None, sys.path)
            for folder in pathlib.Path(entry).parents
        }
        self._last_copy: tuple[str, int] | None = ("", 0)
        self._origins: dict[str, str] = {}
        self._busy = threading.local()
        self._logged: set[tuple[str, ...]] = set()
        self._known_modules: set[str] = set()
        self._handlers: dict[str, Callable[..., None]] = {
            **dict.fromkeys(FILE_EVENTS, functools.partial(self._path, FILE)),
            **dict.fromkeys(PROCESS_EVENTS, functools.partial(self._unseen, PROCESS)),
            **dict.fromkeys(SOCKET_EVENTS, functools.partial(self._unseen, SOCKET)),
            **dict.fromkeys(("os.listdir", "os.scandir"), functools.partial(self._path, LISTING)),
            **dict.fromkeys(("tempfile.mkdtemp", "tempfile.mkstemp"), self.scratch),
            "os.rename": self._rename,
            "ctypes.dlopen": functools.partial(self._unseen, NATIVE),
            "exec": self._exec,
            "import": self._import,
        }
        #: The files of the project's modules.
        self.modules: set[str] = set()

    def start(self) -> None:
        sys.addaudithook(self._audit)
        # Python has no audit event for a look at a file, or at a variable.
        on_file = functools.partial(self._path, FILE)
        for name in ("stat", "lstat", "access"):
            original = getattr(os, name)
            setattr(os, name, self._watched(original, on_file))
            for supported in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
                if original in supported:
                    supported.add(getattr(os, name))
        if hasattr(pathlib, "_NormalAccessor"):  # Before Python 3.11.
            pathlib._NormalAccessor.stat = staticmethod(os.stat)
        variables: Any = type(os.environ)
        variables.__getitem__ = self._watched(variables.__getitem__, self._variable)
        variables.__iter__ = self._watched(variables.__iter__, self._all_variables)

    def stop(self) -> None:
        """An audit hook cannot be removed."""
        self._handlers.clear()
        self._write = lambda log, entry: 0

    def _watched(self, original: Callable[..., Any], handler: Callable[..., None]) -> Any:
        @functools.wraps(original)
        def watched(*arguments: Any, **options: Any) -> Any:
            if options.get("dir_fd") is None:
                self._handle(handler, arguments or (options.get("path"),))
            return original(*arguments, **options)

        return watched

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        handler = self._handlers.get(event)
        if handler is not None:
            self._handle(handler, arguments)

    def _handle(self, handler: Callable[..., None], arguments: tuple[Any, ...]) -> None:
        if getattr(self._busy, "on", False):
            return
        self._busy.on = True
        try:
            handler(*arguments)
        except Exception:  # It must not reach the test, and what was touched is now unknown.
            self.log("use", UNNAMED, "")
        finally:
            self._busy.on = False

    def log(self, *fields: str) -> None:
        # A worker serves many tests, and cannot tell where one ends.
        if self._in_worker or fields not in self._logged:
            self._write(self._log, ("\x1f".join(fields) + "\x1e").encode())
            self._logged.add(fields)

    def end_stretch(self, *fields: str) -> None:
        """Says whose doing the entries so far were."""
        self._handle(self._scan_imports, ())
        self.log(*fields)
        self._logged.clear()

    def _scan_imports(self) -> None:
        for name in sys.modules.keys() - self._known_modules:
            self._known_modules.add(name)
            # A lazy module would load at a look at any attribute.
            if issubclass(type(sys.modules.get(name)), type(sys)):
                attributes = object.__getattribute__(sys.modules[name], "__dict__")
                self._import(name, attributes.get("__file__"))
        for folder in list(sys.path_importer_cache):
            self.folder_of_modules(folder)

    def _origin(self, file: str) -> str:
        if file not in self._origins:
            self._origins[file] = self._find_origin(file)
        return self._origins[file]

    def _find_origin(self, file: str) -> str:
        if file.startswith(("<frozen importlib", "<frozen zipimport")):
            return IMPORTER
        if file.startswith("<doctest"):
            return "doctest"
        # Tests read their own files through pytest's py.path.
        if file.startswith("<") or f"_pytest{os.sep}_py{os.sep}" in file:
            return STANDARD
        installed = INSTALLED.match(file)
        if installed:
            return installed[1]
        homes = (
            origin for home, origin in self._homes if (file + os.sep).startswith(home + os.sep)
        )
        return next(homes, "pyspark" if "touchpaper_fork_server" in file else PROJECT)

    def _stack(self) -> Iterator[tuple[str, FrameType]]:
        """Each frame and its origin, from the innermost outwards."""
        frame: FrameType | None = sys._getframe(1)
        while frame is not None:
            if frame.f_code.co_filename not in self._go_betweens:
                yield self._origin(frame.f_code.co_filename), frame
            frame = frame.f_back

    def _caller(self, *own_affairs: str) -> tuple[str, str]:
        """The origin and file of the nearest code that does not just pass a call on."""
        for origin, frame in self._stack():
            if origin != STANDARD:
                return origin, frame.f_code.co_filename
            if frame.f_globals.get("__name__") in (*ASKING_ABOUT_PYTHON, *own_affairs):
                return "pytest_touchpaper", ""
        return STANDARD, ""

    def _use(self, key: str, existed: str = "") -> None:
        modules = {frame.f_code.co_filename for origin, frame in self._stack() if origin == PROJECT}
        self.log("use", key, existed, *(["running"] if self._in_worker else sorted(modules)))

    def _changeable(self, name: Any) -> str | None:
        """The absolute path, if this names a file that is no part of Python or its packages."""
        if not isinstance(name, (str, bytes, os.PathLike)) or "\0" in self._decode(name):
            return None
        path = self._normal(self._join(self._cwd(), self._decode(name)))
        return (
            path if self._find_origin(path) == PROJECT and not NEVER_CHANGES.match(path) else None
        )

    def _path(self, kind: str, name: Any, *_: Any) -> None:
        path = self._changeable("." if name is None else name)
        if path is None or (kind == FILE and path in self._above_libraries):
            return
        caller, _file = self._caller()
        if kind == LISTING and (caller == IMPORTER or self._is_finding_packages(path)):
            self.folder_of_modules(path)
        elif caller == IMPORTER and path.endswith(".py"):
            self.module(path)
        elif caller == IMPORTER:  # A zip file, say, whose modules any test may then have.
            self.log("use", kind + path, "")
        elif caller == "_pytest" and kind == LISTING:
            self.log("scanned", path)
        # A worker's PySpark may be calling a standard function that the test gave it.
        elif self._in_worker or not TOOLS.fullmatch(caller):
            self._use(kind + path, str(self._access(path, os.F_OK)).lower() if kind == FILE else "")

    def _is_finding_packages(self, folder: str) -> bool:
        packages = (frame.f_globals.get("__package__") for _origin, frame in self._stack())
        return folder in map(self._changeable, sys.path) and next(packages, None) in FINDERS

    def _rename(self, old: Any, new: Any, *_: Any) -> None:
        self._path(FILE, old)
        self._path(FILE, new)

    def scratch(self, name: Any) -> None:
        path = self._changeable(name)
        if path is not None:
            self.log("scratch", path)

    def folder_of_modules(self, name: Any) -> None:
        path = self._changeable(name)
        if path is not None:
            self.log("use", MODULES + path, "")

    def module(self, file: str) -> None:
        path = self._changeable(file) if self._origin(file) == PROJECT else None
        if path is not None:
            self.modules.add(path)
            self.log("module", path)

    def code_ran(self, file: str) -> None:
        self._handle(self.module, (file,))

    def _exec(self, code: Any) -> None:
        if getattr(code, "co_name", "") == "<module>":
            self.module(code.co_filename)

    def _import(self, name: str, file: Any, *_: Any) -> None:
        """The audit event has a file only for a native module."""
        is_file = isinstance(file, str)
        is_native = is_file and file.endswith((".so", ".pyd")) and self._origin(file) != STANDARD
        package = self._origin(file) if is_file and INSTALLED.match(file) else name
        if READING.fullmatch(name) or (is_native and not COMPUTING.fullmatch(package)):
            self.log("use", NATIVE + name.partition(".")[0], "")
        elif is_file:
            self.module(file)

    def _variable(self, _variables: Any, name: Any) -> None:
        if isinstance(name, (str, bytes)) and self._place() != self._last_copy:
            name = self._decode(name)
            is_of_this_run = name.startswith(("PYTEST_", "TOUCHPAPER_"))
            if not is_of_this_run and not TOOLS.fullmatch(self._caller()[0]):
                self._use(VARIABLE + name)

    def _all_variables(self, _variables: Any) -> None:
        """The line that lists them goes on to read each, and this one entry answers for those."""
        self._last_copy = self._place()
        self._unseen(ENVIRONMENT)

    def _place(self) -> tuple[str, int] | None:
        callers = (frame for origin, frame in self._stack() if origin != STANDARD)
        return next(((frame.f_code.co_filename, frame.f_lineno) for frame in callers), None)

    def _unseen(self, kind: str, *_: Any) -> None:
        """For a use that cannot be followed, unless it is only part of starting up."""
        # patch.dict reads every variable only to put it back.
        caller, file = self._caller("unittest.mock") if kind == ENVIRONMENT else self._caller()
        if kind == PROCESS:
            is_own = caller in ("pytest_touchpaper", "execnet") or (
                caller == "pyspark" and file.endswith(("java_gateway.py", "daemon.py"))
            )
        else:
            is_own = bool(TOOLS.fullmatch(caller))
        if not is_own and not self._is_importing_a_library():
            self._use(kind)

    def _is_importing_a_library(self) -> bool:
        origins = (origin for origin, _frame in self._stack() if origin in (IMPORTER, PROJECT))
        return next(origins, PROJECT) == IMPORTER


if __name__ == "in_worker":
    Recorder(os.environ[LOG], in_worker=True).start()
