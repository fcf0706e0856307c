package dev.touchpaper.report.doctor;

/** One thing that costs speed, and what to do about it. */
public record Diagnosis(String problem, String fix) {
  @Override
  public String toString() {
    return problem + "\n  Fix: " + fix;
  }
}
