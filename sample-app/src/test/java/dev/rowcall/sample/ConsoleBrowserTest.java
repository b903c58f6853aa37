package dev.rowcall.sample;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.testsupport.MailServer;
import dev.rowcall.testsupport.TestDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Point;

/** How the console behaves under a pointer, while the database hangs, on small screens and after the login has expired. */
@Tag("long")
class ConsoleBrowserTest {

    private static final String LONG_NAME = "a".repeat(64);

    @Test
    void anOperatorIsNeverMisled() throws IOException, SQLException {
        try (Browser browser = new Browser();
                TestDatabase database = new TestDatabase();
                MailServer relay = new MailServer();
                SampleNode node = new SampleNode(
                        "spring.datasource.url=" + database.url(),
                        "spring.mail.host=127.0.0.1",
                        "spring.mail.port=" + relay.port())) {
            String console = node.url() + "/rowcall";
            browser.driver.get(console);
            browser.logIn(node);
            browser.awaitText("invoices");

            controlsStayPut(browser, database);
            oldFiguresAreMarked(browser, database);
            long order = signalAWorkflow(browser, console, database);
            everyPageFits(browser, console, database, order);

            browser.driver.get(console);
            browser.driver.manage().deleteAllCookies();
            browser.press("#queue-invoices");
            browser.awaitText("Nothing was changed", "Your login has probably expired");
            browser.shoot("expired");
            browser.press("a");
            browser.awaitText("Please sign in");
        }
    }

    private static void controlsStayPut(Browser browser, TestDatabase database) {
        Point pause = browser.pointAt("#queue-invoices");
        browser.click(pause, 1);
        browser.awaitText("The queue invoices is paused");
        browser.click(pause, 2);
        assertThat(browser.pointAt("#queue-invoices")).isEqualTo(pause);

        database.jdbc().queryForList("select rowcall_enqueue(?, '0')", LONG_NAME);
        browser.awaitText("Updates are paused");
        browser.awaitNoText("The queue invoices is paused");
        assertThat(browser.pointAt("#queue-invoices")).isEqualTo(pause);
        assertThat(database.texts("select queue from rowcall_gate where paused"))
                .containsExactly("invoices");

        browser.click(pause, 1);
        browser.awaitText("The queue invoices runs again", LONG_NAME);
        browser.pointAt("h1");
    }

    private static void oldFiguresAreMarked(Browser browser, TestDatabase database) throws SQLException {
        try (Connection holder = database.begin()) {
            holder.createStatement().execute("lock table rowcall_job");
            browser.awaitText("s ago");
            holder.createStatement().execute("lock table rowcall_gate nowait");
            browser.awaitText("could not be refreshed");
        }
        browser.awaitNoText("could not be refreshed");
        browser.driver.executeScript("getSelection().selectAllChildren(document.querySelector('h2'))");
        browser.awaitText("Updates are paused");
    }

    private static long signalAWorkflow(Browser browser, String console, TestDatabase database) throws IOException {
        long order = database.number(
                "select rowcall_enqueue('fulfilment', '{\"item\": \"a teapot\", \"timeToPay\": \"P2D\"}')");
        browser.driver.get(console + "/jobs/" + order);
        browser.awaitText("It waits for the first of the signals paid");
        browser.driver.navigate().refresh();
        browser.shoot("workflow-waiting");
        browser.type("payload", "{\"card\": \"visa\"}");
        browser.press("#signal");
        browser.awaitText("Result", "with a teapot");
        return order;
    }

    private static void everyPageFits(Browser browser, String console, TestDatabase database, long order)
            throws IOException {
        database.jdbc()
                .queryForList(
                        "select rowcall_enqueue('invoices', to_jsonb(repeat('<b>', 50))) from generate_series(1, 4)");
        database.jdbc().update("""
                insert into rowcall_job (queue, payload, partition_key)
                select ?, '0',  (array['acme', 'acme', 'globex', repeat('<i>', 60)])[n % 4 + 1] from generate_series(1, 400) n""", LONG_NAME);
        Map<String, String> pages = new TreeMap<>(Map.of(
                "",
                LONG_NAME,
                "/jobs",
                LONG_NAME,
                "/jobs/" + order,
                "Child ship",
                "/failures",
                "cannot be read",
                "/schedules",
                "@reminders",
                "/actions",
                "no bulk action",
                "/queues/" + LONG_NAME,
                "Largest partitions",
                "/queues/" + LONG_NAME + "/partition?name=acme",
                "Change its limits"));
        for (Map.Entry<String, String> page : pages.entrySet()) {
            eventually(() -> {
                browser.driver.get(console + page.getKey());
                assertThat(browser.driver.getPageSource()).contains(page.getValue());
            });
            for (int width : List.of(1200, 1030, 820, 360)) {
                browser.screen(width, width == 360 ? "dark" : "light");
                browser.shoot(
                        "console" + page.getKey().replace(LONG_NAME, "one").replaceAll("\\W+", "-") + "-" + width);
            }
        }
    }
}
