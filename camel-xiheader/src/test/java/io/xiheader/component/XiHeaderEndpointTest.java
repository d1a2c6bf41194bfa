// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.xiheader.header.HeaderField;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XiHeaderEndpointTest extends EngineTestSupport {
    @ParameterizedTest
    @CsvSource({
        "xiheader:route, no step 'route'",
        "xiheader:queue, xiheader:queue:NAME",
        "xiheader:determine:x, takes nothing after its name",
        "xiheader:determine?format=xi, does not take [format]",
        "xiheader:read?fromat=xi, fromat"
    })
    void aWrongUriSaysWhatIsWrong(String uri, String expected) {
        assertThatThrownBy(() -> context.getEndpoint(uri)).hasMessageContaining(expected);
    }

    @Test
    void anEndpointGetsACopyOfTheComponentsOptions() {
        component.getQueue().setWorkers(3);

        XiHeaderEndpoint inherits = context.getEndpoint("xiheader:queue:a", XiHeaderEndpoint.class);
        XiHeaderEndpoint own = context.getEndpoint("xiheader:queue:b?workers=5&syncTimeout=2s", XiHeaderEndpoint.class);

        assertThat(inherits.getQueue().getWorkers()).isEqualTo(3);
        assertThat(own.getQueue().getWorkers()).isEqualTo(5);
        assertThat(own.getQueue().getSyncTimeout()).isEqualTo(Duration.ofSeconds(2));
        assertThat(component.getQueue().getWorkers()).isEqualTo(3);
    }

    @Test
    void everyFieldHasItsConstant() throws ReflectiveOperationException {
        for (HeaderField field : HeaderField.ALL) {
            assertThat(XiHeaderConstants.class.getField(field.name()).get(null)).isEqualTo(field.camelHeader());
        }
    }
}
