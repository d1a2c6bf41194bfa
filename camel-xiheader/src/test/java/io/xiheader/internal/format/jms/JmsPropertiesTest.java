// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.format.jms;

import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.HeaderField;
import io.xiheader.header.XiHeader;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class JmsPropertiesTest {
    @Property(seed = "6", tries = 300)
    void attributesWithSimilarNamesStayApart(
            @ForAll @Size(max = 20)
                    List<@StringLength(max = 3) @Chars({'a', 'A', '_', '$', '2', '.', '^', 'ü'}) String> names) {
        DynamicConfiguration dynamic = DynamicConfiguration.EMPTY;
        for (int i = 0; i < names.size(); i++) {
            dynamic = dynamic.with("urn:example:" + i % 2, names.get(i), "value " + i);
        }
        XiHeader header =
                XiHeader.builder().dynamicConfiguration(dynamic).build().completed();

        Map<String, String> properties = JmsProperties.write(header);

        assertThat(properties.keySet())
                .allMatch(name -> name.matches("Xi[\\w$]+") && JmsProperties.isHeaderProperty(name));
        assertThat(JmsProperties.read(properties, XiHeader.EMPTY)).isEqualTo(header);
    }

    @Test
    void everyNamedReceiverCountsHoweverItIsNumbered() {
        XiHeader header = JmsProperties.read(
                Map.of(
                        "XiReceiverService", "A",
                        "XiReceiver0Service", "B",
                        "XiReceiver2Service", "C",
                        "xireceiver10service", "D"),
                XiHeader.EMPTY);

        assertThat(header.receivers()).map(Object::toString).containsExactly("A", "B", "C", "D");
    }

    @Test
    void propertiesOfAHandWrittenClientCountInAnyCaseAndType() {
        XiHeader header = JmsProperties.read(
                Map.of(
                        "XISENDERSERVICE",
                        "SHOP",
                        "XiVersionMajor",
                        3,
                        "XiSystemAckRequested",
                        true,
                        "XiDynamic_Site",
                        7),
                XiHeader.EMPTY);

        assertThat(header.fields())
                .isEqualTo(Map.of(
                        HeaderField.SENDER_SERVICE, "SHOP",
                        HeaderField.VERSION_MAJOR, "3",
                        HeaderField.SYSTEM_ACK_REQUESTED, "true"));
        assertThat(header.dynamicConfiguration().get("", "Site")).contains("7");
    }
}
