package dev.rowcall.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.harness.Rows;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the database can end the transaction of a frozen node, and each does that in its own way. */
@Tag("slow")
@ParameterizedClass
@MethodSource("dev.rowcall.harness.Product#standalone")
class FrozenCommitTest extends DatabaseTest {

    private final Product product;

    FrozenCommitTest(Product product) {
        super(product);
        this.product = product;
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "1h"})
    void aNodeThatFreezesJustBeforeATransactionalCommitLosesTheJob(String retention) {
        assumeTrue(product == Product.POSTGRESQL || !retention.equals("0"), "Only there has a delete its own limits");
        App survivor = start(LeanApplication.class, "rowcall.lease=2s");
        Rows.JOBS.insert(database, 0, 1);
        closing(ScriptedNode.start(
                        database,
                        "script.tables=JOBS",
                        "script.act=FREEZE_BEFORE_COMMIT",
                        "rowcall.statement-timeout=2s",
                        "rowcall.retention=" + retention))
                .awaitOutput("about to commit");
        Queue<Integer> ran = new ConcurrentLinkedQueue<>();

        Rows.JOBS.listen(survivor, (number, job) -> ran.add(number));

        Rows.JOBS.awaitDone(database, 1);
        assertThat(ran).containsExactly(0);
    }
}
