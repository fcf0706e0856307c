package dev.touchpaper.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "spark://ada:hunter2@host:7077 | spark://***@host:7077",
        "s3a://id:hun/ter2@bucket/path | s3a://***@bucket/path",
        "https://ada:hun;ter2@host/ | https://***",
        "sc://host/;user_id=ada;x-api=hunter2 | sc://host/;user_id=***;x-api=***",
        "https://host/file?sv=1&sig=hunter2 | https://host/file?sv=***&sig=***",
        "-Dlogin=open sesame | -Dlogin=***",
        "--maven=-Dlogin=open sesame | --maven=-Dlogin=***",
        "-Plogin=hunter2 | -Plogin=***",
        "mvn -Da='open sesame' -D b=1 test | mvn -Da=*** -D b=*** test",
        "DB_PASSWORD=open sesame | DB_PASSWORD=***",
        "spark.hadoop.fs.s3a.access.key=hunter2 | spark.hadoop.fs.s3a.access.key=***",
        "Authorization: Bearer hunter2 | Authorization: Bearer ***"
      })
  void aSecretIsKnownByItsForm(String word, String shown) {
    assertThat(Secrets.hideIn(word)).isEqualTo(shown);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"sc://host:15002/", "-Dtest=OrdersTest", "-Pspark4", "local[2]", "PWD=/a-Db=c"})
  void whatIsNoSecretStays(String word) {
    assertThat(Secrets.hideIn(word)).isEqualTo(word);
  }

  @Test
  void theSecretsOfACommandAreHiddenWhereTheyOccurAlone() {
    Secrets secrets =
        Secrets.in(
            List.of(
                "-D",
                "login=open sesame",
                "--db-password",
                "hunter2",
                "spark://ada:s3cr3t@host",
                "-Dforks=2",
                "-Dfast=true"));

    assertThat(secrets.hide("open sesame, hunter2 and s3cr3t were refused 2 times: true"))
        .isEqualTo("***, *** and *** were refused 2 times: true");
  }
}
