package dev.rowcall.sample;

import static dev.rowcall.testsupport.Eventually.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowcall.testsupport.Eventually;
import dev.rowcall.testsupport.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.Point;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Headless Chromium. Its screenshots go to {@code target/screenshots}. */
final class Browser implements AutoCloseable {
    final ChromeDriver driver;

    Browser() {
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(new File(Programs.require("chromedriver")))
                        .build(),
                new ChromeOptions()
                        .setBinary(Programs.require("chromium"))
                        .addArguments(
                                "--headless",
                                "--no-sandbox",
                                "--disable-gpu",
                                "--disable-dev-shm-usage",
                                "--no-first-run",
                                "--no-proxy-server",
                                "--disable-background-networking",
                                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost"));
        screen(1200, "light");
    }

    void screen(int width, String colours) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colours))));
    }

    void type(String field, String text) {
        WebElement input = driver.findElement(By.name(field));
        input.clear();
        input.sendKeys(text);
    }

    void logIn(SampleNode node) {
        awaitText("Please sign in");
        type("username", "user");
        type("password", node.password() + Keys.ENTER);
    }

    void choose(Path file) {
        driver.findElement(By.name("recipients")).sendKeys(file.toString());
    }

    String valueOf(String field) {
        return driver.findElement(By.name(field)).getDomProperty("value");
    }

    /** By keyboard. A live page may replace the element just after it was found. */
    void press(String selector) {
        upTo(Eventually.PATIENCE)
                .ignoreExceptions()
                .untilAsserted(
                        () -> driver.findElement(By.cssSelector(selector)).sendKeys(Keys.ENTER));
    }

    /** Moves the pointer to the middle of an element. It is found and measured in one step, since a live page replaces it. */
    Point pointAt(String selector) {
        List<?> place = (List<?>) driver.executeScript(
                "const box = document.querySelector(arguments[0]).getBoundingClientRect();"
                        + " return [box.x + box.width / 2, box.y + box.height / 2]",
                selector);
        Point middle = new Point(((Number) place.get(0)).intValue(), ((Number) place.get(1)).intValue());
        mouse("mouseMoved", middle, 0);
        return middle;
    }

    /** With the count 2, it is the second click of a double click. */
    void click(Point point, int count) {
        mouse("mousePressed", point, count);
        mouse("mouseReleased", point, count);
    }

    void awaitNoText(String text) {
        upTo(Eventually.PATIENCE)
                .ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(driver.findElement(By.tagName("body")).getText())
                                .doesNotContain(text));
    }

    void awaitText(String... texts) {
        upTo(Eventually.PATIENCE)
                .ignoreExceptions()
                .untilAsserted(
                        () -> assertThat(driver.findElement(By.tagName("body")).getText())
                                .contains(texts));
    }

    /** Also checks that nothing sticks out at the side. */
    void shoot(String name) throws IOException {
        Files.write(
                Files.createDirectories(Path.of("target", "screenshots")).resolve(name + ".png"),
                driver.getScreenshotAs(OutputType.BYTES));
        assertThat(
                        driver.executeScript(
                                "return [document.documentElement, ...document.querySelectorAll('.rows')].every(box => box.scrollWidth <= box.clientWidth)"))
                .as(name + " fits")
                .isEqualTo(true);
    }

    @Override
    public void close() {
        driver.quit();
    }

    private void mouse(String type, Point point, int count) {
        driver.executeCdpCommand(
                "Input.dispatchMouseEvent",
                Map.of(
                        "type",
                        type,
                        "x",
                        point.x,
                        "y",
                        point.y,
                        "button",
                        count == 0 ? "none" : "left",
                        "clickCount",
                        count));
    }
}
