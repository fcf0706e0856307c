package dev.touchpaper.runner.worker;

import static java.util.Objects.requireNonNull;

import dev.touchpaper.engine.cache.CacheFolder;
import dev.touchpaper.engine.recording.EventLog;
import dev.touchpaper.engine.support.Folders;
import dev.touchpaper.engine.support.Notices;
import dev.touchpaper.runner.protocol.Message;
import dev.touchpaper.runner.protocol.WorkerFolder;
import dev.touchpaper.runner.usage.UsageRecorder;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.commons.JUnitException;
import org.junit.platform.engine.Filter;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** One run of a module's tests in this JVM, a class at a time. */
final class TestRun {
  /** The test kit keeps its fixtures in static fields, so it is loaded afresh with the project. */
  static final String KIT_PACKAGE = "dev.touchpaper.junit.";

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
    Set<Path> ignored = new HashSet<>(requireNonNull(entries.get(true)));
    ignored.add(CacheFolder.get().path());
    Stream.of(
            "/proc",
            "/sys",
            "/dev",
            System.getProperty("java.home"),
            System.getProperty("java.io.tmpdir"))
        .forEach(path -> ignored.add(Path.of(path)));
    usage = new UsageRecorder(classes, Path.of(begin.project()), ignored);
    loader =
        begin.reloaded().isEmpty() ? null : ProjectLoader.open(begin.reloaded(), classes.keySet());
  }

  Message.Ready open() {
    System.setProperty("java.class.path", String.join(File.pathSeparator, begin.classPath()));
    if (loader == null) {
      return new Message.Ready("");
    }
    Thread.currentThread().setContextClassLoader(loader);
    JvmState.pointThreadsAt(loader);
    return new Message.Ready(
        loader.shadowed().map(name -> "both the project and a library have " + name).orElse(""));
  }

  Message run(Message.Run request) {
    Filter<?>[] filters;
    try {
      filters = Filters.of(request.className(), request.selection());
    } catch (JUnitException | IllegalArgumentException e) {
      return new Message.Refused(String.valueOf(e.getMessage()));
    }
    Results results = new Results(request.className(), events, out, err, this::wasOverlooked);
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    wasOverlooked();
    usage.start();
    try {
      if (session == null) {
        session = LauncherFactory.openSession();
      }
      LauncherDiscoveryRequest discovery =
          LauncherDiscoveryRequestBuilder.request()
              .selectors(DiscoverySelectors.selectClass(request.className()))
              .filters(filters)
              .configurationParameters(begin.junitParameters())
              .build();
      session.getLauncher().execute(discovery, results);
    } catch (RuntimeException | LinkageError | ServiceConfigurationError e) {
      results.couldNotRun(e);
    }
    Thread.interrupted();
    Thread.currentThread().setContextClassLoader(context);
    Map<String, String> uses = usage.finish(request.className());
    return new Message.Done(out.take(), uses, Notices.description());
  }

  private boolean wasOverlooked() {
    return loader != null && loader.wasOverlooked();
  }

  void end() {
    if (session != null) {
      session.close();
    }
    EventLog.end();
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
