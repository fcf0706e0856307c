package dev.touchpaper.sessions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.core.settings.Profile;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SessionPolicyTest {
  private static final String PARTITIONS = "spark.sql.shuffle.partitions";

  @Test
  void aTierHasItsProfileUnlessTheUserPicksAnother() {
    assertThat(SessionPolicy.defaults(false, Optional.empty()))
        .containsEntry(SessionPolicy.MASTER, "local[2]")
        .containsEntry(PARTITIONS, "1");
    assertThat(SessionPolicy.defaults(true, Optional.empty()))
        .containsEntry(SessionPolicy.MASTER, "local[*]");
    assertThat(SessionPolicy.defaults(false, Optional.of(Profile.EXACT)))
        .containsEntry("spark.sql.session.timeZone", "UTC")
        .doesNotContainKey(PARTITIONS);
  }

  @Test
  void onlyASettingThatSparkCanChangeLaterSparesARestart() {
    assertThat(SessionPolicy.isReadAtStart(PARTITIONS)).isFalse();
    assertThat(SessionPolicy.isReadAtStart("spark.sql.extensions")).isTrue();
    assertThat(SessionPolicy.isReadAtStart("a.plugins.own")).isTrue();
  }

  @Test
  void noTwoSessionsShareAMetastore() {
    assertThat(SessionPolicy.privateMetastore(Map.of()))
        .isNotEqualTo(SessionPolicy.privateMetastore(Map.of()));
  }
}
