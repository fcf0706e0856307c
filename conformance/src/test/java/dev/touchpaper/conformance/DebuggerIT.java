package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.BENCH;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDeathEvent;
import com.sun.jdi.event.VMDisconnectEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import dev.touchpaper.core.jvm.ArgumentFile;
import dev.touchpaper.core.jvm.JavaLauncher;
import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.harness.Command;
import dev.touchpaper.harness.Execution;
import dev.touchpaper.harness.SparkLine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * One test as an IDE runs it: a bare {@code java}, with an argument file, that calls a debugger.
 */
class DebuggerIT {
  private static final String PROBE = "dev.touchpaper.conformance.probes.DebuggedProbe";

  @Test
  @Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void breakpointsInTheTestAndItsUdfAreHitUnderTheEngine(@TempDir Path folder) throws Exception {
    ListeningConnector ide =
        Bootstrap.virtualMachineManager().listeningConnectors().stream()
            .filter(connector -> connector.transport().name().equals("dt_socket"))
            .findFirst()
            .orElseThrow();
    Map<String, Connector.Argument> socket = ide.defaultArguments();
    socket.get("localAddress").setValue("127.0.0.1");
    String port = ide.startListening(socket).replaceFirst(".*:", "");
    List<Path> classPath = BENCH.probes(SparkLine.NEWEST, List.of(), List.of()).classPath();
    List<String> line =
        List.of(
            JavaLauncher.executable(),
            "-agentlib:jdwp=transport=dt_socket,suspend=y,server=n,address=127.0.0.1:" + port,
            "-javaagent:" + BENCH.engineJar() + "=verbose=true,cache=" + folder,
            "-XX:TieredStopAtLevel=1",
            ArgumentFile.write(
                folder.resolve("arguments"), List.of("-cp", JavaLauncher.classPath(classPath))),
            "org.junit.platform.console.ConsoleLauncher",
            "execute",
            "--select-method=" + PROBE + "#doubles");
    FutureTask<Execution> run =
        new FutureTask<>(() -> new Command(line, Map.of()).run(folder, Checkout.TIMEOUT));
    new Thread(run).start();

    List<String> stops = stopsIn(ide.accept(socket));
    ide.stopListening(socket);

    assertThat(stops).containsExactly("doubles", "twice");
    assertThat(Samples.output(0, run.get())).contains("the engine ran on Spark");
    assertThat(Checkout.runs(Shortcut.TASK_COPY, run.get())).isPositive();
  }

  private static List<String> stopsIn(VirtualMachine jvm) throws InterruptedException {
    ClassPrepareRequest loading = jvm.eventRequestManager().createClassPrepareRequest();
    loading.addClassFilter(PROBE);
    loading.enable();
    List<String> stops = new ArrayList<>();
    while (true) {
      EventSet events = jvm.eventQueue().remove();
      for (Event event : events) {
        if (event instanceof ClassPrepareEvent loaded) {
          Stream.of("doubles", "twice")
              .map(name -> loaded.referenceType().methodsByName(name).get(0).location())
              .forEach(start -> jvm.eventRequestManager().createBreakpointRequest(start).enable());
        } else if (event instanceof BreakpointEvent stop) {
          stops.add(stop.location().method().name());
        } else if (event instanceof VMDeathEvent || event instanceof VMDisconnectEvent) {
          return stops;
        }
      }
      events.resume();
    }
  }
}
