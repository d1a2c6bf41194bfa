// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.xslt;

import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.program.ContextLoader;
import io.xiheader.internal.mapping.stylesheet.JaxpMapping;
import io.xiheader.internal.mapping.stylesheet.Stylesheet;
import java.io.IOException;

/** Chooses a stylesheet's engine. Plain XSLT 1.0 stays on the JDK's, which is PI's own, and faster than Xalan. */
public final class XsltEngines {
    private XsltEngines() {}

    @SuppressWarnings("try")
    public static Mapping load(MappingResource resource) throws IOException {
        Stylesheet stylesheet = Stylesheet.read(resource);
        JavaCalls calls = JavaCalls.of(stylesheet);
        try (ContextLoader unused = new ContextLoader(resource.classLoader())) {
            if (stylesheet.version() >= 2) {
                requireSaxon(stylesheet);
                return SaxonMapping.compile(stylesheet, calls);
            }
            if (!JaxpMapping.beyondJdk(stylesheet).isEmpty() || stylesheet.definesFunctions()) {
                return XalanMapping.compile(stylesheet, calls);
            }
            try {
                return JaxpMapping.onJdk(stylesheet);
            } catch (MappingException e) {
                // The JDK makes a method of each template, and cannot compile a large one. Xalan also names the line.
                return XalanMapping.compile(stylesheet, calls);
            }
        }
    }

    private static void requireSaxon(Stylesheet stylesheet) {
        try {
            Class.forName("net.sf.saxon.s9api.Processor", false, XsltEngines.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new MappingException(
                    "It is XSLT " + stylesheet.version() + ", which needs the dependency net.sf.saxon:Saxon-HE", e);
        }
    }
}
