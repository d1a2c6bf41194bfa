// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.stylesheet;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.xml.SaxErrors;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.xml.namespace.QName;
import javax.xml.transform.sax.SAXSource;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;
import org.xml.sax.helpers.NamespaceSupport;

/** A stylesheet with all that it includes, and what it asks of an engine. Each file is read once. */
public final class Stylesheet {
    public static final String XSL = "http://www.w3.org/1999/XSL/Transform";

    private static final Pattern CALL = Pattern.compile("(?<![\\w.$-])([A-Za-z_][\\w.-]*):([A-Za-z_][\\w.-]*)\\s*\\(");
    private static final Pattern LITERAL = Pattern.compile("'[^']*'|\"[^\"]*\"");
    private static final Pattern FILE_NAME = Pattern.compile("['\"]([^'\"]+\\.\\w+)(?=['\"])");
    private static final Pattern VARIABLE = Pattern.compile("\\$([\\p{L}_][\\p{L}\\w.:-]*)");
    private static final Pattern GUARD = Pattern.compile("function-available\\s*\\(\\s*['\"]([\\w.-]+):");

    private static final Pattern JAVA = Pattern.compile(
            "(?:java:|xalan://|http://xml\\.apache\\.org/(?:xslt|xalan|xalan/xsltc)/java/?)?([\\w.$]*)");

    private final MappingResource main;
    private final Map<URI, byte[]> files = new LinkedHashMap<>();
    private final Set<QName> calls = new LinkedHashSet<>();
    private final Set<QName> ownFunctions = new HashSet<>();
    private final Set<String> guardedNamespaces = new HashSet<>();
    private final Set<String> variablesRead = new HashSet<>();
    private final Set<String> parameters = new LinkedHashSet<>();
    private final Set<String> fileNames = new HashSet<>();
    private final Map<String, URI> includes = new HashMap<>();
    private double version = 1;

    private Stylesheet(MappingResource main) {
        this.main = main;
    }

    public static Stylesheet read(MappingResource resource) throws IOException {
        Stylesheet stylesheet = new Stylesheet(resource);
        stylesheet.scan(resource, resource.read());
        stylesheet.calls.removeAll(stylesheet.ownFunctions);
        return stylesheet;
    }

    public MappingResource resource() {
        return main;
    }

    /** The highest that any of its files declares. */
    public double version() {
        return version;
    }

    /** The functions with a prefix that it calls and does not define. */
    public Set<QName> calls() {
        return calls;
    }

    /** Whether it defines functions of its own. */
    public boolean definesFunctions() {
        return !ownFunctions.isEmpty();
    }

    /**
     * Whether it asks {@code function-available} about this function's namespace, and so can do without. That never holds
     * for Java: PI had the class, and to skip the call would give another document.
     */
    public boolean guards(QName function) {
        return guardedNamespaces.contains(function.getNamespaceURI())
                && javaScopeOf(function.getNamespaceURI()).isEmpty();
    }

    /** The class or package that a namespace stands for, or the empty text for all of Java. Empty if it is not Java. */
    public static Optional<String> javaScopeOf(String namespace) {
        Matcher java = JAVA.matcher(namespace);
        return java.matches() ? Optional.of(java.group(1)) : Optional.empty();
    }

    public boolean reads(String variable) {
        return variablesRead.contains(variable);
    }

    public Set<String> parameters() {
        return parameters;
    }

    public String describe(String engine) {
        return "XSLT " + version + " on " + engine
                + (files.size() == 1 ? "" : ", in " + files.size() + " files")
                + (parameters.isEmpty() ? "" : "\nParameters: " + String.join(", ", parameters))
                + calls.stream()
                        .map(call -> "\nCalls " + call.getLocalPart() + " of " + call.getNamespaceURI())
                        .collect(Collectors.joining());
    }

    public SAXSource source() {
        return source(main.uri());
    }

    /** The file that an {@code xsl:include} or {@code xsl:import} names. */
    public SAXSource included(String href, @Nullable String base) {
        // Engines spell the base in their own ways, so it is needed only where two files use one name differently.
        URI known = includes.get(key(href, base));
        known = known == null ? includes.get(href) : known;
        if (known == null) {
            throw new MappingException("The stylesheet '" + href + "' is not named by an xsl:include or xsl:import");
        }
        return source(known);
    }

