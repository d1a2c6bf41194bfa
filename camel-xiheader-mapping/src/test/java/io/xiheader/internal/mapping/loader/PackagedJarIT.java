// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.loader;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ServiceLoader;
import javax.xml.transform.TransformerFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;

/** The stylesheets' tests once more, on the module's jar and its renamed Xalan. Only {@code mvn verify} has that jar. */
class PackagedJarIT extends XsltTest {
    @Test
    void theJarOffersNoEngineToTheApplication() {
        assertThat(ServiceLoader.load(XPathFactory.class)).isEmpty();
        assertThat(ServiceLoader.load(TransformerFactory.class))
                .as("besides Saxon, which an application has only if it adds it")
                .allMatch(factory -> factory.getClass().getName().startsWith("net.sf.saxon."));
        assertThat(getClass().getResource("/org/apache/xalan/processor/TransformerFactoryImpl.class"))
                .isNull();
    }
}
