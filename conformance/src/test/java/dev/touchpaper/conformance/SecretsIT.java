package dev.touchpaper.conformance;

import static dev.touchpaper.conformance.Checkout.touchpaper;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsIT {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "shake --clustr=sc://127.0.0.1/;token=hunter2 -- true",
        "verify -Ddb.login=hunter2 -- true",
        "verify -- DB_PASSWORD=hunter2 true",
        "run --profile spark://ada:hunter2@127.0.0.1 -- true",
        "run --cache-size 9,Cluster=sc://127.0.0.1/;token=hunter2 -- true"
      })
  void noErrorAboutAnArgumentShowsASecret(String arguments, @TempDir Path folder) throws Exception {
    assertThat(Samples.output(2, touchpaper(folder, arguments.split(" ", -1))))
        .contains("***")
        .doesNotContain("hunter2");
  }
}
