package dev.touchpaper.engine.warm;

import dev.touchpaper.core.settings.Secrets;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The folder in which JVMs tell the command which archives they are for, or why there is none. */
public record WarmUpLog(Path folder) {
  private static final String CLAIM = ".claim";
  private static final String PROBLEM = ".problem";

  /**
   * An archive that a JVM has set out to make.
   *
   * @param cache the JVM's own, which a build may have chosen
   * @param project the JVM's working directory
   */
  public record Claim(Path archive, Path cache, Path project) {}

  /** Returns false if another JVM has claimed the same archive. */
  boolean add(Claim claim) throws IOException {
    try {
      Files.write(
          folder.resolve(claim.archive().getFileName() + CLAIM),
          Stream.of(claim.archive(), claim.cache(), claim.project()).map(Path::toString).toList(),
          StandardOpenOption.CREATE_NEW);
      return true;
    } catch (FileAlreadyExistsException e) {
      return false;
    }
  }

  void addProblem(String problem) throws IOException {
    Files.writeString(
        folder.resolve(ProcessHandle.current().pid() + PROBLEM), Secrets.hideIn(problem));
  }

  public List<Claim> claims() throws IOException {
    return read(CLAIM).stream()
        .map(text -> text.lines().map(Path::of).toList())
        .map(paths -> new Claim(paths.get(0), paths.get(1), paths.get(2)))
        .toList();
  }

  public List<String> problems() throws IOException {
    return read(PROBLEM).stream().distinct().toList();
  }

  private List<String> read(String suffix) throws IOException {
    List<String> texts = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(each -> each.toString().endsWith(suffix)).sorted().toList()) {
        texts.add(Files.readString(file));
      }
    }
    return texts;
  }
}
