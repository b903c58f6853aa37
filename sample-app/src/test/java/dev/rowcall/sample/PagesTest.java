package dev.rowcall.sample;

import dev.rowcall.testsupport.Eventually;
import dev.rowcall.testsupport.TestDatabase;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The base of tests that share one sample and one browser, which is logged in. */
@Tag("slow")
abstract class PagesTest {
    protected Browser browser;
    protected TestDatabase database;
    protected SampleNode node;

    private static final class Shared implements AutoCloseable {
        final Browser browser = new Browser();
        final TestDatabase database = new TestDatabase();
        final SampleNode node = new SampleNode("spring.datasource.url=" + database.url(), "sample.inbox.port=0");

        Shared() {
            browser.driver.get(node.url());
            browser.logIn(node);
            browser.awaitText("Write a newsletter");
        }

        @Override
        public void close() {
            browser.close();
            node.close();
            database.close();
        }
    }

    @RegisterExtension
    final BeforeEachCallback shares = context -> {
        Shared shared = context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(Shared.class, type -> new Shared(), Shared.class);
        browser = shared.browser;
        database = shared.database;
        node = shared.node;
        browser.screen(1200, "light");
    };

    protected void open(String path, String... texts) {
        browser.driver.get(node.url() + path);
        Stream.of(texts).forEach(browser::awaitText);
    }

    /** Returns its id once it waits for the payment, or is past that. */
    protected long placeOrder(String timeToPay) {
        long id = database.number(
                "select rowcall_enqueue('fulfilment', jsonb_build_object('item', 'a teapot', 'timeToPay', ?::text))",
                timeToPay);
        Eventually.eventually(
                () -> Assertions.assertThat(database.texts("select status from rowcall_job where id = ?", id))
                        .containsAnyOf("WAITING", "FAILED"));
        return id;
    }
}
