package dev.touchpaper.runner.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimingsTest {
  @TempDir Path folder;

  private Map<String, Long> read(String text, Charset charset) throws IOException {
    return Timings.read(Files.writeString(folder.resolve("timings"), text, charset));
  }

  @Test
  void formatOneReadsJoinedAndAsWindowsSavesIt() throws IOException {
    Map<String, Long> millis = Map.of("my app/a.CaféTest", 1200L, "b.Test", 0L);
    assertThat(
            read(
                "\uFEFF# touchpaper timings 1\r\n1200 my app/a.CaféTest \r\n\r\n# touchpaper timings 1\r\n0\tb.Test",
                UTF_8))
        .isEqualTo(millis);
    Timings.write(folder.resolve("new/timings"), millis);
    assertThat(Timings.read(folder.resolve("new/timings"))).isEqualTo(millis);
  }

  @Test
  void anythingElseIsAnErrorThatSaysWhy() {
    assertThatThrownBy(() -> read("# touchpaper timings 2\n", UTF_8))
        .hasMessageContaining("a later Touchpaper");
    assertThatThrownBy(() -> read("1 A\nB,2\n", UTF_8)).hasMessageContaining("line 2");
    assertThatThrownBy(() -> read("1 A\n", StandardCharsets.UTF_16))
        .hasMessageContaining("not in UTF-8");
  }
}
