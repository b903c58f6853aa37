package dev.rowcall.flow;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobOptions;
import dev.rowcall.JobStatus;
import dev.rowcall.harness.App;
import dev.rowcall.harness.DatabaseTest;
import dev.rowcall.harness.LeanApplication;
import dev.rowcall.harness.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import javax.sql.DataSource;
import org.aopalliance.intercept.MethodInterceptor;
import org.junit.jupiter.api.Test;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.Lifecycle;
import org.springframework.jdbc.datasource.DelegatingDataSource;

class IdleNodeTest extends DatabaseTest {

    @Test
    void aNodeWithNoKeysGroupsOrSchedulesOnlyAsksWhetherThereAreAny() {
        Queue<String> statements = new ConcurrentLinkedQueue<>();
        App app = start(LeanApplication.class, new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                return bean instanceof DataSource pool ? recording(pool, statements) : bean;
            }
        });
        Rows.JOBS.listen(app, (number, job) -> {});
        Predicate<String> isTheQuestion = statement -> statement.contains("'OPEN_GROUPS'");

        eventually(() -> assertThat(statements).filteredOn(isTheQuestion).hasSize(2));
        statements.clear();
        eventually(() -> assertThat(statements).anyMatch(isTheQuestion));

        assertThat(statements)
                .filteredOn(isTheQuestion.negate())
                .noneMatch(
                        statement -> statement.matches("(?s).*rowcall_(order_key|group|schedule|successor|sweep).*"));
    }

    @Test
    void aNoteThatADeadNodeLeftIsWorkedOffWithNoSweep() {
        App producer = start(LeanApplication.class, "rowcall.worker.enabled=false");
        List<Long> ids = producer.jobs()
                .enqueueAll("work", numbers(2), JobOptions.defaults().withOrderKey("key"));
        database.jdbc().execute("delete from rowcall_sweep");
        App worker = start(LeanApplication.class);
        producer.context().getBean("rowcallLifecycle", Lifecycle.class).stop();

        producer.transactions()
                .executeWithoutResult(transaction -> producer.jobs().cancel(ids.get(0)));

        worker.awaitJob(ids.get(1), JobStatus.READY);
        eventually(() -> assertThat(database.number("select count(*) from rowcall_successor"))
                .isZero());
    }

    private static DataSource recording(DataSource pool, Queue<String> statements) {
        return new DelegatingDataSource(pool) {
            @Override
            public Connection getConnection() throws SQLException {
                ProxyFactory proxy = new ProxyFactory(super.getConnection());
                proxy.addAdvice((MethodInterceptor) call -> {
                    if (call.getMethod().getName().equals("prepareStatement")) {
                        statements.add((String) call.getArguments()[0]);
                    }
                    return call.proceed();
                });
                return (Connection) proxy.getProxy();
            }
        };
    }
}
