// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.xslt;

import io.xiheader.internal.mapping.MappingRun;
import io.xiheader.internal.mapping.sap.SapInput;
import io.xiheader.internal.mapping.stylesheet.Stylesheet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import javax.xml.namespace.QName;
import javax.xml.transform.sax.SAXSource;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/**
 * Adapts a stylesheet from PI's engines while it is read. Casts are dropped.
 * A variable that calls Java is evaluated even if nothing reads it: that is how PI's authors set a file name.
 */
final class PiDialect extends XMLFilterImpl {
    /** On Saxon, a function that reads its argument and gives nothing. */
    static final QName EVALUATE = new QName("urn:xiheader:xslt", "evaluate");

    private final Stylesheet stylesheet;
    private final Set<String> javaNamespaces;
    private final Set<String> javaPrefixes = new HashSet<>();
    private final Set<String> castPrefixes = new HashSet<>();
    private final List<String> unreadGlobals = new ArrayList<>();
    /** For each open element, its name if it is an unread variable that calls Java, and otherwise the empty text. */
    private final Deque<String> open = new ArrayDeque<>();

    private PiDialect(Stylesheet stylesheet, SAXSource source) {
        super(source.getXMLReader());
        this.stylesheet = stylesheet;
        this.javaNamespaces = JavaCalls.namespacesOf(stylesheet);
    }

    static SAXSource adapt(Stylesheet stylesheet, SAXSource source) {
        return new SAXSource(new PiDialect(stylesheet, source), source.getInputSource());
    }

    @Override
    public void startPrefixMapping(String prefix, String uri) throws SAXException {
        if (uri.equals(JavaCalls.XSLTC)) {
            castPrefixes.add(prefix);
        } else if (javaNamespaces.contains(uri)) {
            javaPrefixes.add(prefix);
        }
        super.startPrefixMapping(prefix, uri);
    }

    @Override
    public void startElement(String uri, String name, String qualified, Attributes attributes) throws SAXException {
        AttributesImpl adapted = new AttributesImpl(attributes);
        for (int i = 0; i < adapted.getLength(); i++) {

            for (String prefix : castPrefixes) {
                adapted.setValue(
                        i,
                        adapted.getValue(i)
                                .replaceAll(Pattern.quote(prefix) + ":cast\\s*\\(\\s*('[^']*'|\"[^\"]*\")\\s*,", "("));
            }
        }
        String variable = uri.equals(Stylesheet.XSL) && name.equals("variable")
                ? Objects.toString(attributes.getValue("name"), "")
                : "";
        String select = Objects.toString(attributes.getValue("select"), "");
        boolean callsJava = select.isEmpty()
                ? !javaPrefixes.isEmpty()
                : javaPrefixes.stream().anyMatch(prefix -> select.contains(prefix + ":"));
        open.push(callsJava && !stylesheet.reads(variable) ? variable : "");
        super.startElement(uri, name, qualified, adapted);
    }

    @Override
    public void endElement(String uri, String name, String qualified) throws SAXException {
        String unread = open.pop();
        String prefix = qualified.substring(0, qualified.indexOf(':') + 1);
        if (uri.equals(Stylesheet.XSL) && name.equals("template")) {
            for (String global : unreadGlobals) {
                evaluate(prefix, global);
            }
        }
        super.endElement(uri, name, qualified);
        if (!unread.isEmpty() && open.size() == 1) {
            unreadGlobals.add(unread);
        } else if (!unread.isEmpty()) {
            evaluate(prefix, unread);
        }
    }

    private void evaluate(String prefix, String variable) throws SAXException {
        AttributesImpl attributes = new AttributesImpl();
        String name = isForSaxon() ? "sequence" : "if";
        if (isForSaxon()) {
            attributes.addAttribute(
                    "",
                    "select",
                    "select",
                    "CDATA",
                    "Q{" + EVALUATE.getNamespaceURI() + "}evaluate($" + variable + ")");
        } else {
            attributes.addAttribute("", "test", "test", "CDATA", "$" + variable);
        }
        super.startElement(Stylesheet.XSL, name, prefix + name, attributes);
        super.endElement(Stylesheet.XSL, name, prefix + name);
    }

    @Override
    public void fatalError(SAXParseException e) throws SAXException {
        throw e;
    }

    private boolean isForSaxon() {
        return stylesheet.version() >= 2;
    }

    /** The runtime constants, and all of them once more as the map {@code inputparam}. */
    static Map<String, Object> constants(MappingRun run) {
        Map<String, Object> constants = new SapInput(run).constants();
        Map<String, Object> parameters = new HashMap<>(constants);
        parameters.put("inputparam", constants);
        return parameters;
    }
}
