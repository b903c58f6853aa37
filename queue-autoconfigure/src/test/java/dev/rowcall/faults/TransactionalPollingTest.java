package dev.rowcall.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobStatus;
import dev.rowcall.ListenerOptions;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.harness.Rows;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.util.Assert;

@ParameterizedClass
@MethodSource("dev.rowcall.harness.Product#forSlowTests")
@Tag("slow")
class TransactionalPollingTest extends DatabaseTest {

    TransactionalPollingTest(Product product) {
        super(product);
    }

    @Test
    void theWritesOfAConsumerThatDiesOrThrowsAreUndoneAndTheJobIsPendingAgain() {
        database.jdbc().execute("create table ledger (number int)");
        App app = start(LeanApplication.class, "rowcall.lease=2s", QUICK_RETRIES);
        long id = app.jobs().enqueue("work", 0);

        assertThat(closing(ScriptedNode.start(database, "script.tables=JOBS", "script.act=HALT_BEFORE_COMMIT"))
                        .awaitExit())
                .isEqualTo(9);
        assertThat(app.awaitJob(id, JobStatus.READY).recoveries()).isOne();
        assertThat(database.texts("select number from ledger")).isEmpty();

        Rows.JOBS.listen(app.listeners(), ListenerOptions.defaults().withTransactional(true), (number, job) -> {
            app.jdbc().update("insert into ledger values (?)", job.attempt());
            Assert.state(job.attempt() > 1, "A planned failure");
        });
        assertThat(app.awaitJob(id, JobStatus.DONE).attempts()).isEqualTo(2);
        assertThat(database.texts("select number from ledger")).containsExactly("2");
    }
}
