package dev.rowcall.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.testsupport.MailServer;
import dev.rowcall.testsupport.TestDatabase;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.subethamail.smtp.RejectException;

/** The sample's send flow and the console, by keyboard and under a context path. */
@Tag("slow")
class BrowserTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @Test
    void anOperatorSendsANewsletterAndLooksAfterJobs(@TempDir Path files) throws IOException {
        try (Browser browser = new Browser();
                TestDatabase database = new TestDatabase();
                MailServer relay = new MailServer();
                SampleNode node = new SampleNode(
                        "spring.datasource.url=" + database.url(),
                        "spring.mail.host=127.0.0.1",
                        "spring.mail.port=" + relay.port(),
                        "server.servlet.context-path=/shop",
                        "rowcall.queues.invoices.rate-limit=50/s")) {
            String root = node.url();
            browser.driver.get(root + "/rowcall");
            browser.logIn(node);
            browser.awaitText("Overview", "at most 50/s");

            Path list = Files.writeString(
                    files.resolve("list.csv"),
                    "Name;Email\n" + MARKUP + ";ann@example.com\nBo;bo@example.com\nCy;nowhere");
            sendANewsletter(browser, root, relay, list);
            lookAfterJobs(browser, root, database);
            order(browser, root);
            unsubscribe(browser, relay, database);
        }
    }

    private static void sendANewsletter(Browser browser, String root, MailServer relay, Path list) throws IOException {
        browser.driver.get(root + "/");
        assertThat(browser.driver.findElements(By.name("demoRecipients")))
                .as("with a real relay")
                .isEmpty();
        browser.choose(list);
        browser.press("#preview");
        browser.awaitText("2 added", "Line 4: 'nowhere' is not an email address");
        browser.driver.switchTo().frame(0);
        browser.awaitText("Hello " + MARKUP);
        browser.driver.switchTo().defaultContent();
        browser.shoot("preview");
        assertThat(relay.count()).isZero();

        relay.onSender(address -> {
            throw new RejectException(550, "Daily quota reached");
        });
        browser.press("#start");
        browser.awaitText("Sending is stalled", "550 Daily quota reached");
        browser.press("#pause");
        browser.awaitText("PAUSED");
        relay.onSender(address -> {});
        relay.onRecipient(address -> {
            if (address.startsWith("bo@")) {
                throw new RejectException(550, "No such user " + MARKUP);
            }
        });
        browser.press("#resume");
        browser.awaitText("SENT to 1 of 2", "bo@example.com", "550 No such user " + MARKUP);
        browser.shoot("newsletter");
        relay.onRecipient(address -> {});
        browser.press("#retry");
        browser.awaitText("No recipient has failed", "2 sent by node-");
    }

    private static void lookAfterJobs(Browser browser, String root, TestDatabase database) throws IOException {
        browser.driver.get(root + "/");
        browser.press("#enqueue");
        browser.awaitText("DONE", "The printer is out of paper");
        browser.shoot("job");

        database.jdbc()
                .queryForList(
                        "select rowcall_enqueue('invoices', to_jsonb(?::text)) from generate_series(1, 3)", MARKUP);
        browser.press("nav a");
        browser.press("td[data-label=Failed] a");
        browser.awaitText(MARKUP, "The payload cannot be read");
        browser.shoot("jobs");
        browser.press("nav a");
        browser.press("#queue-invoices");
        browser.awaitText("The queue invoices is paused");
        browser.shoot("overview");
        browser.screen(380, "dark");
        browser.shoot("overview-phone");

        browser.press("td[data-label=Failed] a");
        browser.awaitText("Retry all that match");
        browser.shoot("jobs-phone");
        browser.driver.findElement(By.name("status")).sendKeys("DONE");
        browser.press("#find");
        browser.awaitText("The printer is out of paper");
        browser.driver.navigate().back();
        browser.awaitText("Retry all that match");
        assertThat(browser.valueOf("status")).isEqualTo("FAILED");
        browser.press("#retry-all");
        browser.awaitText("Retry 3 jobs?", "invoices", "FAILED");
        browser.shoot("confirm-phone");
        browser.press("#confirm");
        browser.awaitText("Finished: 3 of 3 handled, 3 changed");
        browser.press("nav a[href$=schedules]");
        browser.awaitText("0 0 8 * * MON-FRI");
        browser.press("[id='run-@reminders']");
        browser.awaitText("rowcall:schedule:@reminders", "DONE");
        browser.press("nav a");
        browser.press("#queue-invoices");
        browser.awaitText("The queue invoices runs again");
    }

    private static void order(Browser browser, String root) throws IOException {
        browser.driver.get(root + "/orders");
        browser.type("item", MARKUP);
        browser.press("#place");
        browser.press("#pay");
        browser.awaitText("Shipped: Parcel", MARKUP);
        browser.shoot("order");

        browser.driver.get(root + "/orders");
        browser.press("#place");
        browser.press("#cancel");
        browser.awaitText("The customer has cancelled the order", "was not shipped");

        browser.driver.get(root + "/orders");
        browser.type("seconds", "1");
        browser.press("#place");
        browser.awaitText("not paid in time", "TIMED_OUT");
    }

    private static void unsubscribe(Browser browser, MailServer relay, TestDatabase database) {
        browser.driver.manage().deleteAllCookies();
        Matcher link = Pattern.compile("List-Unsubscribe: <(.*)>")
                .matcher(new String(relay.received().get(0).source(), StandardCharsets.UTF_8));
        assertThat(link.find()).isTrue();

        browser.driver.get(link.group(1));
        browser.press("button");

        browser.awaitText("You are unsubscribed");
        assertThat(database.texts("select email from rowcall_suppression")).containsExactly("ann@example.com");
    }
}
