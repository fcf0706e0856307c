package dev.touchpaper.daemon.protocol;

import java.util.List;
import org.apache.maven.surefire.api.testset.TestListResolver;
import org.jspecify.annotations.Nullable;

/**
 * Surefire's patterns of test names, which the command applies to classes and a worker to methods.
 */
public final class NamePatterns {
  private final TestListResolver patterns;

  /** As {@code -Dtest} takes them. */
  public NamePatterns(String names) {
    patterns = new TestListResolver(names);
  }

  /** As a POM has them. */
  public NamePatterns(List<String> includes, List<String> excludes) {
    patterns = new TestListResolver(includes, excludes);
  }

  /**
   * Whether a test is to run.
   *
   * @param method null to ask about the class alone
   */
  public boolean match(String className, @Nullable String method) {
    return patterns.shouldRun(TestListResolver.toClassFileName(className), method);
  }
}