    /**
     * The file that {@code document()} or one of its kin asks for. The name may come from a payload, so it must lie in the
     * stylesheet's folder or below it, or be one of its own files. Where that folder holds secrets and messages
     * too, the stylesheet must name the file itself.
     */
    public SAXSource document(String href, @Nullable String base) {
        URI uri = locate(href, base);
        if (files.containsKey(uri)) {
            return source(uri);
        }
        if (!StylesheetFolder.holds(main, uri)) {
            throw new MappingException(
                    "The document '" + href + "' lies outside the stylesheet's folder, and is not read");
        }
        try {
            if (main.sharesFolder() && !names(uri)) {
                throw new MappingException("The document '" + href + "' is not read, since the stylesheet computes its"
                        + " name and lies among the server's files. Move the stylesheet to a folder of its own");
            }
            // A resource apart, so that names from payloads are not kept and watched.
            return source(uri, new MappingResource(uri, Map.of(), main.classLoader()).read(), XmlReaders.forCode());
        } catch (IOException | IllegalArgumentException e) {
            throw new MappingException("The document '" + href + "' cannot be read from the stylesheet's folder", e);
        }
    }

    private URI locate(String href, @Nullable String base) {
        try {
            MappingResource from = base == null || !base.contains(":") ? main : main.at(uriOf(base));
            return href.isEmpty() ? from.uri() : named(href, from).uri();
        } catch (IllegalArgumentException e) {
            throw new MappingException("The document '" + href + "' has no valid name", e);
        }
    }

    /** Whether a text in quotes in one of its files names this one. */
    private boolean names(URI uri) {
        return fileNames.stream()
                .anyMatch(name -> files.keySet().stream().anyMatch(base -> {
                    try {
                        return locate(name, base.toString()).equals(uri);
                    } catch (MappingException noName) {
                        return false;
                    }
                }));
    }

    private MappingResource named(String href, MappingResource from) {
        if (href.startsWith("classpath:")) {
            URL found = main.classLoader().getResource(href.replaceFirst("classpath:/*", ""));
            return from.at(uriOf(found == null ? href : found.toString()));
        }
        if (href.matches("file:[^/].*")) {
            return from.at(Path.of(href.substring("file:".length()))
                    .toAbsolutePath()
                    .normalize()
                    .toUri());
        }
        return href.matches("[A-Za-z][\\w+.-]+:.*")
                ? from.at(uriOf(href))
                : from.resolve(href.replace("%20", " ").replace('\\', '/'));
    }

    /** The JDK and Xalan refuse the host in the URL of a file in a Karaf bundle, so they see it as part of the path. */
    static String systemIdOf(URI uri) {
        return uri.toString().replaceFirst("^bundle://", "bundle:/");
    }

    private static URI uriOf(String text) {
        URI uri = URI.create(text.replace(" ", "%20").replaceFirst("^bundle:/+", "bundle://"));
        return "file".equals(uri.getScheme()) ? Path.of(uri).normalize().toUri() : uri;
    }

    private static String key(String href, @Nullable String base) {
        return href + " " + (base == null || !base.contains(":") ? "" : uriOf(base));
    }

    private SAXSource source(URI uri) {
        return source(uri, Objects.requireNonNull(files.get(uri)), XmlReaders.forCode());
    }

    private static SAXSource source(URI uri, byte[] bytes, XMLReader reader) {
        InputSource input = new InputSource(new ByteArrayInputStream(bytes));
        input.setSystemId(systemIdOf(uri));
        return new SAXSource(reader, input);
    }

    private void scan(MappingResource file, byte[] bytes) throws IOException {
        files.put(file.uri(), bytes);
        Scanner scanner = new Scanner();
        SAXSource source = source(file.uri());
        source.getXMLReader().setContentHandler(scanner);
        try {
            source.getXMLReader().parse(source.getInputSource());
        } catch (SAXException e) {
            String line = e instanceof SAXParseException place ? ", line " + place.getLineNumber() : "";
            throw new MappingException(file.name() + line + ": " + SaxErrors.reason(e), e);
        }
        for (String href : scanner.hrefs) {
            include(href, file);
        }
    }

