package com.example.words;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class WordsTest {
  private final SparkSession spark = SparkSession.builder().master("local[2]").getOrCreate();

  @Test
  void countsWordsWhateverTheirCase() {
    Dataset<String> lines = spark.createDataset(List.of("To be", "to see"), Encoders.STRING());

    assertEquals(2, Words.count(lines).where("word = 'to'").first().getLong(1));
  }
}
