// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.xiheader.internal.queue.FaultyNetwork;
import io.xiheader.internal.queue.PostgresServer;
import io.xiheader.priority.PriorityRule;
import io.xiheader.queue.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The pages say what is known while the network, the store or another node lets them down. */
class OutagesIT extends BrowserTestSupport {
    private static final String NOT_KNOWN = "it is not known whether your change was made";

    private FaultyNetwork network;

    @AfterEach
    void closeNetwork() throws IOException {
        if (network != null) {
            network.close();
        }
    }

    private void signInOverAFaultyNetwork(String page) throws IOException {
        network = new FaultyNetwork(site.url(), Duration.ZERO);
        browser.signIn(network.url(), "admin", Installation.ADMIN_PASSWORD);
        browser.open(page);
    }

    private void mendNetwork() {
        network.release();
        network.cut();
    }

    private List<String> inForce() {
        return site.component.rulesSource().current().priorities().stream()
                .map(PriorityRule::name)
                .toList();
    }

    private void usePostgres(String url) throws Exception {
        restartWith(component -> {
            component.setDataSource(PostgresServer.dataSource(url));
            component.setEngineName("near");
        });
    }

    private static void execute(String url, String sql) throws SQLException {
        try (Connection connection = PostgresServer.dataSource(url).getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Test
    void aLostAnswerIsNotKnownAndThenTheTruthAndALaterChangeStaysInTheDraft() throws Exception {
        signInOverAFaultyNetwork("Priority rules");
        addRule("kept", "high", Map.of("Interface", "A"));
        addRule("dropped", "high", Map.of("Interface", "B"));
        network.loseAnswers();

        browser.click("Save");
        browser.click("Delete dropped");
        browser.sees(NOT_KNOWN);
        assertThat(inForce()).containsExactly("kept", "dropped");
        mendNetwork();

        browser.sees("Saved.", "dropped deleted", "1 unsaved change");
        browser.seesNo(NOT_KNOWN, "Nothing was saved");
    }

    @Test
    void aLostAnswerToABulkRestartIsNotKnownAndThenCounted() throws Exception {
        failInvoices(3);
        site.billingWorks.set(true);
        signInOverAFaultyNetwork("Messages");
        browser.click("Restart all that match");
        browser.sees("Restart 3 messages?");
        network.loseAnswers();

        browser.click("Restart them");
        browser.sees(NOT_KNOWN);
        site.awaitStatus(Status.DELIVERED, 3);
        mendNetwork();

        browser.sees("3 messages restarted");
        browser.seesNo(NOT_KNOWN, "no longer matched");
    }

    @Test
    void aRuleThatIsDeletedWhileTheInputHelpLoadsStaysDeleted() throws Exception {
        signInOverAFaultyNetwork("Priority rules");
        addRule("dropped", "high", Map.of());
        network.holdAfter(0);

        browser.click("New rule");
        browser.click("Delete dropped");
        network.release();
        browser.type("Name", "late" + Keys.ENTER);

        browser.sees("late new", "1 unsaved change");
    }

    @Test
    void aChartDrawsNoLineAcrossMissingReadings() {
        signInAt("Changes");

        Object outline = browser.driver.executeAsyncScript("""
                import("./lib/chart.js").then(({ lineChart }) => {
                  const chart = lineChart({ title: "Test", format: String, least: 1 });
                  document.body.append(chart.element);
                  const times = [0, 5, 300, 305].map((second) => new Date(second * 1000).toISOString());
                  chart.show(times, [{ name: "high", values: [1, 1, 1, 1] }]);
                  arguments[0](chart.element.querySelector(".series").getAttribute("d").replace(/[^ML]/g, ""));
                })""");

        assertThat(outline).isEqualTo("MLML");
    }

    @Test
    void aSilentServerIsNoticedAndThePageRecovers() throws Exception {
        signInOverAFaultyNetwork("Overview");
        network.holdAfter(0);

        browser.sees("does not answer", "What you see was read at");
        site.send(Installation.header("SHOP", "Order_Out"), Installation.order("DE"));
        mendNetwork();

        browser.sees("Delivered 1");
        browser.seesNo("does not answer");
    }

    @Test
    void aFrozenStoreIsNoticedAfterAReloadToo() throws Exception {
        try (FaultyNetwork toStore = new FaultyNetwork(PostgresServer.shared().newStore(), Duration.ZERO)) {
            usePostgres(toStore.url());
            signInAt("Overview");
            toStore.holdAfter(0);

            browser.driver.navigate().refresh();
            browser.eventually(() -> assertThat(browser.text(".failure")).isNotEmpty());
            toStore.release();

            browser.sees("Backlog 0", "Read at");
            site.close();
        }
    }

    @Test
    void aStoreThatReportsAFullDiskIsShownUntilItTakesMessagesAgain() throws Exception {
        String url = PostgresServer.shared().newStore();
        usePostgres(url);
        signInAt("Overview");
        execute(url, """
                CREATE FUNCTION no_space() RETURNS trigger LANGUAGE plpgsql AS
                  $$ BEGIN RAISE 'No space left on device' USING ERRCODE = 'disk_full'; END $$;
                CREATE TRIGGER no_space BEFORE INSERT ON xi_message EXECUTE FUNCTION no_space();
                CREATE TRIGGER no_space BEFORE INSERT ON xi_pause EXECUTE FUNCTION no_space()""");

        browser.click("Pause WAREHOUSE");
        browser.sees("No space left on device");
        browser.seesNo("is paused");
        browser.eventually(() -> {
            sendOrder();
            assertThat(browser.text("main")).contains("The store cannot be used");
        });

        execute(url, "DROP FUNCTION no_space CASCADE");
        sendOrder();
        site.awaitStatus(Status.DELIVERED, 1);
        browser.seesNo("The store cannot be used");
    }

    @Test
    void aSaveThatLeavesAnotherNodeBehindSaysSo() throws Exception {
        String url = PostgresServer.shared().newStore();
        usePostgres(url);
        try (Installation far = new Installation(Files.createDirectory(folder.resolve("far")), component -> {
            component.setDataSource(PostgresServer.dataSource(url));
            component.setEngineName("far");
        })) {
            signInAt("Priority rules");
            browser.sees("Nodes");
            addRule("rush", "high", Map.of());

            browser.click("Save");
            browser.sees("in force on this node, but not yet on all");
            browser.open("Overview");
            browser.sees("The nodes have different rules");
            far.admin().post("receivers/pause", "{'receiver': 'CUSTOMS'}");
            browser.sees("CUSTOMS is paused");

            Files.copy(site.rules, far.rules, StandardCopyOption.REPLACE_EXISTING);
            browser.seesNo("different rules");
        }
    }

    private void sendOrder() {
        assertThatNoException()
                .isThrownBy(() -> site.send(Installation.header("SHOP", "Order_Out"), Installation.order("DE")));
    }
}