    /** In an imported archive, a path may also start at the archive's root, which is some folder above. */
    private void include(String href, MappingResource from) throws IOException {
        List<MappingResource> places = new ArrayList<>(List.of(named(href, from)));
        int depth = from.file().map(Path::getNameCount).orElse(0);
        for (int up = 0; up < depth && href.matches("[^:]*/[^:]*") && !href.contains(".."); up++) {
            places.add(named("../".repeat(up) + href.replaceFirst("^/", ""), from));
        }
        MappingResource found = places.stream()
                .filter(place -> place.file().map(Files::exists).orElse(true))
                .findFirst()
                .orElse(places.get(0));
        includes.put(key(href, from.uri().toString()), found.uri());
        includes.putIfAbsent(href, found.uri());
        if (!files.containsKey(found.uri())) {
            try {
                scan(found, found.read());
            } catch (IOException e) {
                throw new MappingException(from.name() + " includes '" + href + "', which cannot be read", e);
            }
        }
    }

    /** The parts of an attribute's value that are XPath, without their string literals. */
    private static String code(boolean instruction, String attribute, String value) {
        boolean whole = instruction && attribute.matches("select|test|match|use|value|count|from|group-.*|use-when");
        int brace = value.indexOf('{');
        return LITERAL.matcher(whole ? value : brace < 0 ? "" : value.substring(brace))
                .replaceAll("''");
    }

    private final class Scanner extends DefaultHandler {
        private final List<String> hrefs = new ArrayList<>();
        private final NamespaceSupport namespaces = new NamespaceSupport();
        private final Map<String, String> pending = new HashMap<>();
        private final StringBuilder text = new StringBuilder();
        private int depth;

        @Override
        public void startPrefixMapping(String prefix, String uri) {
            pending.put(prefix, uri);
        }

        @Override
        public void startElement(String uri, String name, String qualified, Attributes attributes) throws SAXException {
            endText();
            namespaces.pushContext();
            pending.forEach(namespaces::declarePrefix);
            pending.clear();
            boolean instruction = uri.equals(XSL);
            if (depth++ == 0) {
                readVersion(qualified, attributes.getValue(instruction ? "" : XSL, "version"));
            }
            String named = Objects.toString(attributes.getValue("name"), "");
            if (instruction && (name.equals("include") || name.equals("import"))) {
                hrefs.add(Objects.toString(attributes.getValue("href"), ""));
            } else if (instruction && name.equals("param") && depth == 2) {
                parameters.add(named);
            } else if (name.equals("function") && depth == 2 && named.contains(":")) {
                ownFunctions.add(
                        function(named.substring(0, named.indexOf(':')), named.substring(named.indexOf(':') + 1)));
            }
            for (int i = 0; i < attributes.getLength(); i++) {
                GUARD.matcher(attributes.getValue(i))
                        .results()
                        .forEach(guard -> guardedNamespaces.add(
                                function(guard.group(1), "").getNamespaceURI()));
                FILE_NAME.matcher(attributes.getValue(i)).results().forEach(file -> fileNames.add(file.group(1)));
                note(code(instruction, attributes.getLocalName(i), attributes.getValue(i)));
            }
        }

        @Override
        public void characters(char[] characters, int start, int length) {
            text.append(characters, start, version >= 3 ? length : 0); // only there can text hold expressions
        }

        @Override
        public void endElement(String uri, String name, String qualified) {
            endText();
            namespaces.popContext();
            depth--;
        }

        private void endText() {
            note(code(false, "", text.toString()));
            text.setLength(0);
        }

        private void readVersion(String root, @Nullable String declared) throws SAXException {
            if (declared == null || !declared.strip().matches("[0-9]+(\\.[0-9]*)?")) {
                throw new SAXException("this is no mapping: its root " + root + " declares no XSLT version");
            }
            version = Math.max(version, Double.parseDouble(declared));
        }

        private void note(String code) {
            VARIABLE.matcher(code).results().forEach(variable -> variablesRead.add(variable.group(1)));
            CALL.matcher(code)
                    .results()
                    .map(call -> function(call.group(1), call.group(2)))
                    .filter(call -> !call.getNamespaceURI().isEmpty()
                            && !call.getNamespaceURI().startsWith("http://www.w3.org/"))
                    .forEach(calls::add);
        }

        private QName function(String prefix, String name) {
            return new QName(Objects.toString(namespaces.getURI(prefix), ""), name, prefix);
        }
    }
}
