// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Element;

class DomTest {
    @Test
    void bothFeaturesAndPropertiesTakeEffect() throws Exception {
        assertThat(parse(Map.of()).getNamespaceURI()).isEqualTo("urn:a");
        assertThatThrownBy(() -> parse(Map.of("http://apache.org/xml/features/disallow-doctype-decl", true)))
                .hasMessageContaining("DOCTYPE");
        assertThatThrownBy(() -> parse(Map.of("jdk.xml.maxElementDepth", 1))).hasMessageContaining("maxElementDepth");
    }

    private static Element parse(Map<String, ?> settings) throws Exception {
        byte[] xml = "<!DOCTYPE a SYSTEM 'absent.dtd'><a xmlns='urn:a'><b/></a>".getBytes(UTF_8);
        return Dom.parse(new ByteArrayInputStream(xml), settings).getDocumentElement();
    }
}
