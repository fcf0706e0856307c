package dev.touchpaper.daemon.worker;

import dev.touchpaper.daemon.protocol.Message;
import java.io.StringWriter;
import java.util.HashMap;
import java.util.Map;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The Java compiler, with each class path's jars kept open from one compilation to the next. */
final class Compilers {
  private final Map<String, StandardJavaFileManager> fileManagers = new HashMap<>();

  Message.Compiled compile(Message.Compile request) {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    if (javac == null) {
      return new Message.Compiled(false, "This Java has no compiler: use a JDK.\n");
    }
    StandardJavaFileManager files =
        fileManagers.computeIfAbsent(
            request.unit(), unit -> javac.getStandardFileManager(null, null, null));
    StringWriter diagnostics = new StringWriter();
    boolean succeeded =
        javac
            .getTask(
                diagnostics,
                files,
                null,
                request.options(),
                null,
                files.getJavaFileObjectsFromStrings(request.sources()))
            .call();
    return new Message.Compiled(succeeded, diagnostics.toString());
  }
}
