package dev.touchpaper.conformance.probes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializerInstance;
import org.junit.jupiter.api.Test;
import scala.Function1;
import scala.reflect.ClassTag;
import scala.reflect.ClassTag$;
import scala.runtime.AbstractFunction1;

/** What reflection and serializers can see of a Scala lambda. */
public class LambdaProbe extends Probe {
  static class Exclaim extends AbstractFunction1<String, String> implements Serializable {
    private static final long serialVersionUID = 1;

    @Override
    public String apply(String text) {
      return text + "!";
    }
  }

  @Test
  void aScalaLambdaLooksAndTravelsTheSame() {
    Function1<String, String> twice = new Exclaim().andThen(new Exclaim());
    Class<?> type = twice.getClass();
    observe(List.of(type, type.isHidden(), type.getModifiers(), type.getNestHost()));
    observe(List.of(type.getInterfaces()));
    observe(List.of(type.getDeclaredFields()));
    byte[] serialized = SerializationUtils.serialize((Serializable) twice);
    observe(Arrays.hashCode(serialized));
    Function1<String, String> copy = SerializationUtils.deserialize(serialized);
    assertThat(copy.apply("a")).isEqualTo("a!!");

    SerializerInstance kryo = new KryoSerializer(new SparkConf()).newInstance();
    ClassTag<Function1<String, String>> tag = ClassTag$.MODULE$.apply(Function1.class);
    ByteBuffer packed = kryo.serialize(twice, tag);
    observe(packed.hashCode());
    assertThat(kryo.deserialize(packed, tag).apply("b")).isEqualTo("b!!");
  }
}
