// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.alert;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.routing.AlertRule.Event;
import java.util.ArrayList;
import java.util.List;
import org.apache.camel.util.json.JsonObject;
import org.junit.jupiter.api.Test;

class StormsTest {
    private final List<JsonObject> told = new ArrayList<>();
    private String remembered = "{}";
    private long now = 1_000_000_000;

    /** One second, with these events in it. The memory passes through its stored form each time. */
    private void second(Event event, String receiver, int events) {
        AlertMemory memory = new AlertMemory(remembered);
        Storms storms = new Storms(memory, now);
        for (int i = 0; i < events; i++) {
            storms.add(0, Incident.ofReceiver(event, now, "main", receiver, "broken"));
        }
        storms.due().forEach(due -> told.add(due.alert()));
        remembered = memory.toString();
        now += 1000;
    }

    private void calm(int seconds) {
        for (int i = 0; i < seconds; i++) {
            second(Event.FAILED, "", 0);
        }
    }

    @Test
    void tenThousandFailuresGiveAFewAlertsThatCountThemAll() {
        for (int i = 0; i < 100; i++) {
            second(Event.FAILED, i == 50 ? "B" : "A", 100);
        }
        calm(400);

        assertThat(told).hasSize(Storms.SINGLES + 3);
        assertThat(told.stream().mapToLong(alert -> alert.getLong("count")).sum())
                .isEqualTo(10_000);
        assertThat(AlertMemory.child(told.get(7), "receivers").getLong("B")).isEqualTo(100);
    }

    @Test
    void afterACalmEventsAreToldSinglyAgain() {
        second(Event.FAILED, "A", 20);
        calm(70);
        told.clear();

        second(Event.FAILED, "B", 1);

        assertThat(told).singleElement().satisfies(alert -> assertThat(alert).containsEntry("receiver", "B"));
    }

    @Test
    void aStormOfOneKindDoesNotDelayAnother() {
        second(Event.REFUSED, "A", 1000);
        second(Event.FAILED, "A", 1);

        assertThat(told).last().satisfies(alert -> assertThat(alert).containsEntry("event", "failed"));
    }

    @Test
    void aRecoveryIsNotToldBeforeItsOutage() {
        second(Event.DOWN, "A", Storms.SINGLES);
        second(Event.DOWN, "B", 1);
        second(Event.RECOVERED, "B", 1);

        assertThat(told.subList(Storms.SINGLES, told.size()))
                .extracting(alert -> alert.get("event") + " " + alert.get("receiver"))
                .containsExactly("down B", "recovered B");
    }

    @Test
    void aClockThatIsSetBackHoldsUpNoSummary() {
        second(Event.FAILED, "A", 20);
        now -= 3_600_000;
        calm(1);

        assertThat(told).hasSize(Storms.SINGLES + 1);
    }
}
