package dev.rowcall.sample;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** The console says what is so, and its forms lose no input. */
class ConsolePagesTest extends PagesTest {
    @Test
    void aSignalsFormSaysWhatTheJobWaitsForAndKeepsAMistake() throws IOException {
        long order = placeOrder("P1D");
        open("/rowcall/jobs/" + order, "It waits for paid, which takes Payment {\"card\": String}");
        assertThat(browser.driver.findElement(By.name("payload")).getDomProperty("validationMessage"))
                .isNotEmpty();

        browser.type("payload", "{\"card\": \"visa\"}");
        for (String slip : List.of("payd", "paid ")) {
            browser.type("name", slip + Keys.ENTER);
            browser.awaitText("waits for 'paid' or 'cancelled', and not for '" + slip + "'");
            assertThat(browser.valueOf("name") + browser.valueOf("payload")).isEqualTo(slip + "{\"card\": \"visa\"}");
        }
        browser.shoot("signal-refused");
        assertThat(database.number("select count(*) from rowcall_signal where job_id = ?", order))
                .isZero();
        browser.driver.findElement(By.name("later")).click();
        browser.press("#signal");
        browser.awaitText("was sent", "has not been taken");
        browser.type("payload", "{\"card\": \"visa\"}");
        browser.press("#signal");
        browser.awaitText("won by paid");
    }

    @Test
    void aPartitionShowsItsSpacesAndLeadsToItsJobs() throws IOException {
        insert("tenants", "READY", 4, "partition_key", "case when n < 4 then 't1' else 't2' end");
        open("/rowcall/queues/tenants");

        browser.type("name", "t1 " + Keys.ENTER);
        browser.awaitText("Partition 't1 '", "No job is ready or claimed", "ends with a space");
        browser.shoot("partition");
        browser.press("#toggle");
        browser.awaitText("'t1 ' is paused. No job is ready in it");
        browser.press("#without-spaces");
        browser.awaitText("Partition 't1'", "Ready\n3", "Claimed\n0");
        browser.press("#its-jobs");
        browser.awaitText("partition t1");
        browser.press("#cancel-all");
        browser.press("#confirm");
        browser.awaitText("3 changed");
        assertThat(database.texts("select partition_key from rowcall_job where queue = 'tenants' and status = 'READY'"))
                .containsExactly("t2");
    }

    @Test
    void eachCountOpensExactlyItsJobsAndTheListAndTheActionAgree() {
        insert("counted", "READY", 503, "run_at", "now() + interval '1 day' * case when n > 500 then 1 else -1 end");
        insert(
                "searched",
                "FAILED",
                2,
                "last_error",
                "case when n = 1 then 'The Printer is on fire' else 'No paper' end");
        long id = database.number("select min(id) from rowcall_job where queue = 'counted'");

        open("/rowcall");
        browser.press("td[data-label=Later] a[href*=counted]");
        browser.press("#cancel-all");
        browser.awaitText("Cancel 3 jobs?");
        open("/rowcall/jobs?queue=searched&text=" + id, "No job matches");
        open("/rowcall/jobs?queue=counted&text=" + id, "" + id);
        browser.press("#cancel-all");
        browser.awaitText("Cancel 1 job?");
        open("/rowcall/jobs?status=FAILED");
        browser.type("containing", "printer is ON" + Keys.ENTER);
        browser.awaitNoText("No paper");
        browser.awaitText("on fire");
    }

    @Test
    void failuresAreOneGroupAndARetrySaysWhatItCanDoAndHowItEnded() throws IOException {
        insert(
                "long-errors",
                "FAILED",
                120,
                "last_error",
                "'Order ' || n * n * n || repeat(' was refused by the bank for a reason', 9)");
        open("/rowcall/failures?queue=long-errors", "120");
        assertThat(browser.driver.findElements(By.cssSelector("tbody tr"))).hasSize(1);

        open("/rowcall/jobs/" + placeOrder("PT0.001S"), "cannot be retried");
        open("/rowcall/failures?queue=fulfilment", "undone, so no retry");
        open("/rowcall/jobs/retry?queue=fulfilment&status=FAILED", "cannot be retried", "No job is left to change");
        assertThat(browser.driver.findElements(By.id("confirm"))).isEmpty();

        insert("shipping", "FAILED", 3, "last_error", "'Once'");
        open("/rowcall/jobs/retry?queue=shipping&status=FAILED");
        browser.press("#confirm");
        browser.awaitText("3 changed", "Its jobs now\nFAILED\n3");
        browser.shoot("retried");
        browser.press("#now-FAILED");
        browser.awaitText("The payload cannot be read");
    }

