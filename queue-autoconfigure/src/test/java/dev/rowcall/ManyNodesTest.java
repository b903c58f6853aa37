package dev.rowcall;

import static dev.rowcall.testsupport.Background.elsewhere;
import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Product;
import dev.rowcall.harness.Rows;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("dev.rowcall.harness.Product#withEachTable")
@Tag("slow")
class ManyNodesTest extends DatabaseTest {

    private final Rows rows;

    ManyNodesTest(Product product, Rows rows) {
        super(product);
        this.rows = rows;
    }

    @Test
    void nodesThatStartTogetherShareTheRowsAndNoneRunsTwice() {
        int count = 3_000;
        AtomicIntegerArray runs = new AtomicIntegerArray(count);
        CountDownLatch everyNodeHasStarted = new CountDownLatch(3);
        List<App> nodes = Stream.of("a", "b", "c")
                .map(name -> elsewhere(
                        () -> start(LeanApplication.class, "rowcall.node=" + name, "rowcall.defaults.batch-size=50")))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
        for (App node : nodes) {
            AtomicBoolean started = new AtomicBoolean();
            rows.listen(node, (number, job) -> {
                if (!started.getAndSet(true)) {
                    everyNodeHasStarted.countDown();
                }
                everyNodeHasStarted.await();
                runs.incrementAndGet(number);
            });
        }

        rows.add(nodes.get(0), count);

        rows.awaitDone(database, count);
        assertThat(IntStream.range(0, count).map(runs::get)).containsOnly(1);
        assertThat(rows.total(database, "max(attempts)")).isOne();
        assertThat(rows.total(database, "count(distinct processed_by)")).isEqualTo(3);
        eventually(() -> assertThat(database.number("select count(*) from rowcall_lease"))
                .isZero());
    }
}
