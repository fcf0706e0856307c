package dev.touchpaper.verify;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A shell script that writes JUnit XML and a status file, for testing what is made of them. */
final class ScriptedSuite {
  /** {@code check NAME COMMAND…} is a test that passes if the command does. */
  private static final String SCRIPT =
      """
      cd "$(dirname "$0")"
      echo run >> runs; run=$(($(wc -l < runs))); vary=$TOUCHPAPER_VARY; code=0
      case $JAVA_TOOL_OPTIONS in *-javaagent*) engine=true ;; *) engine=false ;; esac
      statuses="RAN ${vary:+VARIED} ${TOUCHPAPER_SELF_CHECK:+SELF_CHECKED}"; $engine || statuses=
      check() {
        name=$1; shift
        if "$@"; then result=''; else result="<${failure:-failure}/>"; fi
        echo "<testcase classname='Suite' name='$name'>$result</testcase>"
      }
      { echo '<testsuite>'; CHECKS
        echo '</testsuite>'; } > "report-$run.xml"
      for each in $statuses; do echo "$each" >> "$TOUCHPAPER_STATUS_FILE"; done
      [ -z "$refusal" ] || echo "STOOD_ASIDE $refusal" >> "$TOUCHPAPER_STATUS_FILE"
      exit $code
      """;

  private ScriptedSuite() {}

  static List<String> command(Path folder, String tests, String... arguments) throws IOException {
    Path script = Files.writeString(folder.resolve("suite.sh"), SCRIPT.replace("CHECKS", tests));
    List<String> command = new ArrayList<>(List.of("sh", script.toString()));
    command.addAll(List.of(arguments));
    return command;
  }

  static int runs(Path folder) throws IOException {
    return Files.readAllLines(folder.resolve("runs")).size();
  }
}
