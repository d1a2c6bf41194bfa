// SPDX-License-Identifier: Apache-2.0
package io.xiheader.component.exchange;

import static io.xiheader.component.XiHeaderConstants.INTERFACE;
import static io.xiheader.component.XiHeaderConstants.QUEUE_ID;
import static io.xiheader.component.XiHeaderConstants.SENDER_SERVICE;
import static io.xiheader.component.XiHeaderConstants.VERSION_MAJOR;
import static org.assertj.core.api.Assertions.assertThat;

import io.xiheader.header.HeaderField;
import io.xiheader.header.XiHeader;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Message;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.DefaultExchange;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class XiHeadersTest {
    private static final XiHeader HEADER = XiHeader.builder()
            .set(HeaderField.SENDER_SERVICE, "SHOP")
            .set(HeaderField.VERSION_MAJOR, "3")
            .build();

    private final CamelContext context = new DefaultCamelContext();
    private Message message;

    @BeforeEach
    void start() {
        context.start();
        message = new DefaultExchange(context).getMessage();
    }

    @AfterEach
    void stop() {
        context.stop();
    }

    @Test
    void newMessageGetsOnlyTheStatedFields() {
        XiHeaders.set(message, HEADER);

        assertThat(message.getHeaders())
                .containsExactlyInAnyOrderEntriesOf(Map.of(SENDER_SERVICE, "SHOP", VERSION_MAJOR, "3"));
        assertThat(message.getHeader("camelxisenderservice")).isEqualTo("SHOP");
    }

    @Test
    void oldFieldsAreReplacedOrRemovedInAnyLetterCase() {
        message.setHeader("CAMELXISENDERSERVICE", "BW");
        message.setHeader("camelxiqueueid", "Q1");
        message.setHeader(INTERFACE, null);
        message.setHeader(VERSION_MAJOR, 3);
        message.setHeader("Own", "stays");

        XiHeaders.set(message, HEADER);

        assertThat(message.getHeaders())
                .hasSize(3)
                .containsAllEntriesOf(Map.of(SENDER_SERVICE, "SHOP", VERSION_MAJOR, "3", "Own", "stays"));
    }

    @Test
    void fieldsAreReadInAnyLetterCase() {
        message.setHeader("CAMELXISENDERSERVICE", " SHOP ");
        message.setHeader(VERSION_MAJOR, 3);
        message.setHeader(QUEUE_ID, null);
        message.setHeader("CamelXiUnknown", "x");

        assertThat(XiHeaders.of(message)).isEqualTo(HEADER);
    }
}