    @Test
    void aTimelineShowsEachRetryAndEachRunOnce() throws IOException {
        long unreadable = database.number("select rowcall_enqueue('invoices', '\"no invoice\"')");
        open("/rowcall/jobs/" + unreadable);
        for (int retry = 1; retry <= 2; retry++) {
            int runs = retry + 1;
            browser.press("#retry");
            eventually(() -> assertThat(database.number(
                            "select count(*) from rowcall_attempt where job_id = ? and ending = 'FAILED'", unreadable))
                    .isEqualTo(runs));
            open("/rowcall/jobs/" + unreadable, "Ended");
        }
        assertThat(events())
                .containsExactly("Enqueued", "Attempt 1", "Retried", "Attempt 1", "Retried", "Attempt 1", "Ended");

        open("/rowcall/jobs/" + placeOrder("PT0.001S"), "Ended");
        browser.shoot("expired-order");
        assertThat(events())
                .containsOnlyOnce("Run")
                .containsSubsequence("Run", "Undoing its steps", "Compensation release", "Ended");
        open("/rowcall/queues/invoices", "Claimed", "running, or next in line");
    }

    @Test
    void onAPhoneAnActionKeepsThePlaceAndTheFocusAndItsNoticeCoversNoButton() throws IOException {
        IntStream.rangeClosed(1, 8).forEach(number -> insert("phone-" + number, "READY", 1, "priority", "0"));
        browser.screen(360, "light");
        open("/rowcall", "phone-8");
        browser.driver.executeScript("document.getElementById('queue-phone-8').scrollIntoView(false)");

        browser.press("#queue-phone-8");

        browser.awaitText("The queue phone-8 is paused");
        browser.shoot("paused-phone");
        assertThat(browser.driver.executeScript("""
                const button = document.activeElement.getBoundingClientRect();
                const notice = document.getElementById('notice').getBoundingClientRect();
                return [document.activeElement.id, button.top >= 0 && button.bottom <= innerHeight + 1, notice.bottom < button.top || notice.top > button.bottom]""")).isEqualTo(List.of("queue-phone-8", true, true));
    }

    @Test
    void aBadLimitOrAddressIsExplained() {
        open("/rowcall/queues/limited");
        browser.type("global-concurrency", "4");
        browser.type("rate-limit", "fast" + Keys.ENTER);

        browser.awaitText("Nothing was changed", "50/s");
        assertThat(browser.valueOf("rate-limit") + browser.valueOf("global-concurrency"))
                .isEqualTo("fast4");
        assertThat(browser.driver.getCurrentUrl()).endsWith("/queues/limited");
        open("/rowcall/jobs/abc", "no page at this address", "whole number");
    }

    @Test
    void aLivePageSaysThatTheLoginHasEndedAndLeadsBack() {
        open("/rowcall/schedules", "@reminders");

        browser.driver.manage().deleteAllCookies();

        browser.awaitText("Your login has ended");
        browser.press("#logged-out a");
        browser.logIn(node);
        browser.awaitText("@reminders");
    }

    private List<String> events() {
        return browser.driver.findElements(By.cssSelector("tbody th")).stream()
                .map(cell -> cell.getText())
                .toList();
    }

    /** The value is SQL, in which n counts the jobs. */
    private void insert(String queue, String status, int count, String column, String value) {
        database.jdbc()
                .update(
                        "insert into rowcall_job (queue, status, payload, %s) select ?, ?, '0', %s from generate_series(1, ?) n"
                                .formatted(column, value),
                        queue,
                        status,
                        count);
    }
}
