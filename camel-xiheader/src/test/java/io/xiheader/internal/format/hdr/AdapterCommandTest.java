// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.hdr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdapterCommandTest {
    private static final String LINE = "-P 3 -D 10 -E 60 -CID x -EQ q -S s -R a,b";

    @ParameterizedTest
    @CsvSource({
        "PRIORITY, 3, -7",
        "DELAY, 10, 0",
        "EXPIRATION, 60, -1",
        "CORRELATION, x, y",
        "EXCEPTION_QUEUE, q, r",
        "SENDER, s, t",
        "RECIPIENTS, 'a,b', c"
    })
    void elementOverridesItsCommandAndNoOther(HdrElement element, String commanded, String own) {
        HdrValues command = AdapterCommand.parse(LINE).values();

        assertThat(command.get(element)).contains(commanded);
        assertThat(HdrValues.EMPTY.with(element, own).over(command)).isEqualTo(command.with(element, own));
        for (String nothing : new String[] {"NONE", " none ", "", " "}) {
            assertThat(HdrValues.EMPTY.with(element, nothing).over(command)).isEqualTo(command);
        }
    }

    @Test
    void takesAnyOrderLetterCaseAndQuoting() {
        AdapterCommand command = AdapterCommand.parse(" '-r a , b  -hdr\n-cid \"-My \"\"New\"\" ID\" -p -2' ");

        assertThat(command.includesHeader()).isTrue();
        assertThat(command.values().asMap()).hasToString("{Priority=-2, Correlation=-My \"New\" ID, Recipients=a,b}");
        assertThat(AdapterCommand.parse(LINE).includesHeader()).isFalse();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "-P | -P needs a value",
                "-CID -HDR | -CID needs a value",
                "-P 1 -p 2 | -p is given twice",
                "-D soon | Delay is 'soon'",
                "-X 1 | has '-X'; expected -P,",
                "-CID \"a b | stray quote",
                "-P 1 -PW secret | -PW sets up the connection"
            })
    void badLineIsRefusedWithItsCause(String line, String error) {
        assertThatThrownBy(() -> AdapterCommand.parse(line))
                .hasMessageContaining(error)
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 4", "1, 0, 5", "1, -1, 6", "1, 3, 2", "1, 99, 0", "1, -2147483648, 9", "5, 5, 4", "5, 1, 8"})
    void smallerIsMoreUrgentAndNormalIsFour(int normal, int adapter, int jms) {
        assertThat(new PriorityScale(normal).toJms(adapter)).isEqualTo(jms);
    }
}
