package dev.touchpaper.core.cache;

import dev.touchpaper.core.jvm.JdkInternals;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Names an entry by one hash of what it depends on, and encrypts it under another. The entry then
 * tells nothing to someone who does not have those inputs already.
 *
 * <p>It starts the JDK's cryptography, so it must not be used before the program's {@code main}.
 */
public final class Seal {
  /** Of the JDK's authenticated ciphers, the quicker one without C2. */
  private static final String CIPHER = "ChaCha20-Poly1305";

  private static final int NONCE_BYTES = 12;

  private final String name;
  private final byte[] secret;

  public Seal(Key inputs) {
    String digest = inputs.toString();
    name = new Key().add("name").add(digest).toString();
    secret = new Key().add("secret").add(digest).toBytes();
  }

  public String fileName() {
    return name;
  }

  /**
   * Returns what to store.
   *
   * @throws IOException if this JVM's security providers lack the cipher
   */
  public byte[] encrypt(byte[] content) throws IOException {
    // One key can meet several contents, and must never meet two under one nonce.
    MessageDigest digest = JdkInternals.sha256();
    digest.update(secret);
    byte[] nonce = Arrays.copyOf(digest.digest(content), NONCE_BYTES);
    try {
      Cipher cipher = cipher(Cipher.ENCRYPT_MODE, nonce);
      byte[] stored = Arrays.copyOf(nonce, NONCE_BYTES + cipher.getOutputSize(content.length));
      cipher.doFinal(content, 0, content.length, stored, NONCE_BYTES);
      return stored;
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  /**
   * Returns the content.
   *
   * @throws IOException if it is damaged, or was encrypted for other inputs
   */
  public byte[] decrypt(byte[] stored) throws IOException {
    if (stored.length < NONCE_BYTES) {
      throw new IOException("cut short");
    }
    try {
      return cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(stored, NONCE_BYTES))
          .doFinal(stored, NONCE_BYTES, stored.length - NONCE_BYTES);
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    }
  }

  private Cipher cipher(int mode, byte[] nonce) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance(CIPHER);
    cipher.init(mode, new SecretKeySpec(secret, "ChaCha20"), new IvParameterSpec(nonce));
    return cipher;
  }
}
