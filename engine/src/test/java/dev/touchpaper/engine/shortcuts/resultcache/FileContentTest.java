package dev.touchpaper.engine.shortcuts.resultcache;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileContentTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 512, 1300})
  void hadoopsChecksumsMatchItsOwnFileAlone(int size, @TempDir Path folder) throws IOException {
    byte[] content = new byte[size];
    new Random(size).nextBytes(content);
    FileSystem local = FileSystem.getLocal(new Configuration());
    try (OutputStream out = local.create(new org.apache.hadoop.fs.Path(folder + "/a"))) {
      out.write(content);
    }
    byte[] checksums = Files.readAllBytes(folder.resolve(".a.crc"));

    assertThat(FileContent.matches(content, checksums)).isTrue();
    assertThat(FileContent.matches(content, new byte[0])).isFalse();
    content[size - 1] ^= 1;
    assertThat(FileContent.matches(content, checksums)).isFalse();
  }

  @Test
  void onlyTheOrderOfAParquetColumnsEncodingsIsLeftOut() throws IOException {
    byte[] usual = seen("data", Encoding.PLAIN, Encoding.RLE);

    assertThat(seen("data", Encoding.RLE, Encoding.PLAIN)).isEqualTo(usual);
    assertThat(seen("date", Encoding.PLAIN, Encoding.RLE)).isNotEqualTo(usual);
    assertThat(seen("data", Encoding.PLAIN, Encoding.BIT_PACKED)).isNotEqualTo(usual);
    assertThat(FileContent.withSortedEncodings(new byte[] {1})).containsExactly(1);
  }

  private static byte[] seen(String pages, Encoding... encodings) throws IOException {
    ColumnChunk column = new ColumnChunk(0);
    column.setMeta_data(
        new ColumnMetaData(
            Type.INT32, List.of(encodings), List.of("n"), CompressionCodec.SNAPPY, 1, 4, 4, 4));
    ByteArrayOutputStream footer = new ByteArrayOutputStream();
    Util.writeFileMetaData(
        new FileMetaData(1, List.of(), 1, List.of(new RowGroup(List.of(column), 4, 1))), footer);
    ByteBuffer file = ByteBuffer.allocate(16 + footer.size()).order(ByteOrder.LITTLE_ENDIAN);
    file.put(("PAR1" + pages).getBytes(US_ASCII)).put(footer.toByteArray());
    file.putInt(footer.size()).put("PAR1".getBytes(US_ASCII));
    return FileContent.withSortedEncodings(file.array());
  }
}
