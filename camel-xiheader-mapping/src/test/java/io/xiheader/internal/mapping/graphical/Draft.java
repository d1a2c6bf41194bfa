// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.graphical;

import io.xiheader.content.Content;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.MappingRun;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes a mapping and its target schema to a folder, and runs it. */
final class Draft {
    static final int MANY = Integer.MAX_VALUE;

    private final Path folder;
    private final StringBuilder bricks = new StringBuilder();
    private final StringBuilder libraries = new StringBuilder();
    private final Map<String, String> options = new HashMap<>();
    private String links = link(1, "xsd", "out.xsd");
    private String trailer = "";

    /** A target element and what is connected to it, which may be null. */
    record Field(String name, int min, int max, Box input, List<Field> children) {
        String xsd(boolean root) {
            return "<element name='" + name + "'"
                    + (root ? "" : " minOccurs='" + min + "' maxOccurs='" + (max == MANY ? "unbounded" : max) + "'")
                    + (children.isEmpty()
                            ? " type='string'/>"
                            : children.stream()
                                    .map(child -> child.xsd(false))
                                    .collect(Collectors.joining(
                                            "", "><complexType><sequence>", "</sequence></complexType></element>")));
        }
    }

    Draft(Path folder) {
        this.folder = folder;
    }

    static Field field(String name, int min, int max, Box input, Field... children) {
        return new Field(name, min, max, input, List.of(children));
    }

    static String link(int position, String type, String name) {
        return "<lnkRole role='TARGET_IFR_MESS' kpos='%d'><lnk><key typeID='%s'><elem>%s</elem></key></lnk></lnkRole>"
                .formatted(position, type, name);
    }

    static String schema(String content) {
        return "<schema xmlns='http://www.w3.org/2001/XMLSchema'>" + content + "</schema>";
    }

    /** The target's root is Out, and has these fields. */
    Draft out(Field... fields) {
        Field root = field("Out", 1, 1, null, fields);
        connect("", root);
        return file("out.xsd", schema(root.xsd(true)));
    }

    /** Children come first, since the schema must decide the order. */
    private void connect(String parent, Field field) {
        String path = parent + "/" + field.name;
        for (int i = field.children.size() - 1; i >= 0; i--) {
            connect(path, field.children.get(i));
        }
        if (field.input != null) {
            map(path, field.input);
        }
    }

    Draft map(String path, Box input) {
        bricks.append("<brick type='Dst' path='" + path + "'>" + input.argument(0) + "</brick>");
        return this;
    }

    Draft disable(String path) {
        bricks.append("<brick type='Dst' path='" + path
                + "'><properties><property name='switchedOff'>true</property></properties></brick>");
        return this;
    }

    Draft links(String xml, String afterMetaData) {
        links = xml;
        trailer = afterMetaData;
        return this;
    }

    Draft library(String name, String content) {
        libraries.append("<entry name='" + name + "'>" + content + "</entry>");
        return this;
    }

    /** Its key is its name with "key" before it. Each argument is "role type name". */
    static String function(String name, int cacheType, String body, String... arguments) {
        return "<functionmodel><signature cacheType='" + cacheType + "'>"
                + Stream.of(arguments)
                        .map(each -> "<argument tp='%s' jtp='%s' nm='%s'/>".formatted((Object[]) each.split(" ", -1)))
                        .collect(Collectors.joining())
                + "</signature><name>" + name + "</name><key>key" + name + "</key><implementation><javaText><![CDATA["
                + body
                + "]]></javaText></implementation></functionmodel>";
    }

    Draft functions(String... parts) {
        return library("own", "<functionstorage>" + String.join("", parts) + "</functionstorage>");
    }

    Draft option(String name, String value) {
        options.put(name, value);
        return this;
    }

    Draft file(String path, String content) {
        try {
            Path file = folder.resolve("mapping").resolve(path).normalize();
            Files.createDirectories(file.getParent());
            Files.writeString(file, content);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String tool() {
        return "<mappingtool><project><libstorage>" + libraries + "</libstorage><transformation>" + bricks
                + "<namespaces><properties><property name='urn:out'>o</property><property name='urn:in'>i</property>"
                + "<property name='http://sap.com/xi/XI/SplitAndMerge'>ns0</property></properties></namespaces>"
                + "</transformation></project></mappingtool>";
    }

    String xml(String metaData) {
        return "<xiObj xmlns='urn:sap-com:xi'><generic><lnks>" + links + "</lnks></generic><content><XiTrafo><MetaData>"
                + metaData + "</MetaData>" + trailer + "</XiTrafo></content></xiObj>";
    }

    static String blob(String entry, String content) throws IOException {
        return "<blob zipped='true'>!zip!"
                + Base64.getMimeEncoder()
                        .encodeToString(zip("value", zip(entry, content.getBytes(StandardCharsets.UTF_8))))
                + "</blob>";
    }

    private static byte[] zip(String entry, byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry(entry));
            zip.write(content);
        }
        return bytes.toByteArray();
    }

    Mapping load() throws IOException {
        return load(tool());
    }

    Mapping load(String metaData) throws IOException {
        file("test.mmap", xml(metaData));
        return load(folder.resolve("mapping/test.mmap"), options);
    }

    static Mapping load(Path file, Map<String, String> options) throws IOException {
        return MessageMapping.load(new MappingResource(file.toUri(), options, Draft.class.getClassLoader()));
    }

    /** What the root holds, for a source whose root In holds this. */
    String run(String content) throws IOException {
        return run(load(), new MappingRun(XiHeader.EMPTY), "<In>" + content + "</In>")
                .replaceAll("^<Out/?>|</Out>$", "");
    }

    /** The document without its declaration. */
    static String run(Mapping mapping, MappingRun run, String document) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        run.apply(mapping, Content.of(document.getBytes(StandardCharsets.UTF_8)), out);
        return out.toString(StandardCharsets.UTF_8).replace("<?xml version=\"1.0\" encoding=\"UTF-8\"?>", "");
    }
}
