// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.mappings;

import io.xiheader.header.InterfaceName;
import io.xiheader.internal.importer.directory.NotCarriedOver;
import io.xiheader.internal.importer.directory.Repository;
import io.xiheader.internal.importer.output.OutputFolder;
import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.graphical.MappingNeeds;
import io.xiheader.internal.mapping.graphical.model.ObjectLink;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.w3c.dom.Element;

/** Writes the programs of operation mappings below {@value #FOLDER}, each once. */
final class Programs {
    static final String FOLDER = "mappings";

    private static final int MAX_UNPACKED = 64 << 20;

    /**
     * A step that is ready to run. Paths start in {@value #FOLDER}.
     *
     * @param parameters those that it is known to read
     * @param readsValueMappings whether it is known to
     */
    record Step(String program, Set<String> jars, Set<String> parameters, boolean readsValueMappings) {}

    private final Repository repository;
    private final OutputFolder folder;
    private final Map<List<String>, Step> written = new HashMap<>();
    private final Map<String, Set<String>> jarsByNamespace = new HashMap<>();

    Programs(Repository repository, OutputFolder folder) {
        this.repository = repository;
        this.folder = folder;
    }

    /** Throws a {@link NotCarriedOver} if the exports lack a part of it. */
    Step write(Repository.Link link) throws IOException {
        Step step = written.get(link.key());
        if (step == null) {
            step = switch (link.type()) {
                case "XI_TRAFO" -> graphical(repository.get("XI_TRAFO", link.name(), "message mapping"));
                case "MAP_ARCHIVE_PRG" -> archived(link);
                default ->
                    throw new NotCarriedOver("its step " + link.part(0) + " is a program of the type " + link.type()
                            + ", which does not run here");
            };
            written.put(link.key(), step);
        }
        return step;
    }

    Step graphical(Repository.Item mapping) throws IOException {
        byte[] bytes = mapping.bytes();
        String own = folder.pathFor(FOLDER, mapping.name().name(), "", List.of("XI_TRAFO", mapping.name()));
        String file = local(own) + ".mmap";
        MappingNeeds needs;
        try {
            needs = MappingNeeds.of(bytes);
        } catch (MappingException e) {
            throw new NotCarriedOver(
                    "the message mapping " + mapping.name().name() + " cannot be read: " + e.getMessage());
        }
        folder.write(own, file, bytes);
        for (Map.Entry<String, byte[]> schema : schemas(needs).entrySet()) {
            folder.write(own, schema.getKey(), schema.getValue());
        }
        Set<String> jars = new TreeSet<>();
        List<InterfaceName> archives = new ArrayList<>(
                needs.archives().stream().map(TargetSchemas::nameOf).toList());
        for (ObjectLink link : needs.libraries()) {
            Repository.Item library = repository.get("FUNC_LIB", TargetSchemas.nameOf(link), "function library");
            folder.write(own, link.fileName() + ".xml", library.bytes());
            library.links().stream()
                    .filter(used -> used.type().equals("TRAFO_JAR"))
                    .forEach(used -> archives.add(used.name()));
        }
        for (InterfaceName archive : archives) {
            // One that is missing may not be needed. If it is, the mapping says so when it is loaded.
            if (repository.has("TRAFO_JAR", archive)) {
                jar(repository.get("TRAFO_JAR", archive, "imported archive")).ifPresent(jars::add);
            }
        }
        return new Step(
                local(own) + "/" + file,
                jars,
                needs.parameters(),
                !needs.valueMappings().isEmpty());
    }

    private Map<String, byte[]> schemas(MappingNeeds needs) throws IOException {
        try {
            return TargetSchemas.of(needs.targets(), repository, folder);
        } catch (NotCarriedOver e) {
            if (needs.storesTarget()) {
                return Map.of();
            }
            throw e;
        }
    }

    private Step archived(Repository.Link link) throws IOException {
        Repository.Item archive = repository.get("TRAFO_JAR", link.name(), "imported archive");
        Set<String> jars = jarsOf(archive.name().namespace());
        if (link.part(2).equals("class")) {
            return new Step("class:" + link.part(3).replace('/', '.'), jars, Set.of(), false);
        }
        String own = folder.pathFor(FOLDER, archive.name().name(), "", List.of("TRAFO_JAR", archive.name()));
        String wanted = link.part(3) + "." + link.part(2);
        Map<String, byte[]> entries = entries(archive);
        // In SAP's own content, some archives have one more folder on top than their links say.
        List<String> found = entries.containsKey(wanted)
                ? List.of(wanted)
                : entries.keySet().stream()
                        .filter(name -> name.endsWith("/" + wanted))
                        .toList();
        if (found.size() != 1) {
            throw new NotCarriedOver("the imported archive " + archive.name().name() + " has no " + wanted);
        }
        for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
            if (!entry.getKey().endsWith(".class")) {
                folder.write(own, entry.getKey(), entry.getValue());
            }
        }
        return new Step(local(own) + "/" + found.get(0), jars, Set.of(), false);
    }

    /** In PI, a program sees the classes of all archives of its namespace. */
    private Set<String> jarsOf(String namespace) throws IOException {
        Set<String> jars = jarsByNamespace.get(namespace);
        if (jars == null) {
            jars = new TreeSet<>();
            for (Repository.Item archive : repository.all("TRAFO_JAR")) {
                if (archive.name().namespace().equals(namespace)) {
                    jar(archive).ifPresent(jars::add);
                }
            }
            jarsByNamespace.put(namespace, jars);
        }
        return jars;
    }

    /** Empty if the archive has no classes. */
    private Optional<String> jar(Repository.Item archive) throws IOException {
        if (entries(archive).keySet().stream().noneMatch(name -> name.endsWith(".class"))) {
            return Optional.empty();
        }
        String file = local(folder.pathFor(FOLDER, archive.name().name(), ".jar", archive.name()));
        folder.write(FOLDER, file, zip(archive));
        return Optional.of(file);
    }

    private static byte[] zip(Repository.Item archive) throws IOException {
        Element content = RepositoryXml.content(archive);
        byte[] bytes = Base64.getMimeDecoder()
                .decode(RepositoryXml.text(content, "blob").replaceFirst("^!\\w+!", ""));
        boolean wrapped = RepositoryXml.all(content, "blob").stream()
                .anyMatch(blob -> blob.getAttribute("zipped").equals("true"));
        return wrapped ? unpack(bytes, archive).getOrDefault("value", new byte[0]) : bytes;
    }

    private static Map<String, byte[]> entries(Repository.Item archive) throws IOException {
        return unpack(zip(archive), archive);
    }

    private static Map<String, byte[]> unpack(byte[] bytes, Repository.Item archive) throws IOException {
        String named = "the imported archive " + archive.name().name();
        Map<String, byte[]> entries = new TreeMap<>();
        int left = MAX_UNPACKED;
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(bytes), StandardCharsets.ISO_8859_1)) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                byte[] content = zip.readNBytes(left + 1);
                left -= content.length;
                if (left < 0) {
                    throw new NotCarriedOver(named + " unpacks to more than " + (MAX_UNPACKED >> 20) + " MB");
                }
                if (!entry.isDirectory()) {
                    entries.put(entry.getName().replace('\\', '/'), content);
                }
            }
        } catch (ZipException | EOFException e) {
            throw new NotCarriedOver(named + " is damaged");
        }
        return entries;
    }

    private static String local(String path) {
        return path.substring(FOLDER.length() + 1);
    }
}
