// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xml;

import com.ctc.wstx.stax.WstxInputFactory;
import java.util.Map;
import javax.xml.stream.XMLInputFactory;

/** Makes all of the project's StAX parsers. None is looked up as a service, which would fail under OSGi. */
public final class Woodstox {
    private Woodstox() {}

    /** A thread-safe factory with these properties. Its parsers skip a DOCTYPE, and resolve no entity of it. */
    public static XMLInputFactory inputFactory(Map<String, ?> properties) {
        XMLInputFactory factory = new WstxInputFactory();
        properties.forEach(factory::setProperty);
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        return factory;
    }

    /** The parser's own words, without the position that it appends on a second line. */
    public static String reason(Exception e) {
        return String.valueOf(e.getMessage()).lines().findFirst().orElse("");
    }
}
