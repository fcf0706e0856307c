package dev.touchpaper.daemon.usage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.touchpaper.core.cache.CacheFolder;
import dev.touchpaper.core.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PassesTest {
  @TempDir Path scratch;

  private Path checkout(String name, String data) throws IOException {
    Path folder = Files.createDirectory(scratch.resolve(name));
    Files.writeString(folder.resolve("data.csv"), data);
    return folder;
  }

  private Passes passes(String cache, Path checkout) {
    return new Passes(now(cache, checkout));
  }

  private Fingerprints now(String cache, Path checkout) {
    return new Fingerprints(
        checkout, Map.of("INPUT", checkout + "/data.csv"), CacheFolder.in(scratch.resolve(cache)));
  }

  private void pass(String cache, Path checkout, String... tests) throws IOException {
    Map<String, String> uses = new HashMap<>();
    for (String key : List.of("f" + checkout.resolve("data.csv"), "eINPUT", "i" + checkout)) {
      uses.put(key, now(cache, checkout).of(key));
    }
    passes(cache, checkout).add("suite", new Pass("setup", "", Set.of(tests), uses));
  }

  private Optional<String> reason(String cache, Path checkout, String... tests) {
    return passes(cache, checkout).of("suite", "setup", "", Set.of(tests)).reasonToRun();
  }

  private void copy(String cache, String into) throws IOException {
    for (Path file : Folders.filesUnder(scratch.resolve(cache))) {
      Path copy = scratch.resolve(into).resolve(scratch.resolve(cache).relativize(file));
      Files.createDirectories(copy.getParent());
      Files.copy(file, copy);
    }
  }

  @Test
  void aPassServesAnotherCheckoutWithTheSameContent() throws IOException {
    pass("cache", checkout("main", "1"), "a");

    assertThat(reason("cache", checkout("same", "1"), "a")).isEmpty();
    assertThat(reason("cache", checkout("other", "2"), "a")).contains("data.csv changed");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFileAboveTheProjectIsLookedForAboveTheOtherCheckout(boolean inRepository)
      throws IOException {
    Path main = Files.createDirectory(checkout("main", "1").resolve("module"));
    if (inRepository) {
      Files.createDirectory(main.resolveSibling(".git"));
    }
    Map<String, String> uses = new HashMap<>();
    for (Path used : List.of(main.resolveSibling("data.csv"), main.getParent())) {
      uses.put("f" + used, now("cache", main).of("f" + used));
    }
    passes("cache", main).add("suite", new Pass("setup", "", Set.of("a"), uses));

    assertThat(reason("cache", checkout("same", "1").resolve("module"), "a")).isEmpty();
    assertThat(reason("cache", checkout("other", "2").resolve("module"), "a"))
        .contains("../data.csv changed");
  }

  @Test
  void aBranchDoesNotDisplaceTheMainLinesPass() throws IOException {
    Path main = checkout("main", "1");
    pass("cache", main, "a");
    pass("cache", checkout("branch", "2"), "a");

    assertThat(reason("cache", main, "a")).isEmpty();
  }

  @Test
  void theRecordsOfShardsAddUpAndALaterFailureBeatsThem() throws IOException {
    Path main = checkout("main", "1");
    pass("one", main, "a");
    pass("two", main, "b");
    assertThat(reason("one", main, "a", "b")).contains("not all its tests have passed");

    copy("two", "one");
    assertThat(reason("one", main, "a", "b")).isEmpty();

    passes("two", main).setFailed("suite");
    copy("two", "one");
    assertThat(reason("one", main, "a")).contains("it failed last time");
  }

  @Test
  void onlyWhatPythonCouldImportCountsAmongAFoldersModules() throws IOException {
    Path main = checkout("main", "1");
    pass("cache", main, "a");

    Files.createFile(main.resolve("README.md"));
    Files.createFile(main.resolve("test_more.py"));
    assertThat(reason("cache", main, "a")).isEmpty();

    Files.createFile(Files.createDirectory(main.resolve("json")).resolve("__init__.py"));
    assertThat(reason("cache", main, "a")).contains("the modules in the project's folder changed");
  }

  @Test
  void aSetupGoesByItsSettingsAndNotByWhereThingsAre() throws IOException {
    assertThat(setup("main", "UTC"))
        .isEqualTo(setup("other", "UTC"))
        .isNotEqualTo(setup("main", "CET"));
  }

  private String setup(String name, String zone) throws IOException {
    Path checkout = scratch.resolve(name);
    Map<String, String> variables = Map.of("TZ", zone, "TOUCHPAPER_CACHE", name, "BUILD_ID", name);
    Setup setup = new Setup(checkout, Path.of(System.getProperty("java.home")), variables);
    setup.addFlags(
        List.of(
            "-Dbasedir=" + checkout,
            "-javaagent:/" + name + "/touchpaper-engine.jar=profile=unit,cache=" + name));
    return setup.digest();
  }
}
