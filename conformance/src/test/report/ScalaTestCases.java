package cases;

import org.scalactic.source.Position;
import org.scalatest.Tag;
import org.scalatest.funsuite.AnyFunSuite;
import scala.collection.immutable.List;
import scala.collection.immutable.List$;

/** A test is recorded however it ends. */
public class ScalaTestCases extends AnyFunSuite {
  public ScalaTestCases() {
    List<Tag> none = List$.MODULE$.empty();
    Position here = new Position("ScalaTestCases.java", "", 1);
    test("passes", none, this::succeed, here);
    test("fails", none, () -> fail("on purpose", here), here);
  }
}
