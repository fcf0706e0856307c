package dev.touchpaper.engine.shortcuts.hadoopconf;

import dev.touchpaper.core.settings.Shortcut;
import dev.touchpaper.engine.hook.After;
import dev.touchpaper.engine.hook.Always;
import dev.touchpaper.engine.hook.Before;
import dev.touchpaper.engine.hook.Instead;
import dev.touchpaper.engine.hook.TargetField;
import dev.touchpaper.engine.serial.GraphComparison;
import dev.touchpaper.engine.support.LruCache;
import dev.touchpaper.engine.support.SelfCheck;
import java.util.List;
import java.util.Optional;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** Parses each of Hadoop's {@code *-default.xml} files once. */
public final class DefaultsHooks {
  private static final String CONFIGURATION = "org.apache.hadoop.conf.Configuration";
  private static final String PARSE = CONFIGURATION + "$Parser#parse";

  /** What the file that this thread is parsing will be remembered by. */
  private static final ThreadLocal<List<Object>> PARSING = new ThreadLocal<>();

  private static final LruCache<List<Object>, List<?>> PARSED = new LruCache<>(32);

  private DefaultsHooks() {}

  @Always
  @Instead(PARSE)
  public static @Nullable List<?> known(
      @TargetField("reader") Object reader,
      @TargetField("name") String name,
      @TargetField("deprecations") Object deprecations) {
    String url = ((XMLStreamReader) reader).getLocation().getSystemId();
    PARSING.remove();
    if (url == null || !url.startsWith("jar:") || !name.endsWith("-default.xml")) {
      return null;
    }
    List<Object> key = List.of(url, name, deprecations);
    List<?> items = PARSED.get(key);
    if (items != null) {
      Shortcut.HADOOP_CONF.ran();
    }
    if (items == null || SelfCheck.ON) {
      PARSING.set(key);
      return null;
    }
    return items;
  }

  /** A tag is stored in the configuration as it is parsed, and an included file may change. */
  @Always
  @Before({CONFIGURATION + "#readTagFromConfig", CONFIGURATION + "$Parser#handleInclude"})
  public static void notJustAList() {
    PARSING.remove();
  }

  @Always
  @After(PARSE)
  public static List<?> remember(List<?> items) {
    List<Object> key = PARSING.get();
    if (key != null) {
      PARSING.remove();
      List<?> earlier = SelfCheck.ON ? PARSED.get(key) : null;
      if (earlier != null) {
        SelfCheck.compare(
            Shortcut.HADOOP_CONF,
            "the difference in " + key.get(1),
            Optional.empty(),
            GraphComparison.difference(items, earlier));
      }
      PARSED.put(key, items);
    }
    return items;
  }
}
