package dev.touchpaper.core.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SealTest {
  private static final byte[] CONTENT = {1, 2, 3};

  private static Seal sealFor(String inputs) {
    return new Seal(new Key().add(inputs));
  }

  @Test
  void onlyTheSameInputsOpenAnEntry() throws IOException {
    Seal seal = sealFor("a query");
    byte[] stored = seal.encrypt(CONTENT);

    assertThat(sealFor("a query").decrypt(stored)).isEqualTo(CONTENT);
    assertThatIOException().isThrownBy(() -> sealFor("another").decrypt(stored));
    assertThatIOException().isThrownBy(() -> sealFor(seal.fileName()).decrypt(stored));
  }

  @Test
  void everyDamagedByteIsNoticed() throws IOException {
    Seal seal = sealFor("a query");
    byte[] stored = seal.encrypt(CONTENT);

    for (int i = 0; i < stored.length; i++) {
      byte[] flipped = stored.clone();
      flipped[i] ^= 1;
      byte[] cut = Arrays.copyOf(stored, i);
      assertThatIOException().isThrownBy(() -> seal.decrypt(flipped));
      assertThatIOException().isThrownBy(() -> seal.decrypt(cut));
    }
  }
}
