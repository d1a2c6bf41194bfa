// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A file of a mapping, and what loading it needs. It notes each local file that is read through it or its relatives, so
 * that a change to any of them has the mapping compiled again.
 */
public final class MappingResource {
    private final URI uri;
    private final Map<String, String> parameters;
    private final ClassLoader classLoader;
    private final Map<Path, String> stamps;
    private final List<Path> serverFolders;
    private byte @Nullable [] held;

    /** The URI is a {@code file:} or {@code jar:} URL, or whatever else a class loader gives. */
    public MappingResource(URI uri, Map<String, String> parameters, ClassLoader classLoader) {
        this(uri, parameters, classLoader, new ConcurrentHashMap<>(), List.of());
    }

    private MappingResource(
            URI uri,
            Map<String, String> parameters,
            ClassLoader classLoader,
            Map<Path, String> stamps,
            List<Path> serverFolders) {
        this.uri = uri;
        this.parameters = Map.copyOf(parameters);
        this.classLoader = classLoader;
        this.stamps = stamps;
        this.serverFolders = serverFolders;
    }

    /** A resource that has no URL, and so no relatives. */
    public static MappingResource holding(byte[] bytes, Map<String, String> parameters, ClassLoader classLoader) {
        MappingResource resource = new MappingResource(URI.create("memory:mapping"), parameters, classLoader);
        resource.held = bytes;
        return resource;
    }

    public URI uri() {
        return uri;
    }

    /** The file's name, without its folder. */
    public String name() {
        String path = uri.getSchemeSpecificPart();
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** The query of the mapping's URI: options that matter at loading, and the parameters of every run. */
    public Map<String, String> parameters() {
        return parameters;
    }

    /** Sees the user's jars and SAP's types. */
    public ClassLoader classLoader() {
        return classLoader;
    }

    /** The local file, if it is one. */
    public Optional<Path> file() {
        return "file".equals(uri.getScheme()) ? Optional.of(Path.of(uri)) : Optional.empty();
    }

    public byte[] read() throws IOException {
        if (held != null) {
            return held;
        }
        Optional<Path> file = file();
        if (file.isPresent()) {
            stamps.putIfAbsent(file.get(), stamp(file.get()));
            return Files.readAllBytes(file.get());
        }
        try (InputStream in = uri.toURL().openStream()) {
            return in.readAllBytes();
        }
    }

    /** Another file of the same mapping, by its path from this one's folder. It need not exist. */
    public MappingResource resolve(String path) {
        try {
            Optional<Path> file = file();
            return at(
                    file.isPresent()
                            ? file.get().resolveSibling(path).normalize().toUri()
                            : new URL(uri.toURL(), path.replace(" ", "%20")).toURI());
        } catch (IOException | URISyntaxException | IllegalArgumentException e) {
            throw new MappingException("'" + path + "' is no path", e);
        }
    }

    /** Another file of the same mapping. */
    public MappingResource at(URI other) {
        return new MappingResource(other, parameters, classLoader, stamps, serverFolders);
    }

    /** The same file, as a step that has its own parameters or jars. */
    public MappingResource with(Map<String, String> ownParameters, ClassLoader ownLoader) {
        return new MappingResource(uri, ownParameters, ownLoader, stamps, serverFolders);
    }

    /** The same file, knowing the folders in which the server has its rules, secrets and messages. */
    public MappingResource among(List<Path> folders) {
        return new MappingResource(uri, parameters, classLoader, stamps, folders);
    }

    /** Whether its folder holds more than mappings: it is or holds one of the server's, or is a root of the class path. */
    public boolean sharesFolder() throws IOException {
        Optional<Path> file = file();
        if (file.isPresent()) {
            Path folder = Objects.requireNonNull(file.get().getParent()).toRealPath();
            for (Path other : serverFolders) {
                if (Files.exists(other) && other.toRealPath().startsWith(folder)) {
                    return true;
                }
            }
        }
        URL atRoot = classLoader.getResource(name());
        return atRoot != null && URI.create(atRoot.toString()).equals(uri);
    }

    /** Whether a local file that was read is no longer what it was. */
    public boolean hasChanged() {
        return stamps.entrySet().stream().anyMatch(read -> !read.getValue().equals(stamp(read.getKey())));
    }

    private static String stamp(Path file) {
        File plain = file.toFile();
        return plain.lastModified() + " " + plain.length();
    }
}
