// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.mapping;

import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingKind;
import io.xiheader.internal.mapping.MappingModule;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.stylesheet.JaxpMapping;
import io.xiheader.internal.mapping.stylesheet.Stylesheet;
import io.xiheader.internal.schema.Schemas;
import io.xiheader.rules.EndpointUse;
import io.xiheader.rules.RuleSet;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.namespace.QName;
import org.apache.camel.CamelContext;
import org.apache.camel.spi.Resource;
import org.apache.camel.support.ResourceHelper;
import org.apache.camel.util.URISupport;
import org.jspecify.annotations.Nullable;

/** The compiled mappings, the value mappings and the schemas of one component. */
public final class MappingLibrary {
    /** The context's global option that tells where the rules are, for a tool that has read them by itself. */
    public static final String RULES_FILE = "CamelXiRulesFile";

    private static final Pattern MAP_URI = Pattern.compile("(?is)xiheader:(?://)?map:([^?]*)(?:\\?(.*))?");
    private static final @Nullable MappingModule MODULE = ServiceLoader.load(
                    MappingModule.class, MappingModule.class.getClassLoader())
            .findFirst()
            .orElse(null);

    private final CamelContext context;
    private final Supplier<String> rulesResource;
    private final Map<Name, Entry> entries = new ConcurrentHashMap<>();
    private final Map<List<String>, ValueFiles> values = new ConcurrentHashMap<>();

    private final Schemas schemas = new Schemas(file -> resource(besideRules(file), Map.of()));

    private record Name(String resource, Map<String, String> parameters) {}

    /** The supplier tells where the rules are, as a Camel resource; it gives the empty text if they are in no file. */
    public MappingLibrary(CamelContext context, Supplier<String> rulesResource) {
        this.context = context;
        this.rulesResource = () -> rulesResource.get().isEmpty()
                ? Objects.toString(context.getGlobalOption(RULES_FILE), "")
                : rulesResource.get();
    }

    /**
     * Loads the value mappings, the schemas and each {@code xiheader:map} of these rules.
     *
     * @return the mappings and schemas that had to be left out, since they hold placeholders without a value
     * @throws MappingException with all that cannot be loaded
     */
    public List<EndpointUse> load(RuleSet rules) {
        List<String> problems = new ArrayList<>();
        List<EndpointUse> leftOut = new ArrayList<>();
        Set<Name> used = new HashSet<>();
        for (EndpointUse use : rules.endpoints()) {
            String uri;
            try {
                uri = context.resolvePropertyPlaceholders(use.uri());
            } catch (IllegalArgumentException noValue) {
                if (use.owner().matches("(?s)(\\w*[mM]apping|fromEndpoint) .*")) {
                    leftOut.add(use);
                }
                continue;
            }
            Matcher map = MAP_URI.matcher(uri);
            try {
                if (map.matches()) {
                    Name name = new Name(map.group(1), parameters(map.group(2)));
                    if (used.add(name)) {
                        entries.computeIfAbsent(name, Entry::new).mapping();
                    }
                }
            } catch (MappingException e) {
                problems.add(use.owner() + ": " + e.getMessage());
            }
        }
        for (EndpointUse use : Schemas.in(rules)) {
            try {
                schemas.load(use.uri());
            } catch (IllegalArgumentException noValue) {
                leftOut.add(use);
            } catch (MappingException e) {
                problems.add(use.owner() + ": " + use.uri() + " cannot be loaded: " + e.getMessage());
            }
        }
        try {
            valueFiles(rules).reload();
        } catch (MappingException e) {
            problems.add("valueMappings: " + e.getMessage());
        }
        if (!problems.isEmpty()) {
            throw new MappingException(String.join("\n", problems));
        }
        // A step keeps its own entry, so this frees only what nothing uses.
        entries.keySet().retainAll(used);
        values.keySet().retainAll(Set.of(rules.valueMappings()));
        return leftOut;
    }

    public Schemas schemas() {
        return schemas;
    }

    /** Compiles a mapping, and says what it is. */
    public String describe(String resource, Map<String, String> parameters) {
        return entry(resource, parameters).mapping().describe();
    }

    Entry entry(String resource, Map<String, String> parameters) {
        Name name = new Name(resource, parameters);
        Entry loaded = entries.get(name);
        return loaded == null ? new Entry(name) : loaded; // toD() could make names without end
    }

    ValueFiles valueFiles(RuleSet rules) {
        return values.computeIfAbsent(
                rules.valueMappings(),
                files -> new ValueFiles(
                        () -> files.stream()
                                .map(file -> resource(besideRules(file), Map.of()))
                                .toList(),
                        MODULE));
    }

    /** The parameters in the query of a URI. */
    public static Map<String, String> parameters(@Nullable String query) {
        try {
            Map<String, Object> parsed = new HashMap<>(URISupport.parseQuery(Objects.toString(query, "")));
            URISupport.resolveRawParameterValues(parsed);
            return texts(parsed);
        } catch (URISyntaxException e) {
            throw new MappingException("its parameters cannot be read: " + e.getReason(), e);
        }
    }

    /** The query of an endpoint's URI as a mapping's parameters. */
    static Map<String, String> texts(Map<String, Object> query) {
        Map<String, String> texts = new TreeMap<>();
        query.forEach((name, value) -> {
            if (value instanceof List) {
                throw new MappingException("The parameter " + name + " is given twice");
            }
            texts.put(name, value.toString());
        });
        return texts;
    }

