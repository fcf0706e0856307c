"""Imports PySpark once, and then forks a Spark daemon for each request from the JVM."""

from __future__ import annotations

import contextlib
import gc
import importlib
import importlib.util
import itertools
import os
import runpy
import signal
import socket
import sys
import tempfile
import zipfile
import zipimport
from collections.abc import Callable
from typing import Any

DAEMON = "pyspark.daemon"
THREADS = "/proc/self/task"
BARE = "--bare"
DESCRIBE = "--describe"
ACCESS_RECORDER = "TOUCHPAPER_ACCESS_RECORDER"
DEBUGGER = "TOUCHPAPER_DEBUGGER"
ARROW_ALLOCATOR = "JE_ARROW_MALLOC_CONF"

# Few suites need a second daemon of one kind, and those that do need one for each test.
DAEMONS_BEFORE_PANDAS = 2


def prefer_unzipped_pyspark() -> None:
    """pip installs PySpark beside the zip that Spark puts first, and only that copy is compiled."""
    for index, entry in enumerate(sys.path):
        if entry.endswith("/python/lib/pyspark.zip"):
            del sys.path[index]
            found = importlib.util.find_spec("pyspark")
            installed = os.path.realpath(entry + "/../../../__init__.py")
            if found is None or os.path.realpath(found.origin or "") != installed:
                sys.path.insert(index, entry)
            return


def reread_only_changed_zips() -> None:
    """Each task invalidates the import caches, which on Python 3.10 to 3.12 rereads every zip."""
    reread = getattr(zipimport.zipimporter, "invalidate_caches", None)
    if reread is None:
        return

    def invalidate_caches(importer: Any) -> None:
        stamp = None
        with contextlib.suppress(OSError):
            file = os.stat(importer.archive)
            stamp = (file.st_ino, file.st_size, file.st_ctime_ns)
        if stamp is None or stamp != getattr(importer, "stamp", None):
            reread(importer)
            importer.stamp = stamp

    zipimport.zipimporter.invalidate_caches = invalidate_caches  # type: ignore[method-assign,assignment]


def collect_only_new_garbage() -> None:
    """A worker collects after each task, and would go through every library's objects."""
    frozen_modules = 0

    def freeze_after_imports(phase: str, collection: dict[str, int]) -> None:
        nonlocal frozen_modules
        grown = len(sys.modules) > frozen_modules + 100
        if grown and phase == "stop" and collection["generation"] == 2:
            frozen_modules = len(sys.modules)
            gc.freeze()

    gc.callbacks.append(freeze_after_imports)


def answer_without_delay() -> None:
    """Nagle's algorithm holds a second small write back until the first is acknowledged."""
    accept = socket.socket.accept

    def accept_without_delay(listener: socket.socket) -> tuple[socket.socket, Any]:
        connection, address = accept(listener)
        with contextlib.suppress(OSError):  # A Unix socket has no such option.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return connection, address

    socket.socket.accept = accept_without_delay  # type: ignore[method-assign,assignment]


def preload(names: list[str]) -> None:
    """Imports what Spark leaves until after the fork, unless that starts a thread."""
    if BARE in sys.argv or not os.path.isdir(THREADS):
        return
    threads = len(os.listdir(THREADS))
    chosen_by_user = ARROW_ALLOCATOR in os.environ
    os.environ.setdefault(ARROW_ALLOCATOR, "background_thread:false")
    for name in names:
        with contextlib.suppress(Exception):  # The worker that needs it will say why.
            importlib.import_module(name)
    if not chosen_by_user:
        del os.environ[ARROW_ALLOCATOR]
    if len(os.listdir(THREADS)) > threads:
        os.execv(sys.executable, [sys.executable, sys.argv[0], BARE])
    gc.collect()
    importlib.invalidate_caches()


