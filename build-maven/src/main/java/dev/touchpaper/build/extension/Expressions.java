package dev.touchpaper.build.extension;

import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;

/** Expands {@code ${...}} in the parts of a POM that Maven keeps only as they were written. */
final class Expressions {
  private static final Pattern EXPRESSION = Pattern.compile("\\$\\{([^}]+)}");

  private Expressions() {}

  static String expand(String text, MavenProject module, MavenSession session) {
    String folder = module.getBasedir().getPath();
    Map<String, String> own =
        Map.of(
            "basedir", folder, "project.basedir", folder, "project.version", module.getVersion());
    return EXPRESSION
        .matcher(text)
        .replaceAll(expression ->
            Matcher.quoteReplacement(
                Stream.<Map<?, ?>>of(
                        own,
                        session.getUserProperties(),
                        module.getProperties(),
                        session.getSystemProperties())
                    .map(values -> values.get(expression.group(1)))
                    .filter(Objects::nonNull)
                    .map(Object::toString)
                    .findFirst()
                    .orElse(expression.group())));
  }
}
