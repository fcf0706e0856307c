package cases;

import org.junit.Assert;
import org.junit.Test;

/** A test is recorded however it ends. */
public class JUnit4Cases {
  @Test
  public void passes() {}

  @Test
  public void fails() {
    Assert.fail("on purpose");
  }
}
