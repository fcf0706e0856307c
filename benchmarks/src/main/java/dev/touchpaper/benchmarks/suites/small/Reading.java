package dev.touchpaper.benchmarks.suites.small;

import java.io.Serializable;

/** A JavaBean for the typed tests. Public, because Spark's generated code refers to it. */
public final class Reading implements Serializable {
  private static final long serialVersionUID = 1L;

  private String region = "";
  private long value;

  public String getRegion() {
    return region;
  }

  public void setRegion(String region) {
    this.region = region;
  }

  public long getValue() {
    return value;
  }

  public void setValue(long value) {
    this.value = value;
  }
}
