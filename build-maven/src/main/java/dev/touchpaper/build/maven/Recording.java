package dev.touchpaper.build.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What Maven did for a project, and what that depended on. The same jar writes and reads it.
 *
 * @param present files that activate a profile or keep it off, and were there
 * @param absent those that were not
 * @param expiry when Maven would next look in a repository for something newer
 */
public record Recording(
    List<MojoRun> runs, Inputs inputs, List<String> present, List<String> absent, Instant expiry) {
  /** The system property that names the file that Maven is to write it to. */
  public static final String FILE_PROPERTY = "dev.touchpaper.build";

  /**
   * The names of what Maven reads to decide what to do.
   *
   * @param files POMs and settings, which need not exist
   * @param folders those where a new file means a new version of something
   * @param variables of the environment
   */
  public record Inputs(List<String> files, List<String> folders, List<String> variables) {
    void write(DataOutputStream out) throws IOException {
      for (List<String> names : List.of(files, folders, variables)) {
        writeTexts(out, names);
      }
    }

    static Inputs read(DataInputStream in) throws IOException {
      return new Inputs(readTexts(in), readTexts(in), readTexts(in));
    }
  }

  /** Why Maven might do otherwise now, though the inputs are the same; empty if it would not. */
  Optional<String> staleness(Instant now) {
    if (!now.isBefore(expiry)) {
      return Optional.of("a repository may have a newer snapshot or version");
    }
    if (!present.stream().map(Path::of).allMatch(Files::exists)
        || absent.stream().map(Path::of).anyMatch(Files::exists)) {
      return Optional.of("a file that activates a profile has come or gone");
    }
    return runs.stream()
        .flatMap(run ->
            List.of(Setting.CLASS_PATH, Setting.LAUNCHER, Setting.PROCESSOR_PATH).stream()
                .flatMap(setting -> run.paths(setting).stream()))
        .distinct()
        .filter(entry -> entry.toString().endsWith(".jar") && !Files.exists(entry))
        .findFirst()
        .map(jar -> jar + " has gone");
  }

  public byte[] toBytes() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeInt(runs.size());
    for (MojoRun run : runs) {
      writeRun(out, run);
    }
    inputs.write(out);
    writeTexts(out, present);
    writeTexts(out, absent);
    out.writeLong(expiry.getEpochSecond());
    return bytes.toByteArray();
  }

  static Recording of(byte[] bytes) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
    List<MojoRun> runs = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      runs.add(readRun(in));
    }
    return new Recording(
        runs, Inputs.read(in), readTexts(in), readTexts(in), Instant.ofEpochSecond(in.readLong()));
  }

  private static void writeRun(DataOutputStream out, MojoRun run) throws IOException {
    writeTexts(out, List.of(run.module(), run.plugin(), run.version(), run.goal(), run.phase()));
    writeTexts(out, run.configured());
    for (Setting setting : Setting.values()) {
      writeTexts(out, run.list(setting));
    }
    out.writeInt(run.resources().size());
    for (MojoRun.Resource resource : run.resources()) {
      out.writeUTF(resource.directory());
      out.writeUTF(resource.targetPath());
      out.writeBoolean(resource.filtering());
      writeTexts(out, resource.includes());
      writeTexts(out, resource.excludes());
    }
  }

  private static MojoRun readRun(DataInputStream in) throws IOException {
    List<String> names = readTexts(in);
    List<String> configured = readTexts(in);
    Map<Setting, List<String>> settings = new EnumMap<>(Setting.class);
    for (Setting setting : Setting.values()) {
      settings.put(setting, readTexts(in));
    }
    List<MojoRun.Resource> resources = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      resources.add(
          new MojoRun.Resource(
              in.readUTF(), in.readUTF(), in.readBoolean(), readTexts(in), readTexts(in)));
    }
    return new MojoRun(
        names.get(0),
        names.get(1),
        names.get(2),
        names.get(3),
        names.get(4),
        configured,
        settings,
        resources);
  }

  /** A property's value can be too long for {@code writeUTF}. */
  private static void writeTexts(DataOutputStream out, List<String> texts) throws IOException {
    out.writeInt(texts.size());
    for (String text : texts) {
      byte[] bytes = text.getBytes(UTF_8);
      out.writeInt(bytes.length);
      out.write(bytes);
    }
  }

  private static List<String> readTexts(DataInputStream in) throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      texts.add(new String(in.readNBytes(in.readInt()), UTF_8));
    }
    return texts;
  }
}
