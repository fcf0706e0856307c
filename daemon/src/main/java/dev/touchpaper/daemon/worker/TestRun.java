package dev.touchpaper.daemon.worker;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.core.files.Folders;
import dev.touchpaper.core.jvm.JdkInternals;
import dev.touchpaper.core.status.Notices;
import dev.touchpaper.daemon.protocol.Message;
import dev.touchpaper.daemon.protocol.WorkerFolder;
import dev.touchpaper.daemon.scalatest.ScalaTestEngine;
import dev.touchpaper.daemon.usage.UsageRecorder;
import dev.touchpaper.engine.recording.EventLog;
import dev.touchpaper.engine.reset.LogReset;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.JUnitException;
import org.junit.platform.engine.Filter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** One run of a module's tests in this JVM, a test plan at a time. */
final class TestRun {
  /** The test kit keeps its fixtures in static fields, so it is loaded afresh with the project. */
  static final Pattern KIT_CLASS = Pattern.compile("dev\\.touchpaper\\.(kit|junit|scalatest)\\..*");

  private static final String LOG4J_CONTEXT = "org.apache.logging.log4j.core.LoggerContext";

  private final JvmState before;
  private final Message.Begin begin;
  private final WorkerFolder folder;
  private final Consumer<Message> events;
  private final Output out;
  private final Output err;
  private final Map<String, Path> classes;
  private final UsageRecorder usage;
  private final @Nullable ProjectLoader loader;

  private @Nullable LauncherSession session;
  private boolean librariesWereMisled;

  TestRun(Message.Begin begin, WorkerFolder folder, Consumer<Message> events)
      throws IOException, ReflectiveOperationException {
    // As Surefire does: once the JVM has started, and before anything else can read them.
    begin.systemProperties().forEach(System::setProperty);
    before = new JvmState();
    this.begin = begin;
    this.folder = folder;
    this.events = events;
    EventLog.begin();
    out = new Output(folder.out());
    err = new Output(folder.err());
    Files.createDirectories(folder.scratch());
    Map<Boolean, List<Path>> entries =
        begin.classPath().stream()
            .map(Path::of)
            .collect(Collectors.partitioningBy(Files::isRegularFile));
    classes = new HashMap<>(Folders.classesIn(requireNonNull(entries.get(false))));
    usage =
        new UsageRecorder(
            classes,
            Path.of(begin.project()),
            begin.classPath().stream().map(Path::of).toList(),
            begin.systemProperties().values(),
            List.of(folder.path()));
    loader =
        begin.reloaded().isEmpty() ? null : ProjectLoader.open(begin.reloaded(), classes.keySet());
  }

  Message.Ready open() throws IOException {
    System.setProperty("java.class.path", String.join(File.pathSeparator, begin.classPath()));
    if (loader == null) {
      return new Message.Ready("");
    }
    Thread.currentThread().setContextClassLoader(loader);
    JvmState.pointThreadsAt(loader);
    // Only now are this run's properties, and its files of settings, there for Log4j to read.
    if (JdkInternals.hasInitialized(loader.getParent(), LOG4J_CONTEXT)) {
      LogReset.run();
    }
    return new Message.Ready(
        loader.shadowed().map(name -> "both the project and a library have " + name).orElse(""));
  }

  Message run(Message.Run request) {
    Filter<?>[] filters;
    try {
      filters = Filters.of(request);
    } catch (JUnitException | IllegalArgumentException e) {
      return new Message.Refused(String.valueOf(e.getMessage()));
    }
    LoaderTrouble trouble = new LoaderTrouble(loader == null ? List::of : loader::takeOverlooked);
    Results results = new Results(request, events, out, err, trouble);
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    usage.start();
    try {
      if (session == null) {
        session = LauncherFactory.openSession(engines());
      }
      LauncherDiscoveryRequest discovery =
          LauncherDiscoveryRequestBuilder.request()
              .selectors(
                  request.classNames().stream().map(DiscoverySelectors::selectClass).toList())
              .filters(filters)
              .configurationParameters(begin.junitParameters())
              .build();
      session.getLauncher().execute(discovery, results);
    } catch (RuntimeException | LinkageError | ServiceConfigurationError e) {
      results.couldNotRun(e);
    }
    Thread.interrupted();
    Thread.currentThread().setContextClassLoader(context);
    Map<String, String> uses = usage.finish(request.classNames());
    String overlooked = trouble.overlooked();
    librariesWereMisled |= !overlooked.isEmpty();
    return new Message.Done(out.take(), uses, Notices.description(), overlooked);
  }

  private LauncherConfig engines() {
    String scalaTest = begin.junitParameters().get(Message.Begin.SCALATEST);
    return scalaTest == null
        ? LauncherConfig.DEFAULT
        : LauncherConfig.builder()
            .enableTestEngineAutoRegistration(!scalaTest.equals(Message.Begin.ALONE))
            .addTestEngines(ScalaTestEngine.create())
            .build();
  }

  void end() {
    if (session != null) {
      session.close();
    }
    EventLog.end();
  }

  /** Does what an exit would have done, or returns why a warm JVM must really exit. */
  Optional<String> conclude() throws IOException {
    if (loader == null) {
      return Optional.empty();
    }
    if (librariesWereMisled) {
      return Optional.of("a library may remember that it did not find the project's files");
    }
    LastingCalls calls = new LastingCalls(classes.keySet());
    for (Class<?> loaded : JdkInternals.classesDefinedBy(loader)) {
      Path file = classes.get(loaded.getName().replace('.', '/'));
      if (file != null) {
        calls.scan(file);
      }
    }
    return Reset.conclude(calls, loader.getParent());
  }

  /** Leaves the JVM as the run found it, or returns why it cannot. */
  Optional<String> cleanUp() throws IOException, InterruptedException {
    Optional<String> obstacle;
    Thread.currentThread().setContextClassLoader(loader);
    try {
      obstacle = Reset.to(before, folder, classes.keySet());
    } finally {
      Thread.currentThread().setContextClassLoader(ClassLoader.getSystemClassLoader());
    }
    for (Closeable each : Arrays.asList(out, err, loader)) {
      if (each != null) {
        each.close();
      }
    }
    return obstacle;
  }
}