    private String besideRules(String file) {
        String name = context.resolvePropertyPlaceholders(file);
        String rules = rulesResource.get();
        if (name.matches("[A-Za-z]{2,}:.*")) {
            return name;
        }
        boolean inFile =
                rules.isEmpty() || rules.startsWith("file:") || Path.of(name).isAbsolute();
        return inFile ? "file:" + rulesFolder().resolve(name) : rules.replaceFirst("[^/:]*$", "") + name;
    }

    private Path rulesFolder() {
        String rules = rulesResource.get();
        return rules.startsWith("file:") ? pathOf(rules).resolveSibling("") : Path.of("");
    }

    private static Path pathOf(String resource) {
        return Path.of(resource.substring("file:".length()).replaceFirst("^//(?=/)", ""));
    }

    private MappingResource resource(String name, Map<String, String> parameters) {
        ClassLoader loader = classLoader();
        if (name.startsWith("file:")) {
            Path file = pathOf(name);
            Path beside = rulesFolder().resolve(file);
            Path found = Files.notExists(file) && Files.exists(beside) ? beside : file;
            return new MappingResource(found.toAbsolutePath().normalize().toUri(), parameters, loader)
                    .among(List.of(Path.of("").toAbsolutePath(), rulesFolder().toAbsolutePath()));
        }
        try {
            if (name.startsWith(MappingKind.CLASS)) {
                return new MappingResource(new URI(name), parameters, loader);
            }
            if (name.matches("(ref|bean|mem|base64|gzip):.*")) { // these have no URL
                try (InputStream in = ResourceHelper.resolveMandatoryResourceAsInputStream(context, name)) {
                    return MappingResource.holding(in.readAllBytes(), parameters, loader);
                }
            }
            Resource found = ResourceHelper.resolveMandatoryResource(context, name);
            URL url = found.getURL();
            if (url == null) {
                throw new FileNotFoundException(name);
            }
            URI uri = url.toURI();
            return new MappingResource(
                    url.getProtocol().equals("file") ? Path.of(uri).toUri() : uri, parameters, loader);
        } catch (FileNotFoundException e) {
            throw new MappingException(name + " is not on the class path; a file is written file:PATH", e);
        } catch (IOException | URISyntaxException | IllegalArgumentException e) {
            throw new MappingException(name + " cannot be read: " + e.getMessage(), e);
        }
    }

    /** Under OSGi, the application's loader does not see the engines, and ours does not see the application. */
    private ClassLoader classLoader() {
        ClassLoader ours = Objects.requireNonNull(MappingLibrary.class.getClassLoader());
        ClassLoader application = context.getApplicationContextClassLoader();
        for (ClassLoader above = application; above != null; above = above.getParent()) {
            if (above.equals(ours)) {
                return Objects.requireNonNull(application);
            }
        }
        return application == null
                ? ours
                : new ClassLoader(ours) {
                    @Override
                    protected Class<?> findClass(String name) throws ClassNotFoundException {
                        return application.loadClass(name);
                    }

                    @Override
                    protected @Nullable URL findResource(String name) {
                        return application.getResource(name);
                    }
                };
    }

    private static Mapping compile(MappingResource resource) throws IOException {
        if (MODULE != null) {
            return MODULE.load(resource);
        }
        MappingKind kind = MappingKind.of(resource);
        if (kind != MappingKind.STYLESHEET) {
            throw needsModule("It is " + kind);
        }
        Stylesheet stylesheet = Stylesheet.read(resource);
        if (stylesheet.version() >= 2) {
            throw new MappingException("It is XSLT " + stylesheet.version() + ", which needs "
                    + MappingModule.DEPENDENCY + " and net.sf.saxon:Saxon-HE");
        }
        for (QName call : JaxpMapping.beyondJdk(stylesheet)) {
            if (!stylesheet.guards(call)) {
                throw needsModule("It calls " + call.getLocalPart() + " of " + call.getNamespaceURI());
            }
        }
        return JaxpMapping.onJdk(stylesheet);
    }

    private static MappingException needsModule(String what) {
        return new MappingException(what + ", which needs " + MappingModule.DEPENDENCY);
    }

    /** One mapping. It is compiled again when one of its files has changed. */
    final class Entry {
        private final Name name;
        private volatile @Nullable Compiled compiled;

        private record Compiled(MappingResource resource, Mapping mapping) {}

        private Entry(Name name) {
            this.name = name;
        }

        Mapping mapping() {
            Compiled known = compiled;
            return known == null || known.resource.hasChanged() ? compileIfNeeded() : known.mapping;
        }

        private synchronized Mapping compileIfNeeded() {
            Compiled known = compiled;
            if (known != null && !known.resource.hasChanged()) {
                return known.mapping;
            }
            MappingResource resource = resource(name.resource, name.parameters);
            try {
                known = new Compiled(resource, compile(resource));
            } catch (NoSuchFileException e) {
                throw failure(e.getFile() + ": no such file", e);
            } catch (MappingException e) {
                throw failure(String.valueOf(e.getMessage()), e);
            } catch (IOException | LinkageError | StackOverflowError e) {
                throw failure(e.toString(), e);
            }
            compiled = known;
            return known.mapping;
        }

        private MappingException failure(String reason, Throwable cause) {
            return new MappingException(name.resource + " cannot be loaded: " + reason, cause);
        }
    }
}
