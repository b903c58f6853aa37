package shop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.JobQueue;
import dev.rowcall.QueueListenerRegistry;
import dev.rowcall.testing.AutoConfigureRowcall;
import dev.rowcall.testing.TestJobQueue;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.jdbc.test.autoconfigure.DataJdbcTest;

@DataJdbcTest(properties = "spring.profiles.active=slice")
@AutoConfigureRowcall
class TestKitTest {
    @Autowired
    JobQueue jobs;

    @Autowired
    TestJobQueue queue;

    @Autowired
    QueueListenerRegistry listeners;

    @Autowired
    Entries entries;

    @Test
    void aSliceRunsJobsInItsTransaction() {
        listeners.register("entries", String.class, (text, job) -> entries.save(new Entries.Entry(null, text)));
        jobs.enqueue("entries", "first");

        assertThat(queue.runAll()).isOne();

        assertThat(entries.findAll()).extracting(Entries.Entry::text).containsExactly("first");
    }
}
