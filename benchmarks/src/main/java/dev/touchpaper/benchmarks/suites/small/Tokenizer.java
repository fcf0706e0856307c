package dev.touchpaper.benchmarks.suites.small;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A way to cut a line into the words that the RDD tests count. */
enum Tokenizer {
  WORDS,
  LOWER_CASE_WORDS,
  INITIALS,
  LETTERS,
  WORD_PAIRS;

  List<String> split(String line) {
    List<String> words = List.of(line.split(" "));
    return switch (this) {
      case WORDS -> words;
      case LOWER_CASE_WORDS -> words.stream().map(word -> word.toLowerCase(Locale.ROOT)).toList();
      case INITIALS -> words.stream().map(word -> word.substring(0, 1)).toList();
      case LETTERS ->
          line.chars().filter(Character::isLetter).mapToObj(Character::toString).toList();
      case WORD_PAIRS ->
          IntStream.range(1, words.size())
              .mapToObj(i -> words.get(i - 1) + " " + words.get(i))
              .toList();
    };
  }
}
