package dev.rowcall.sample;

import static dev.rowcall.testsupport.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.testsupport.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

/** Whatever goes wrong while a newsletter is written, the text and the list are kept and there is a way on. */
@Tag("slow")
class WritingTest {

    @Test
    void aWriterLosesNothing(@TempDir Path files) throws IOException {
        try (Browser browser = new Browser();
                TestDatabase database = new TestDatabase();
                SampleNode node = new SampleNode(
                        "spring.datasource.url=" + database.url(),
                        "sample.inbox.port=0",
                        "spring.servlet.multipart.max-file-size=1MB")) {
            browser.driver.get(node.url());
            browser.logIn(node);
            browser.awaitText("Write a newsletter");
            Path list = Files.writeString(
                    files.resolve("list.csv"),
                    "Email,Consent,City,Club\nann@example.com,yes,Oslo,yes\nbo@example.com,\"later, maybe\",Rome,yes\n"
                            + "cy@example.com,no,Bern,yes\ndi@example.com,yes,Riga,no");

            mendABrokenTemplate(browser, list);
            overruleTheReport(browser);
            editAcrossAnExpiredLogin(browser, node);
            sendAndUnsubscribe(browser, node);
            meetErrors(browser, node, Files.write(files.resolve("large.csv"), new byte[5_000_000]));
        }
    }

    private static void mendABrokenTemplate(Browser browser, Path list) {
        browser.choose(list);
        browser.type("content", "Hello {{name");
        browser.press("#preview");
        browser.awaitText("broken tag on line 1", "It goes to list.csv");
        assertThat(browser.valueOf("content")).isEqualTo("Hello {{name");

        browser.type("content", "Hello");
        browser.press("#preview");
        browser.awaitText(
                "2 added",
                "1 with a no would be mailed",
                "Line 3: 'bo@example.com'",
                "later, maybe: 1",
                "Send to 2 recipients");
    }

    private static void overruleTheReport(Browser browser) throws IOException {
        browser.shoot("report");
        assertThat(browser.driver.findElement(By.name("role#4")).getDomProperty("validationMessage"))
                .isNotEmpty();
        browser.driver.findElement(By.cssSelector("[value='later, maybe']")).click();
        browser.driver.findElement(By.cssSelector("[type=checkbox][value=no]")).click();
        browser.press("#reread");
        browser.awaitText("4 added", "no: mailed");

        browser.driver.findElement(By.cssSelector("[type=checkbox][value=no]")).click();
        browser.driver
                .findElement(By.cssSelector("[name='role#4'] [value=CONSENT]"))
                .click();
        browser.press("#start");
        browser.awaitText("Nothing was sent yet", "2 added", "no: 1", "later, maybe: mailed");
    }

    private static void editAcrossAnExpiredLogin(Browser browser, SampleNode node) throws IOException {
        String content = "<p>Hello {{city}}</p><a href=\"{{unsubscribeUrl}}\">Unsubscribe</a>";
        browser.press("nav a");
        browser.awaitText("Drafts");
        assertThat(browser.driver.findElements(By.cssSelector("#drafts a"))).hasSize(1);
        browser.press("#drafts a");
        browser.press("#edit");
        browser.awaitText("It keeps its 2 recipients");
        browser.type("content", content);
        browser.driver.manage().deleteAllCookies();

        browser.press("#preview");
        browser.awaitText("Your login has expired");
        browser.shoot("expired");
        browser.press("#go-on");
        browser.logIn(node);

        browser.awaitText("Edit the draft");
        eventually(() -> assertThat(browser.valueOf("content")).isEqualTo(content));
        browser.press("#preview");
        browser.awaitText("2 added", "Send to 2 recipients");
    }

    private static void sendAndUnsubscribe(Browser browser, SampleNode node) {
        browser.press("#start");
        browser.awaitText("SENT to 2 of 4");
        browser.driver.get(node.url() + "/inbox");
        browser.press("#live td a");
        browser.awaitText("Source");
        browser.driver.switchTo().frame(0);
        browser.awaitText("Hello ");

        browser.driver.findElement(By.linkText("Unsubscribe")).click();

        browser.driver.switchTo().defaultContent();
        eventually(() -> assertThat(browser.driver.getCurrentUrl()).contains("/rowcall-unsubscribe/"));
        browser.press("button");
        browser.awaitText("You are unsubscribed");
    }

    private static void meetErrors(Browser browser, SampleNode node, Path large) {
        browser.driver.get(node.url());
        browser.type("demoRecipients", "1e3");
        browser.press("#preview");
        browser.awaitText("Send to 1000 recipients");
        String draft = browser.driver.getCurrentUrl();
        browser.press("#discard");
        browser.awaitText("Write a newsletter");
        browser.driver.get(draft);
        browser.awaitText("it has been discarded");
        browser.press("#go-on");

        browser.awaitText("Write a newsletter");
        browser.type("subject", "Kept");
        browser.choose(large);
        assertThat(browser.driver.findElement(By.name("recipients")).getDomProperty("validationMessage"))
                .contains("1 MB");
        browser.driver.executeScript("document.getElementById('write').submit()");
        browser.awaitText("too large");
        browser.press("#go-on");
        browser.awaitText("Choose large.csv again");
        assertThat(browser.valueOf("subject")).isEqualTo("Kept");
        browser.press("#preview");
        browser.awaitText("Choose a recipient file");
    }
}
