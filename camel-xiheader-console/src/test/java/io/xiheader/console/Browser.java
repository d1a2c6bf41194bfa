// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, driven by what a user sees: labels and texts. */
final class Browser implements AutoCloseable {
    private static final Duration DOUBLE_CLICK = Duration.ofMillis(500);

    final ChromeDriver driver;
    final Path downloads;
    private Instant lastClick = Instant.EPOCH;

    /** Skips the test where there is no browser, unless one is required. */
    Browser(Path folder) throws IOException {
        Optional<File> binary = program("xiheader.chromium", "chromium", "chromium-browser", "google-chrome");
        Optional<File> server = program("xiheader.chromedriver", "chromedriver");
        if (binary.isEmpty() || server.isEmpty()) {
            String reason = "The browser tests need chromium and chromedriver: on the PATH, or named by"
                    + " -Dxiheader.chromium and -Dxiheader.chromedriver";
            assertThat(Boolean.getBoolean("xiheader.requireBrowser")).as(reason).isFalse();
            System.err.println("Skipped. " + reason);
            Assumptions.abort(reason);
        }
        downloads = Files.createDirectories(folder.resolve("downloads"));
        ChromeOptions options = new ChromeOptions()
                .setBinary(binary.get())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
                .setExperimentalOption(
                        "prefs",
                        Map.of(
                                "download.default_directory",
                                downloads.toString(),
                                "credentials_enable_service",
                                false));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "SEVERE"));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(server.get())
                        .build(),
                options);
    }

    private static Optional<File> program(String property, String... names) {
        Stream<File> onPath = Arrays.stream(
                        Objects.toString(System.getenv("PATH"), "").split(File.pathSeparator))
                .flatMap(folder -> Arrays.stream(names)
                        .flatMap(name -> Stream.of(new File(folder, name), new File(folder, name + ".exe"))));
        return Stream.concat(Stream.ofNullable(System.getProperty(property)).map(File::new), onPath)
                .filter(File::canExecute)
                .findFirst();
    }

    /** Tries again until the page lets the step succeed. */
    void eventually(Runnable step) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .atMost(Duration.ofSeconds(45))
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(step::run);
    }

    void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    void signIn(String url, String user, String password) {
        driver.get(url);
        type("User", user);
        type("Password", password + Keys.ENTER);
        sees("Sign out");
    }

    /** Follows a link of the top bar to the page of that name. */
    void open(String page) {
        eventually(() -> driver.findElement(By.cssSelector("nav"))
                .findElement(By.partialLinkText(page))
                .click());
        eventually(() -> assertThat(driver.getTitle()).startsWith(page));
    }

    /** Leaves the pause of a person between two clicks, which might otherwise be a double click. */
    void click(String name) {
        eventually(() -> {
            assertThat(Instant.now()).isAfter(lastClick.plus(DOUBLE_CLICK));
            control(name).click();
            lastClick = Instant.now();
        });
    }

    WebElement control(String name) {
        return find("(self::button or self::a) and (normalize-space()='%1$s' or @aria-label='%1$s')".formatted(name));
    }

    /**
     * Two clicks on one spot; the second comes once the first has put the other control there. They are stamped 400 ms
     * apart, so a slow machine does not matter.
     */
    void doubleClick(String name, String other) {
        eventually(() -> assertThat(Instant.now()).isAfter(lastClick.plus(DOUBLE_CLICK)));
        List<Object> spot = new ArrayList<>();
        eventually(() -> spot.addAll((List<?>) driver.executeScript("""
                arguments[0].scrollIntoView({block: "center"});
                const box = arguments[0].getBoundingClientRect();
                return [box.x + box.width / 2, box.y + box.height / 2]""", control(name))));
        double now = System.currentTimeMillis() / 1000.0;
        clickAt(spot, now);
        // Where the other control lands depends on the browser's scroll anchoring, so one that is off the spot is put
        // there.
        eventually(() ->
                assertThat(driver.executeScript("""
                const [[x, y], other] = arguments;
                if (document.elementFromPoint(x, y) !== other) {
                  Object.assign(other.style, {position: "fixed", left: `${x - 5}px`, top: `${y - 5}px`, zIndex: 100});
                }
                return document.elementFromPoint(x, y).ariaLabel""", spot, control(other))).isEqualTo(other));
        clickAt(spot, now + 0.4);
        lastClick = Instant.now();
    }

    private void clickAt(List<Object> spot, double seconds) {
        for (String type : List.of("mousePressed", "mouseReleased")) {
            Map<String, Object> event = new HashMap<>(Map.of("type", type, "button", "left", "clickCount", 1));
            event.putAll(Map.of("x", spot.get(0), "y", spot.get(1), "timestamp", seconds));
            driver.executeCdpCommand("Input.dispatchMouseEvent", event);
        }
    }

    WebElement field(String label) {
        return find("(self::input or self::select or self::textarea) and parent::label/span[starts-with(., '%s')]"
                .formatted(label));
    }

    void type(String label, String text) {
        eventually(() -> {
            WebElement field = field(label);
            if (!field.getTagName().equals("select")) {
                field.clear();
            }
            field.sendKeys(text);
        });
    }

    void paste(String label, String text) {
        eventually(() -> {
            field(label).clear();
            field(label).click();
        });
        driver.executeCdpCommand("Input.insertText", Map.of("text", text));
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    void tabTo(String name) {
        for (int i = 0; i < 40 && !focused().equals(name); i++) {
            press(Keys.TAB);
        }
        assertThat(focused()).isEqualTo(name);
    }

    String focused() {
        return driver.switchTo().activeElement().getAccessibleName();
    }

    String text(String selector) {
        return driver.findElements(By.cssSelector(selector)).stream()
                .map(WebElement::getText)
                .collect(Collectors.joining(" "))
                .replaceAll("\\s+", " ");
    }

    void sees(String... texts) {
        eventually(() -> assertThat(text("body")).contains(texts));
    }

    void seesNo(String... texts) {
        eventually(() -> assertThat(text("body")).doesNotContain(texts));
    }

    /** Script errors and violations of the content security policy since the last call. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message -> !message.matches("\\S+/api/\\S+ - Failed to load resource.*"))
                .toList();
    }

    /** Saves a picture of the page, if -Dxiheader.screenshots names a folder. */
    void picture(String name) throws IOException {
        String folder = System.getProperty("xiheader.screenshots");
        if (folder != null) {
            Files.write(
                    Files.createDirectories(Path.of(folder)).resolve(name + ".png"),
                    driver.getScreenshotAs(OutputType.BYTES));
        }
    }

    private WebElement find(String condition) {
        String scope = driver.findElements(By.cssSelector("dialog[open]")).isEmpty() ? "" : "(//dialog)[last()]";
        return driver.findElement(By.xpath(scope + "//*[not(@disabled) and " + condition + "]"));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
