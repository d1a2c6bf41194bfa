// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.xpath;

import java.lang.reflect.Method;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathFactoryConfigurationException;

/**
 * The JDK's XPath, without its limits of 10 groups and 100 operators. They guard against a stranger's expressions,
 * whereas conditions are the operator's own, and those from PI are often longer.
 */
final class JdkXPath {
    private static final List<String> LIMITS = List.of("jdk.xml.xpathExprGrpLimit", "jdk.xml.xpathExprOpLimit");
    private static final String NO_LIMIT = "0";
    private static final XPathFactory FACTORY = newFactory();

    private JdkXPath() {}

    static synchronized XPath create() {
        return FACTORY.newXPath();
    }

    private static XPathFactory newFactory() {
        try {
            XPathFactory factory = Runtime.version().feature() > 17 ? withProperties() : underSystemProperties();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            return factory;
        } catch (XPathFactoryConfigurationException | ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static XPathFactory withProperties() throws ReflectiveOperationException {
        XPathFactory factory = XPathFactory.newDefaultInstance();
        Method setProperty = XPathFactory.class.getMethod("setProperty", String.class, String.class);
        for (String limit : LIMITS) {
            setProperty.invoke(factory, limit, NO_LIMIT);
        }
        return factory;
    }

    /** In Java 17 a factory takes its limits from system properties alone, and does so when it is made. */
    private static XPathFactory underSystemProperties() {
        List<String> unset = LIMITS.stream()
                .filter(limit -> System.getProperty(limit) == null)
                .toList();
        unset.forEach(limit -> System.setProperty(limit, NO_LIMIT));
        try {
            return XPathFactory.newDefaultInstance();
        } finally {
            unset.forEach(System::clearProperty);
        }
    }
}
