package dev.touchpaper.runner.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardTest {
  @Test
  void everyItemIsInExactlyOneShardInWhateverOrderItIsFound() {
    Random random = new Random(1);
    for (int trial = 0; trial < 200; trial++) {
      List<String> ids =
          new ArrayList<>(
              IntStream.range(0, random.nextInt(40)).mapToObj(i -> "Test" + i).toList());
      Map<String, Long> millis = new HashMap<>();
      for (String id : trial % 2 == 0 ? ids : List.<String>of()) {
        if (random.nextBoolean()) {
          millis.put(id, (long) random.nextInt(4));
        }
      }
      int count = 1 + random.nextInt(7);
      List<String> dealt = new ArrayList<>();
      for (int index = 1; index <= count; index++) {
        Collections.shuffle(ids, random);
        dealt.addAll(new Shard(index, count, Shard.digest(millis)).of(ids, millis));
      }
      assertThat(dealt).containsExactlyInAnyOrderElementsOf(ids);
    }
  }

  @Test
  void everyItemIsInExactlyOneShardWhateverTimesEachMachineHas() {
    Random random = new Random(2);
    List<String> ids = IntStream.range(0, 30).mapToObj(i -> "Test" + i).toList();
    List<String> dealt = new ArrayList<>();
    for (int index = 1; index <= 4; index++) {
      Map<String, Long> millis = new HashMap<>();
      ids.forEach(id -> millis.put(id, (long) random.nextInt(1000)));
      dealt.addAll(Shard.parse(index + "/4").of(ids, millis));
    }
    assertThat(dealt).containsExactlyInAnyOrderElementsOf(ids);
  }

  @Test
  void timesBalanceTheShards() {
    Map<String, Long> millis = Map.of("long", 30L, "a", 10L, "b", 10L, "c", 10L);
    String advice = Shard.parse("1/2").advice(millis).orElseThrow();
    Shard first = Shard.parse("1/2" + advice.substring(advice.indexOf('@')));
    assertThat(first.of(millis.keySet(), millis)).containsExactly("long");
    assertThat(first.of(List.of("a", "b", "c"), millis)).as("whatever else is found").isEmpty();
    for (Map<String, Long> others : List.<Map<String, Long>>of(Map.of(), Map.of("long", 30L))) {
      assertThatThrownBy(() -> first.of(millis.keySet(), others))
          .hasMessageContaining("this machine has");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"0/2", "3/2", "2", "a/b", "1/99999999999"})
  void aBadShardSaysWhatOneIs(String text) {
    assertThatThrownBy(() -> Shard.parse(text))
        .hasMessageContaining("I/N")
        .hasMessageContaining(text);
  }
}
