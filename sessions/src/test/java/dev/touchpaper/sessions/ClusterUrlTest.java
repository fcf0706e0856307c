package dev.touchpaper.sessions;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterUrlTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "sc://ada:hun;ter@localhost:1",
        "sc://ada:hun?ter@localhost:1",
        "sc://ada:hun/t=r@localhost:1",
        "sc://localhost:1/;user_id=ada@hunter;token=hunter"
      })
  void onlyTheAddressIsPrinted(String url) {
    assertThat(new Cluster(url)).hasToString("sc://localhost:1");
  }
}
