package dev.touchpaper.benchmarks.suites.small;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.touchpaper.benchmarks.suites.SparkSuite;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import scala.Tuple2;

class WordCountSuite extends SparkSuite {
  private static final List<String> LINES = Sale.ALL.stream().map(Sale::note).toList();

  private JavaSparkContext context() {
    return JavaSparkContext.fromSparkContext(spark.sparkContext());
  }

  private JavaRDD<String> words(Tokenizer tokenizer) {
    return context().parallelize(LINES).flatMap(line -> tokenizer.split(line).iterator());
  }

  private static JavaPairRDD<String, Long> counts(JavaRDD<String> words) {
    return words.mapToPair(word -> new Tuple2<>(word, 1L)).reduceByKey(Long::sum);
  }

  private static Map<String, Long> expectedCounts(Tokenizer tokenizer) {
    return LINES.stream()
        .flatMap(line -> tokenizer.split(line).stream())
        .collect(groupingBy(word -> word, counting()));
  }

  @Tag("sample")
  @ParameterizedTest
  @EnumSource
  void reducesByKey(Tokenizer tokenizer) {
    assertEquals(expectedCounts(tokenizer), counts(words(tokenizer)).collectAsMap());
  }

  @ParameterizedTest
  @EnumSource
  void groupsByKey(Tokenizer tokenizer) {
    assertEquals(
        expectedCounts(tokenizer),
        words(tokenizer)
            .groupBy(word -> word)
            .mapValues(group -> StreamSupport.stream(group.spliterator(), false).count())
            .collectAsMap());
  }

  @ParameterizedTest
  @EnumSource
  void sortsByCount(Tokenizer tokenizer) {
    assertEquals(
        expectedCounts(tokenizer).values().stream()
            .sorted(Comparator.reverseOrder())
            .limit(3)
            .toList(),
        counts(words(tokenizer)).mapToPair(Tuple2::swap).sortByKey(false).keys().take(3));
  }

  @ParameterizedTest
  @EnumSource
  void dropsBroadcastStopWords(Tokenizer tokenizer) {
    Map<String, Long> expected = new HashMap<>(expectedCounts(tokenizer));
    Broadcast<Set<String>> stopWords =
        context().broadcast(new HashSet<>(tokenizer.split(LINES.get(0))));
    expected.keySet().removeAll(stopWords.value());
    assertEquals(
        expected,
        counts(words(tokenizer).filter(word -> !stopWords.value().contains(word))).collectAsMap());
  }

  @ParameterizedTest
  @EnumSource
  void joinsCountsWithLengths(Tokenizer tokenizer) {
    JavaPairRDD<String, Integer> lengths =
        words(tokenizer).distinct().mapToPair(word -> new Tuple2<>(word, word.length()));
    long characters =
        counts(words(tokenizer))
            .join(lengths)
            .values()
            .map(pair -> pair._1() * pair._2())
            .reduce(Long::sum);
    assertEquals(
        LINES.stream()
            .flatMap(line -> tokenizer.split(line).stream())
            .mapToLong(String::length)
            .sum(),
        characters);
  }
}