class PreferShippedModules:
    """Forgets a preloaded library once a module of its name is shipped, as by `addPyFile`.

    Spark puts what is shipped ahead of what is installed, and then invalidates the import caches.
    """

    def __init__(self, preloaded: set[str]) -> None:
        self._preloaded = {name for name in preloaded if "." not in name}
        self._seen = set(sys.path)

    def find_spec(self, *_: Any) -> None:
        return None

    def invalidate_caches(self) -> None:
        for entry in set(sys.path) - self._seen:
            for name in self._preloaded & self._modules_in(entry):
                self._preloaded.remove(name)
                for module in [each for each in sys.modules if each.partition(".")[0] == name]:
                    del sys.modules[module]

    def _modules_in(self, entry: str) -> set[str]:
        files = []
        if os.path.isdir(entry):
            files = os.listdir(entry)
        elif zipfile.is_zipfile(entry):
            self._seen.add(entry)  # Unlike a folder, it gains no more.
            with zipfile.ZipFile(entry) as archive:
                files = archive.namelist()
        return {file.partition("/")[0].removesuffix(".py") for file in files}


def describe() -> None:
    """Prints what a function in a worker would find, for the self-check to compare."""
    from hashlib import sha256

    import pyspark

    path = [entry for entry in sys.path if not entry.endswith("/python/lib/pyspark.zip")]
    print(sys.executable, sys.flags, os.getcwd(), pyspark.__version__, path, sep="\n")
    for name, value in os.environb.items():
        print(name, sha256(value).hexdigest())  # A value may be a secret.


def read(count: int) -> bytes:
    """Unbuffered, so that nothing is lost if this program starts again."""
    data = b""
    while len(data) < count:
        data += os.read(0, count - len(data)) or sys.exit()
    return data


def reseed_numpy() -> None:
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()


def run_file(path: str, name: str) -> None:
    """Unlike runpy, it leaves the file's globals to the functions that outlive it."""
    with open(path, "rb") as source:
        exec(compile(source.read(), path, "exec"), {"__name__": name, "__file__": path})


def in_each_worker(action: Callable[[], None]) -> None:
    daemon = os.getpid()
    os.register_at_fork(after_in_child=lambda: action() if os.getppid() == daemon else None)


def become_daemon(pipes: str, words: list[str], workers_import_numpy: bool) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for stream, mode in enumerate([os.O_RDONLY, os.O_WRONLY, os.O_WRONLY]):
        pipe = os.open(f"{pipes}/{stream}", mode)
        os.dup2(pipe, stream)
        os.close(pipe)
    sys.argv = words[: words.index("")]

    os.environ.update(word.partition("=")[::2] for word in words[len(sys.argv) + 1 :])

    if sys.argv == [DESCRIBE]:
        return describe()

    if ACCESS_RECORDER in os.environ:  # pytest --changed needs to know what workers use.
        run_file(os.environ[ACCESS_RECORDER], "in_worker")

    # NumPy seeds itself as it is imported, which Spark would have done here or in each worker.
    reseed_numpy()
    if workers_import_numpy:
        in_each_worker(reseed_numpy)
    if DEBUGGER in os.environ:
        in_each_worker(lambda: exec(os.environ[DEBUGGER], {}))
    runpy.run_module(DAEMON, run_name="__main__", alter_sys=True)


def main() -> None:
    # As under `python -m`.
    sys.path[:1] = [] if getattr(sys.flags, "safe_path", False) else [os.getcwd()]
    if DESCRIBE in sys.argv:
        return describe()
    prefer_unzipped_pyspark()
    reread_only_changed_zips()
    collect_only_new_garbage()
    answer_without_delay()
    importlib.import_module(DAEMON)
    del sys.modules[DAEMON]  # It reads its arguments as it is imported.
    workers_import_numpy = "numpy.random" not in sys.modules
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    preload(["pyspark.worker"])
    for forked in itertools.count():
        if forked == DAEMONS_BEFORE_PANDAS:
            imported_by_spark = set(sys.modules)
            preload(["pandas", "pyarrow"])
            sys.meta_path.append(PreferShippedModules(set(sys.modules) - imported_by_spark))
        words = read(int.from_bytes(read(4), "big")).decode().split("\0")
        pipes = tempfile.mkdtemp(prefix="touchpaper-pipes-")
        tempfile.tempdir = None
        for stream in range(3):
            os.mkfifo(f"{pipes}/{stream}")
        pid = os.fork()
        if pid == 0:
            become_daemon(pipes, words, workers_import_numpy)
            return
        os.write(1, f"forked {pid} {pipes}\n".encode())


main()
