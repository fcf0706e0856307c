package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.core.reflect.Members;
import dev.touchpaper.engine.reflect.Scala;
import dev.touchpaper.engine.reflect.Session;
import dev.touchpaper.engine.support.Library;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.BaseRelation;
import scala.Tuple2;

/** The local files that one query reads. They go by content, so that a new folder still hits. */
final class FileInputs {
  private static final int MOST_FILES = 500;

  private static final Set<String> FORMATS =
      Set.of(
          "ParquetFileFormat",
          "OrcFileFormat",
          "CSVFileFormat",
          "JsonFileFormat",
          "TextFileFormat");

  /** These have had their effect on the listing. */
  private static final Set<String> LOCATIONS = Set.of("path", "paths", "basepath");

  private record Listed(InternalRow partitionValues, URI location, long length) {}

  private final Map<File, List<Object>> stamps = new HashMap<>();

  boolean isEmpty() {
    return stamps.isEmpty();
  }

  /** Whether no file has been written since it was digested. */
  boolean areUnchanged() {
    return stamps.entrySet().stream().allMatch(was -> stampOf(was.getKey()).equals(was.getValue()));
  }

  void add(BaseRelation source, PlanDigest digest) throws NotReusable {
    if (!(source instanceof HadoopFsRelation relation)) {
      throw new NotReusable(Purity.SOURCES.description, source.getClass());
    }
    Class<?> format = relation.fileFormat().getClass();
    if (!Library.isStock(format) || !FORMATS.contains(format.getSimpleName())) {
      throw new NotReusable(Purity.SOURCES.description, format);
    }
    if (relation.location().getClass() != InMemoryFileIndex.class) {
      throw new NotReusable(Purity.SOURCES.description, relation.location().getClass());
    }
    if (relation.bucketSpec().isDefined()) {
      throw new NotReusable("a bucketed table"); // The files' names say which bucket they are.
    }
    Session session = Session.of(relation);
    digest.addAll(
        List.of(
            format.getName(),
            relation.partitionSchema(),
            relation.dataSchema(),
            relation.location().sizeInBytes(),
            SettingsDigest.digestOf(optionsOf(relation)),
            SettingsDigest.digestOf(session.settings()),
            hadoopSettingsOf(session)));
    for (Listed file : inReadingOrder(relation, session.conf(), digest.out)) {
      digest.add(file.partitionValues);
      digest.out.add(file.length);
      addContent(file.location, format == ParquetFileFormat.class, digest.out);
    }
    digest.add(null);
  }

  private static Map<String, String> optionsOf(HadoopFsRelation relation) {
    Map<String, String> options = new HashMap<>();
    for (Tuple2<?, ?> option : Scala.list(relation, "options", Tuple2.class)) {
      if (!LOCATIONS.contains(option._1().toString().toLowerCase(Locale.ROOT))) {
        options.put(option._1().toString(), (String) option._2());
      }
    }
    return options;
  }

  private static String hadoopSettingsOf(Session session) throws NotReusable {
    Configuration hadoop = session.context().hadoopConfiguration();
    try {
      Class<?> fileSystem = FileSystem.getLocal(hadoop).getClass();
      if (!Library.isStock(fileSystem)) {
        throw new NotReusable(Purity.USER_CODE.description, fileSystem);
      }
    } catch (IOException | ClassCastException e) {
      throw new NotReusable("a local file system that is not Hadoop's own");
    }
    Map<String, String> settings = new HashMap<>();
    hadoop.forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
    return SettingsDigest.digestOf(settings);
  }

  /**
   * Spark reads the largest file first, so the order of the listing, which goes by a hash of the
   * paths, matters only among equals. That no longer holds once a file is split, or where a query
   * may be answered from the listing alone.
   */
  private static List<Listed> inReadingOrder(HadoopFsRelation relation, SQLConf conf, Digest out)
      throws NotReusable {
    Object noFilters = Scala.seq(List.of());
    List<Listed> files = new ArrayList<>();
    long unsplit = Math.min(conf.filesMaxPartitionBytes(), conf.filesOpenCostInBytes());
    boolean bySize = !conf.optimizerMetadataOnly();
    for (PartitionDirectory folder :
        Scala.elements(
            Members.get(relation.location(), "listFiles", noFilters, noFilters),
            PartitionDirectory.class)) {
      for (FileStatusWithMetadata file :
          Scala.list(folder, "files", FileStatusWithMetadata.class)) {
        files.add(new Listed(folder.values(), file.getPath().toUri(), file.getLen()));
        bySize &= file.getLen() <= unsplit;
      }
    }
    if (files.size() > MOST_FILES) {
      throw new NotReusable("over " + MOST_FILES + " files");
    }
    out.expect(files.stream().mapToLong(Listed::length).sum());
    if (bySize) {
      files.sort(Comparator.comparingLong(Listed::length).reversed());
    }
    return files;
  }

  private void addContent(URI location, boolean isParquet, Digest out) throws NotReusable {
    if (!"file".equals(location.getScheme())) {
      throw new NotReusable("a file that is not local");
    }
    File file = new File(location.getPath());
    String name = file.getName();
    // The extension picks the codec.
    out.add(name.contains(".") ? name.substring(name.lastIndexOf('.')) : "");
    try {
      byte[] content = read(file, out);
      File checksums = new File(file.getParentFile(), "." + name + ".crc");
      if (checksums.exists() && !FileContent.matches(content, read(checksums, out))) {
        throw new NotReusable("a file that does not match its checksums");
      }
      out.add(content.length);
      out.add(isParquet ? FileContent.withSortedEncodings(content) : content);
    } catch (IOException e) {
      throw new NotReusable("a file that cannot be read");
    }
  }

  private byte[] read(File file, Digest out) throws IOException, NotReusable {
    stamps.put(file, stampOf(file));
    out.expect(file.length());
    if (!file.isFile()) {
      throw new IOException("a pipe can be read only once");
    }
    try (InputStream in = new FileInputStream(file)) {
      return in.readAllBytes();
    }
  }

  private static List<Object> stampOf(File file) {
    try {
      BasicFileAttributes now = Files.readAttributes(file.toPath(), BasicFileAttributes.class);
      return List.of(now.size(), now.lastModifiedTime());
    } catch (IOException e) {
      return List.of();
    }
  }
}
