package dev.touchpaper.sessions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CheckpointTest {
  @Test
  void aMapLosesWhatWasAddedAndGetsBackTheRest() {
    Map<String, Integer> map = new HashMap<>(Map.of("changed", 1, "removed", 2));
    Checkpoint checkpoint =
        Checkpoint.<String, Integer>ofMap(() -> Map.copyOf(map), map::put, map::remove);
    map.putAll(Map.of("changed", 3, "added", 4));
    map.remove("removed");

    checkpoint.restore();

    assertThat(map).isEqualTo(Map.of("changed", 1, "removed", 2));
  }

  @Test
  void aPartThatFailsDoesNotKeepTheOthersFromTheirTurn() {
    List<String> restored = new ArrayList<>();
    Checkpoint failing =
        () -> {
          throw new IllegalStateException("stuck");
        };
    Checkpoint all = Checkpoint.all(() -> restored.add("a"), failing, () -> restored.add("b"));

    assertThatThrownBy(all::restore).hasMessage("stuck");
    assertThat(restored).containsExactly("a", "b");
  }
}
