package dev.touchpaper.engine.shortcuts.bookkeeping;

import dev.touchpaper.engine.hook.Redirect;

/** Each time that a plan's node is named, Spark compiles a regular expression to cut a suffix. */
public final class NodeNameHooks {
  private static final String SUFFIX = "Exec";

  private NodeNameHooks() {}

  @Redirect(
      value = "org.apache.spark.sql.catalyst.trees.TreeNode#nodeName()",
      call = "java.lang.String#replaceAll")
  public static String withoutSuffix(String className, String pattern, String replacement) {
    if (!pattern.equals(SUFFIX + "$")) {
      return className.replaceAll(pattern, replacement);
    }
    return className.endsWith(SUFFIX)
        ? className.substring(0, className.length() - SUFFIX.length()) + replacement
        : className;
  }
}
