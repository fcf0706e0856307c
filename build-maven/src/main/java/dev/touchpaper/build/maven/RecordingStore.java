package dev.touchpaper.build.maven;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.touchpaper.core.cache.Key;
import dev.touchpaper.core.cache.Seal;
import dev.touchpaper.core.files.Stamps;
import dev.touchpaper.daemon.pool.WorkerSpec;
import dev.touchpaper.runner.state.ProjectState;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Keeps a project's {@link Recording} in the cache. It may hold passwords from Maven's arguments,
 * its settings or the environment, so it is encrypted under a digest of all those, which is stored
 * nowhere. It thus opens only for someone who has them already, and only while none has changed.
 */
record RecordingStore(Maven maven, ProjectState state) {
  private static final String FILE = "maven-build";

  /** Where Touchpaper 0.1.0 kept Maven's goals, passwords and all, in clear. */
  private static final String UNENCRYPTED_FILE = "maven-goals";

  RecordingStore {
    state.deleteInEveryProject(UNENCRYPTED_FILE);
  }

  boolean isEmpty() {
    return !state.has(FILE);
  }

  /** Empty if there is none, or if any of its inputs has changed. */
  Optional<Recording> load() {
    try (DataInputStream in = state.open(FILE)) {
      Seal seal = seal(Recording.Inputs.read(in), in.readBoolean());
      return Optional.of(Recording.of(seal.decrypt(in.readAllBytes())));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /**
   * @param wholeEnvironment whether the build may have read variables that its inputs do not name
   */
  void save(Recording recording, boolean wholeEnvironment) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    recording.inputs().write(out);
    out.writeBoolean(wholeEnvironment);
    out.write(seal(recording.inputs(), wholeEnvironment).encrypt(recording.toBytes()));
    state.writeBytes(FILE, bytes.toByteArray());
  }

  void clear() throws IOException {
    state.delete(FILE);
  }

  private Seal seal(Recording.Inputs inputs, boolean wholeEnvironment) throws IOException {
    Key key = new Key().add(Stamps.of(Maven.extensionJar())).add(System.getProperty("java.home"));
    maven.command().forEach(key::add);
    for (String name : inputs.files()) {
      Path file = Path.of(name);
      key.add(Files.isRegularFile(file) ? Files.readString(file, ISO_8859_1) : "");
    }
    List<Path> folders = inputs.folders().stream().map(Path::of).toList();
    Map<String, String> environment = WorkerSpec.inheritedEnvironment();
    if (!wholeEnvironment) {
      environment.keySet().retainAll(inputs.variables());
    }
    return new Seal(key.add(Stamps.under(folders, "", subfolder -> false)).add(environment));
  }
}
