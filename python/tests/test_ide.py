"""PyCharm's own debugger and reporter, with this file in the IDE's place."""

import socket
import subprocess
import sys
import threading
from urllib.parse import unquote

from conftest import CACHE

SUITE = """\
from pyspark.sql.functions import udf
from pytest_touchpaper import assert_that

def twice(number):
    return 2 * number

def test_it(spark):
    frame = spark.range(21, 22).select(udf(lambda n: twice(n), "long")("id").alias("n"))
    assert_that(frame).is_equal_to([(41,)])
"""

# The numbers of pydevd's commands.
RUN, SUSPENDED, RESUME, SET_BREAKPOINT, VERSION = 101, 105, 106, 111, 501


def serve(connection, file, stops):
    def send(command, text=""):
        connection.sendall(f"{command}\t1\t{text}\n".encode())

    with connection:
        send(VERSION, "1.1\tUNIX\tID")
        for line in (5, 8):
            send(SET_BREAKPOINT, f"{line}\tpython-line\t{file}\t{line}\tNone\tNone\tNone")
        send(RUN)
        for message in connection.makefile():
            if message.startswith(f"{SUSPENDED}\t"):
                text = unquote(message)
                stops.append(text.split('<frame id="')[1].split('name="')[1].split('"')[0])
                send(RESUME, text.split('<thread id="')[1].split('"')[0])


def accept(listener, file, stops):
    while True:
        try:
            connection, _ = listener.accept()
        except OSError:
            return
        threading.Thread(target=serve, args=(connection, file, stops), daemon=True).start()


def test_breakpoints_in_a_test_and_its_udf_are_hit_and_a_failure_is_a_diff(pytester):
    file = pytester.makepyfile(test_suite=SUITE)
    stops = []
    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, args=(listener, file, stops), daemon=True).start()
        port = listener.getsockname()[1]
        debugger = f"-m pydevd --multiprocess --client 127.0.0.1 --port {port} --module --file"
        engine = ["--touchpaper-disable=fast-start", f"--touchpaper-cache={CACHE}"]
        command = [sys.executable, *debugger.split(), "pytest", "--teamcity", *engine]
        output = subprocess.run(command, capture_output=True, text=True, timeout=200).stdout

    assert {"test_it", "twice"} <= set(stops)
    assert "the engine ran on Spark" in output
    failure = next(line for line in output.splitlines() if "comparisonFailure" in line)
    assert "42" in failure.split("actual='")[1].split("'")[0]
    assert "41" in failure.split("expected='")[1].split("'")[0]
