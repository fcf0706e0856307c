package dev.touchpaper.engine.recording;

import dev.touchpaper.core.files.CodeSources;
import java.lang.StackWalker.StackFrame;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * The user's call that this thread is serving.
 *
 * @param method the method of Spark, or of the test kit, that was called
 * @param lines where from, and where that was called from in turn; empty if not from this JVM
 * @param byKit whether it is the test kit that calls Spark
 */
record Call(String method, List<String> lines, boolean byKit) {
  private static final int MOST_LINES = 4;
  private static final StackWalker STACK =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private enum Role {
    SPARK("org.apache.spark."),
    KIT(
        "dev.touchpaper.assertions.",
        "dev.touchpaper.junit.",
        "dev.touchpaper.kit.",
        "dev.touchpaper.python.",
        "dev.touchpaper.scalatest.",
        "dev.touchpaper.sessions."),
    PLUMBING(
        "java.",
        "jdk.",
        "sun.",
        "scala.",
        "kotlin.",
        "org.sparkproject.",
        "org.assertj.",
        "dev.touchpaper.core.",
        "dev.touchpaper.engine."),
    /** Nothing beyond these is of interest. */
    DRIVER("org.junit.", "org.scalatest.", "org.testng.", "py4j."),
    USER;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> packages;

    Role(String... packages) {
      this.packages = List.of(packages);
    }

    boolean isCalled() {
      return this == SPARK || this == KIT;
    }
  }

  private static final ClassValue<Role> ROLES =
      new ClassValue<>() {
        @Override
        protected Role computeValue(Class<?> type) {
          for (Role role : Role.values()) {
            for (String prefix : role.packages) {
              if (type.getName().startsWith(prefix)) {
                // Projects put classes in Spark's packages, to reach what is private to them.
                boolean inProject =
                    role.isCalled() && CodeSources.of(type).filter(Files::isDirectory).isPresent();
                return inProject ? Role.USER : role;
              }
            }
          }
          return Role.USER;
        }
      };

  static Call current() {
    return STACK.walk(Call::in);
  }

  private static Call in(Stream<StackFrame> stack) {
    StackFrame called = null;
    boolean byKit = false;
    List<String> lines = new ArrayList<>();
    for (Iterator<StackFrame> frames = stack.iterator();
        frames.hasNext() && lines.size() < MOST_LINES; ) {
      StackFrame frame = frames.next();
      Role role = ROLES.get(frame.getDeclaringClass());
      if (role == Role.DRIVER) {
        break;
      } else if (role.isCalled() && lines.isEmpty()) {
        called = frame;
        byKit |= role == Role.KIT;
      } else if (role == Role.USER && frame.getFileName() != null && frame.getLineNumber() > 0) {
        String line = frame.getFileName() + ":" + frame.getLineNumber();
        if (!lines.contains(line)) {
          lines.add(line);
        }
      }
    }
    return new Call(called == null ? "" : called.getMethodName(), lines, byKit);
  }

  Event describe(Event event) {
    return event.with("name", method).with("lines", lines).with("kit", byKit);
  }
}
