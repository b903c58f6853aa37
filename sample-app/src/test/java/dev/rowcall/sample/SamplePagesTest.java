package dev.rowcall.sample;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** The sample's pages agree with what has happened, and do a thing once. */
class SamplePagesTest extends PagesTest {
    @Test
    void anOrdersPageAgreesWithItsSteps() {
        open(
                "/orders/" + placeOrder("PT0.001S"),
                "not paid in time. It was not paid, and was not shipped",
                "TIMED_OUT");

        long cancelled = placeOrder("P1D");
        cancel(cancelled);
        open("/orders/" + cancelled, "cancelled in the console", "paid SIGNAL ABANDONED");

        open("/rowcall/queues/invoices");
        browser.press("#toggle");
        browser.awaitText("is paused");
        long shipped = placeOrder("P1D");
        open("/orders/" + shipped);
        browser.press("#pay");
        browser.awaitText("ship CHILD DONE");
        cancel(shipped);
        open("/orders/" + shipped, "It was paid, and had been shipped already");
        open("/rowcall/queues/invoices");
        browser.press("#toggle");
        browser.awaitText("runs again");
    }

    @Test
    void aPaymentAfterTheDeadlineIsRefused() {
        long order = placeOrder("P1D");
        open("/orders/" + order, "Pay");
        browser.driver.executeScript(
                "document.querySelector('main').append(document.querySelector('#live form').cloneNode(true)); document.getElementById('live').remove()");
        database.jdbc().update("update rowcall_step set due_at = now() where job_id = ? and name = 'paid'", order);

        browser.press("#pay");

        browser.awaitText("no longer waits for its payment, so nothing was charged");
        assertThat(database.number("select count(*) from rowcall_signal where job_id = ?", order))
                .isZero();
    }

    @Test
    @Tag("long")
    void aViewerCannotPay() {
        long order = placeOrder("P1D");
        try (SampleNode other = new SampleNode(
                        "spring.datasource.url=" + database.url(),
                        "sample.inbox.port=0",
                        "spring.security.user.roles=ROWCALL_VIEWER");
                Browser viewer = new Browser()) {
            viewer.driver.get(other.url() + "/orders/" + order);
            viewer.logIn(other);

            viewer.awaitText("paid SIGNAL WAITING");
            assertThat(viewer.driver.findElements(By.tagName("button"))).isEmpty();
        }
    }

    @Test
    void aFormThatIsSentTwiceMakesOneThing() {
        open("/orders");
        browser.type("item", "twice");
        sendTwice("#place");
        browser.awaitText("reserve");
        assertThat(database.number(
                        "select count(*) from rowcall_job where queue = 'fulfilment' and payload like '%twice%'"))
                .isOne();

        open("/");
        browser.type("subject", "Twice");
        sendTwice("#preview");
        browser.awaitText("Check and send");
        assertThat(database.number("select count(*) from newsletter where newsletter_subject = 'Twice'"))
                .isOne();
    }

    @Test
    void aDraftThatIsBeingSentIsNotDiscarded() {
        open("/");
        browser.type("demoRecipients", "1" + Keys.ENTER);
        browser.awaitText("Check and send");
        String id = browser.driver.getCurrentUrl().replaceFirst(".*/(\\d+).*", "$1");
        database.jdbc().update("update newsletter set newsletter_status = 'PAUSED' where newsletter_id = " + id);

        browser.press("#discard");

        browser.awaitText("It is already being sent");
    }

    @Test
    void aDraftExplainsOtherToolsTagsJoinsANameAndFitsAPhone(@TempDir Path files) throws IOException {
        open("/");
        browser.choose(Files.writeString(
                files.resolve("list.csv"), "Email,First name,Surname at birth\nann@example.com,Ann,Lee"));
        Map.of("{{#if name}}Dear{{/if}}", "There is no 'if'", "Dear *|FNAME|*", "another tool's placeholder")
                .forEach((content, words) -> {
                    browser.type("content", content);
                    browser.press("#preview");
                    browser.awaitText(words, "line 1", "It goes to list.csv");
                    assertThat(browser.valueOf("content")).isEqualTo(content);
                });
        browser.type("content", "Dear {{name}}, leave at {{unsubscribeUrl}}");
        browser.press("#preview");
        browser.awaitText("Dear Ann,");

        browser.driver
                .findElement(By.cssSelector("[name='role#3'] [value=NAME]"))
                .click();
        browser.press("#reread");

        browser.awaitText("Dear Ann Lee,");
        browser.screen(360, "light");
        browser.shoot("draft-phone");
        assertThat(browser.driver.findElement(By.cssSelector("#columns td")).getSize().width)
                .isGreaterThan(250);
        open(
                browser.driver
                        .findElement(By.tagName("pre"))
                        .getText()
                        .replaceFirst("(?s).*(/rowcall-unsubscribe/\\S+).*", "$1"),
                "This is a preview",
                "unsubscribes nobody");
    }

    @Test
    void aLivePageLeadsToTheLoginAndBackOnceThatHasEnded() {
        open("/inbox", "mails have arrived");

        browser.driver.manage().deleteAllCookies();

        browser.logIn(node);
        browser.awaitText("mails have arrived");
    }

    private void cancel(long order) {
        open("/rowcall/jobs/" + order);
        browser.press("#cancel");
        browser.awaitText("Ended");
    }

    /** As a double click does: the second request goes out before the first is answered. */
    private void sendTwice(String button) {
        browser.driver.executeScript(
                "const form = document.querySelector(arguments[0]).form; fetch(form.action, {method: 'POST', body: new FormData(form), keepalive: true}); form.submit()",
                button);
    }
}
