package dev.touchpaper.engine.shortcuts.resultcache;

import dev.touchpaper.core.reflect.Members;
import dev.touchpaper.engine.reflect.IdentityRdds;
import dev.touchpaper.engine.support.Library;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.regex.Pattern;
import org.apache.spark.Partition;
import org.apache.spark.api.python.PythonRDD;
import org.apache.spark.rdd.MapPartitionsRDD;
import org.apache.spark.rdd.ParallelCollectionRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.encoders.ExpressionEncoder;
import org.apache.spark.sql.types.StructType;
import scala.Function1;
import scala.reflect.ClassTag$;

/**
 * The RDDs that are rows written in a test: a parallelized collection, and over it only the steps
 * by which {@code createDataFrame} converts its elements.
 */
final class RddInputs {
  private static final Pattern CONVERSIONS =
      Pattern.compile(
          "org/apache/spark/(rdd/RDD\\.\\$anonfun\\$(map|mapPartitions)"
              + "|api/python/SerDeUtil\\$\\.\\$anonfun\\$(pythonToJava|toJavaArray)"
              + "|sql/(classic/)?SparkSession\\.\\$anonfun\\$applySchemaToPythonRDD)\\$\\d.*");

  private RddInputs() {}

  static void add(RDD<?> rdd, PlanDigest digest) throws NotReusable {
    if (rdd.getStorageLevel().isValid() || rdd.checkpointData().isDefined()) {
      throw new NotReusable("an RDD that is persisted or checkpointed");
    }
    if (rdd instanceof ParallelCollectionRDD) {
      for (Partition partition : rdd.partitions()) {
        digest.add(Members.get(partition, "values"));
      }
      digest.out.add(rdd.partitions().length);
      return;
    }
    if (rdd instanceof MapPartitionsRDD && !rdd.isBarrier()) {
      addFunction(Members.field(rdd, "f"), digest);
    } else if (!(rdd instanceof PythonRDD && IdentityRdds.contains(rdd))) {
      throw new NotReusable("an RDD that is computed", rdd.getClass());
    }
    digest.add(rdd.firstParent(ClassTag$.MODULE$.AnyRef()));
  }

  private static void addFunction(Object function, PlanDigest digest) throws NotReusable {
    Class<?> type = function.getClass();
    if (type == ExpressionEncoder.Serializer.class) {
      digest.add(Members.field(function, "expressions"));
      return;
    }
    if (!Library.contains(type) || !type.isHidden()) {
      throw new NotReusable(Purity.USER_CODE.description, type);
    }
    SerializedLambda lambda = describe(function);
    String method = lambda.getImplClass() + "." + lambda.getImplMethodName();
    if (!CONVERSIONS.matcher(method).matches()) {
      throw new NotReusable("an RDD that is computed", type);
    }
    digest.add(method);
    for (int i = 0; i < lambda.getCapturedArgCount(); i++) {
      Object captured = lambda.getCapturedArg(i);
      // A schema is a sequence, and so a function too.
      if (captured instanceof Function1 && !(captured instanceof StructType)) {
        addFunction(captured, digest);
      } else {
        digest.add(captured);
      }
    }
  }

  private static SerializedLambda describe(Object lambda) throws NotReusable {
    try {
      Method writeReplace = lambda.getClass().getDeclaredMethod("writeReplace");
      writeReplace.setAccessible(true);
      return (SerializedLambda) writeReplace.invoke(lambda);
    } catch (ReflectiveOperationException e) {
      throw new NotReusable("an RDD that is computed", lambda.getClass());
    }
  }
}
