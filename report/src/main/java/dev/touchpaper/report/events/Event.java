package dev.touchpaper.report.events;

import com.google.gson.annotations.SerializedName;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One line of a file of events. A field that the line leaves out has its default. */
@SuppressWarnings("FieldCanBeFinal") // Gson sets them.
public final class Event {
  /** What happened. */
  public enum Kind {
    @SerializedName("process")
    PROCESS,
    @SerializedName("test")
    TEST,
    @SerializedName("line")
    LINE,
    /** A Spark context started. */
    @SerializedName("context")
    CONTEXT,
    /** One stopped. */
    @SerializedName("stop")
    STOP,
    /** A session was built or looked up. */
    @SerializedName("session")
    SESSION,
    /** A query was parsed, analyzed, optimized or planned. */
    @SerializedName("planning")
    PLANNING,
    /** Files were listed and their schema inferred. */
    @SerializedName("input")
    INPUT,
    /** An action on a Dataset, or a job on an RDD, ran. */
    @SerializedName("action")
    ACTION,
    @SerializedName("stage")
    STAGE,
    @SerializedName("persist")
    PERSIST,
    /** The cache that has this name goes by this id too. */
    @SerializedName("alias")
    ALIAS,
    /** Something could not be recorded. */
    @SerializedName("problem")
    PROBLEM
  }

  @SerializedName("event")
  private @Nullable Kind kind;

  private long start;
  private long end;
  private long thread;
  private String name = "";
  private String suite = "";
  private String tier = "";
  private String id = "";
  private String query = "";
  private String notReusable = "";
  private boolean kit;
  private int tasks;
  private long rows = -1;
  private List<String> lines = List.of();
  private List<String> settings = List.of();
  private List<String> results = List.of();
  private List<String> caches = List.of();
  private List<Integer> datasets = List.of();

  private Event() {}

  /** Null for a kind that this version does not know. */
  public @Nullable Kind kind() {
    return kind;
  }

  public long start() {
    return start;
  }

  public long end() {
    return Math.max(start, end);
  }

  public long micros() {
    return end() - start;
  }

  /** 0 if it is not known. */
  long thread() {
    return thread;
  }

  /** Of a worker, a test or the method of Spark that was called; or a problem's message. */
  public String name() {
    return name;
  }

  public String suite() {
    return suite;
  }

  public boolean isEndToEnd() {
    return tier.equals("e2e");
  }

  /**
   * The hash of an input's files or of the rows that an action wrote; the cache that was persisted,
   * or that a stage ends in.
   */
  public String id() {
    return id;
  }

  /** The SQL execution of an action or a stage; empty for an RDD's. */
  public String query() {
    return query;
  }

  /** Why {@code result-cache} would execute this action in every run; empty if none is known. */
  public String notReusable() {
    return notReusable;
  }

  public int tasks() {
    return tasks;
  }

  /** The most that a stage handled at any point, or -1 if Spark did not count them. */
  public long rows() {
    return rows;
  }

  /** The user's line that made the call, and then its callers. */
  public List<String> lines() {
    return lines;
  }

  /** Whether it was the test kit that called Spark, for one of the user's lines or for itself. */
  public boolean isByKit() {
    return kit;
  }

  /** Whether the kit made the call for ends of its own, such as storing a fixture. */
  public boolean isKitsOwn() {
    return kit && lines.isEmpty();
  }

  void calledFrom(Event lineOfOtherProcess) {
    lines = lineOfOtherProcess.lines;
    kit |= lineOfOtherProcess.kit;
  }

  /** The names of those in which a context differs from the one before. */
  public List<String> settings() {
    return settings;
  }

  /**
   * What an action computed that would be worth keeping, from the top of its plan: an operator's
   * name, a space and a hash.
   */
  public List<String> results() {
    return results;
  }

  /** Those that a stage read. */
  public List<String> caches() {
    return caches;
  }

  /** The identities of the Datasets that an action's plan is built from, starting with its own. */
  public List<Integer> datasets() {
    return datasets;
  }

  /** JSON can say null where a value is needed. */
  boolean isWhole() {
    return Stream.of(
            name, suite, tier, id, query, notReusable, lines, settings, results, caches, datasets)
        .allMatch(Objects::nonNull);
  }
}
