// SPDX-License-Identifier: Apache-2.0
package io.xiheader.routing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReceiverOptionTest {
    @ParameterizedTest
    @CsvSource({
        "500ms,PT0.5S",
        "30s,PT30S",
        "5 min,PT5M",
        "72H,PT72H",
        "1h 30m,PT1H30M",
        "3 days,PT72H",
        "PT2M,PT2M",
        "36500d,P36500D",
        "0,PT0S"
    })
    void timesAreReadAsPeopleTypeThem(String text, Duration expected) {
        assertThat(Receiver.of("A", "mock:a")
                        .with(ReceiverOption.RETRY_FOR, text)
                        .option(ReceiverOption.RETRY_FOR))
                .contains(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "72", "1h 30", "-PT1S", "36501d"})
    void aTimeWithoutItsUnitOrOutOfRangeIsRefused(String text) {
        assertThatThrownBy(() -> value(ReceiverOption.RETRY_FOR, text))
                .hasMessageContaining("at most 100 years with its unit");
    }

    @Test
    void keywordsHaveAnyLetterCaseAndACommandLineStaysAsTyped() {
        assertThat(value(ReceiverOption.DROP_ATTACHMENTS, "Drop")).isTrue();
        assertThat(value(ReceiverOption.DROP_ATTACHMENTS, "keep")).isFalse();
        assertThat(value(ReceiverOption.FORMAT, "XI")).isEqualTo("xi");
        assertThat(value(ReceiverOption.CONCURRENCY, "08")).isEqualTo(8);
        assertThat(value(ReceiverOption.ADAPTER, "-P 3")).isEqualTo("-P 3");
    }

    @Test
    void anUnknownOptionIsRefusedWithTheKnownOnes() {
        assertThatThrownBy(() -> new Receiver("", "A", "", "mock:a", Map.of("retries", "3")))
                .hasMessageContaining("concurrency, retryFor");
    }

    private static <T> T value(ReceiverOption<T> option, String text) {
        return Receiver.of("A", "mock:a").with(option, text).option(option).orElseThrow();
    }
}
