package dev.touchpaper.core.settings;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps credentials out of text that is printed or stored. It hides the user and the parameters of
 * a URL, the value of a {@code -D} or {@code -P} property, and the value of anything whose name
 * says that it is secret.
 */
public final class Secrets {
  /** What stands in the place of a secret. */
  public static final String MASK = "***";

  /** These properties choose tests, whose names are in every report. */
  private static final String SELECTOR =
      "(?:test|it\\.test|groups|excludedGroups|suites|wildcardSuites)=";

  private static final String SECRET_NAME =
      "(?i:secret|passw(?:or)?d|passphrase|token|credential|(?:access|account|api|private)[._-]?key)";

  private static final String BEFORE_A_VALUE =
      String.join(
          "|",
          "(?<![\\w-])(?:-D ?|-P|--define[ =])(?!" + SELECTOR + ")[^\\s=]+=",
          SECRET_NAME + "[\\w.-]*=",
          "--[\\w-]*" + SECRET_NAME + " ",
          "Bearer ");

  private static final Pattern VALUE =
      Pattern.compile("(?:" + BEFORE_A_VALUE + ")(\"[^\"]*\"|'[^']*'|\\S+)");

  /** In one word of a command, where no space ends the value. */
  private static final Pattern LAST_VALUE =
      Pattern.compile("(?s)(?:--\\w+=|[\\w.-]*?)(?:" + BEFORE_A_VALUE + ")(.+)");

  private static final Pattern URL = Pattern.compile("://\\S+");

  /** A password that was not escaped may have any of the characters that end an address. */
  private static final Pattern USER = Pattern.compile("://([^\\s;?]*|[^\\s/]*)@");

  private static final Pattern PARAMETER = Pattern.compile("[;?&](?:[^;?&=]*=)?([^;?&]*)");

  /** To hide one of these wherever it occurs would garble a log, and protect nothing. */
  private static final Pattern COMMONPLACE = Pattern.compile("true|false|\\d{0,3}|\\W*|\\w");

  private final Set<String> values = new HashSet<>();

  private Secrets() {}

  /**
   * Learns the secrets in the words of a command, or in {@code NAME=value} variables, so that they
   * are also hidden where they occur alone.
   */
  public static Secrets in(Collection<String> words) {
    Secrets secrets = new Secrets();
    String previous = "";
    for (String word : words) {
      secrets.learn(word);
      if (previous.matches("-D|--[\\w-]+") && !word.startsWith("-")) {
        secrets.learn(previous + " " + word);
      }
      previous = word;
    }
    return secrets;
  }

  /** One word, such as the value of an option, without its secrets. */
  public static String hideIn(String word) {
    return in(List.of(word)).hide(word);
  }

  private void learn(String word) {
    List<String> found = new ArrayList<>();
    assignments(word).forEach(each -> found.add(each.group(1).replaceAll("^['\"]|['\"]$", "")));
    for (MatchResult user : USER.matcher(word).results().toList()) {
      found.add(user.group(1).substring(user.group(1).indexOf(':') + 1));
    }
    Matcher whole = LAST_VALUE.matcher(word);
    if (whole.matches()) {
      found.add(whole.group(1));
    }
    found.stream()
        .flatMap(String::lines) // A log is read a line at a time.
        .filter(COMMONPLACE.asMatchPredicate().negate())
        .forEach(values::add);
  }

  /** The first group of each is the value of a property, a flag or a URL's parameter. */
  private static List<MatchResult> assignments(String text) {
    List<MatchResult> found = new ArrayList<>(VALUE.matcher(text).results().toList());
    for (Matcher url = URL.matcher(text); url.find(); ) {
      found.addAll(PARAMETER.matcher(text).region(url.start(), url.end()).results().toList());
    }
    return found;
  }

  /** The text without the secrets that were learned, nor any other that its form gives away. */
  public String hide(String text) {
    // Marked first and replaced after, since secrets overlap and contain one another.
    BitSet secret = new BitSet();
    assignments(text).forEach(each -> secret.set(each.start(1), each.end(1)));
    USER.matcher(text).results().forEach(user -> secret.set(user.start(1), user.end(1)));
    for (String value : values) {
      for (int at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
        secret.set(at, at + value.length());
      }
    }
    StringBuilder hidden = new StringBuilder();
    int shown = 0;
    for (int at = secret.nextSetBit(0); at >= 0; at = secret.nextSetBit(shown)) {
      hidden.append(text, shown, at).append(MASK);
      shown = secret.nextClearBit(at);
    }
    return hidden.append(text, shown, text.length()).toString();
  }
}
