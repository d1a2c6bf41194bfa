// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping;

import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.HeaderField;
import io.xiheader.header.InterfaceName;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.content.XmlContent;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One message on its way through a mapping: what the mapping may read, and what it sets. For one thread. */
public final class MappingRun {
    private static final ThreadLocal<@Nullable MappingRun> CURRENT = new ThreadLocal<>();
    private static final Logger TRACE = LoggerFactory.getLogger("io.xiheader.mapping.trace");

    private final XiHeader header;
    private final Map<String, String> dynamicConfiguration;
    private final List<Part> attachments = new ArrayList<>();
    private final Map<String, String> outputParameters = new LinkedHashMap<>();
    private Map<String, String> parameters = Map.of();
    private ValueMappings valueMappings = ValueMappings.NONE;
    private @Nullable Lookups lookups;
    private LongConsumer memory = bytes -> {};
    private long reserved;
    private String contentType = "";
    private List<InterfaceName> split = List.of();

    public MappingRun(XiHeader header) {
        this.header = header;
        this.dynamicConfiguration =
                new LinkedHashMap<>(header.dynamicConfiguration().asMap());
    }

    /** The run that this thread is in. SAP's value mapping and look-up services are static, and are handed none. */
    public static MappingRun current() {
        MappingRun run = CURRENT.get();
        if (run == null) {
            throw new MappingException("Value mappings and look-ups work only on the thread that runs the mapping");
        }
        return run;
    }

    /** Runs a mapping as the {@link #current()} run. */
    public void apply(Mapping mapping, Content input, OutputStream output) throws IOException {
        MappingRun outer = CURRENT.get();
        CURRENT.set(this);
        long before = reserved;
        try {
            mapping.map(
                    mapping.readsXml() ? XmlContent.of(Documents.of(Part.of("", contentType, input))) : input,
                    output,
                    this);
        } catch (StackOverflowError e) {
            throw new MappingException("It recurses too deeply for the thread's stack", e);
        } finally {
            CURRENT.set(outer);
            reserve(before - reserved);
        }
    }

    public XiHeader header() {
        return header;
    }

    /** PI's runtime constants: the header's fields, and the older names that some of them have. */
    public Map<String, String> constants() {
        Map<String, String> constants = new LinkedHashMap<>(header.mappingParameters());
        constants.put("SenderName", header.get(HeaderField.INTERFACE));
        constants.put("SenderNamespace", header.get(HeaderField.INTERFACE_NAMESPACE));
        constants.put("SenderSystem", header.get(HeaderField.SENDER_SERVICE));
        constants.put("ReceiverName", header.get(HeaderField.RECEIVER_INTERFACE));
        constants.put("ReceiverNamespace", header.get(HeaderField.RECEIVER_INTERFACE_NAMESPACE));
        constants.put("ReceiverSystem", header.get(HeaderField.RECEIVER_SERVICE));
        constants.put("ConversionId", header.get(HeaderField.CONVERSATION_ID)); // as SAP's manual spells it
        return constants;
    }

    /** By {@link DynamicConfiguration#key}. What a mapping changes here goes into the message's header. */
    public Map<String, String> dynamicConfiguration() {
        return dynamicConfiguration;
    }

    /** What a mapping changes here goes into the message. */
    public List<Part> attachments() {
        return attachments;
    }

    public Map<String, String> parameters() {
        return parameters;
    }

    public MappingRun parameters(Map<String, String> values) {
        parameters = Map.copyOf(values);
        return this;
    }

    /** What the mapping exports; later steps of an operation mapping can read it. */
    public Map<String, String> outputParameters() {
        return outputParameters;
    }

    public ValueMappings valueMappings() {
        return valueMappings;
    }

    public MappingRun valueMappings(ValueMappings values) {
        valueMappings = values;
        return this;
    }

    public Lookups lookups() {
        if (lookups == null) {
            throw new MappingException("This mapping runs without look-ups");
        }
        return lookups;
    }

    public MappingRun lookups(Lookups endpoints) {
        lookups = endpoints;
        return this;
    }

    /** Call this before building a tree of about this many bytes. They are given back when the mapping returns. */
    public void reserve(long bytes) {
        reserved += bytes;
        memory.accept(bytes);
    }

    public MappingRun memory(LongConsumer budget) {
        memory = budget;
        return this;
    }

    /** The interface of each {@code MessageN} of the result, if that is a {@link SplitEnvelope} to be taken apart. */
    public List<InterfaceName> split() {
        return split;
    }

    public void split(List<InterfaceName> interfaces) {
        split = List.copyOf(interfaces);
    }

    /** The MIME type of the input, until the mapping sets that of its result. It may be empty. */
    public String contentType() {
        return contentType;
    }

    public void contentType(String type) {
        contentType = type;
    }

    /** Writes a line of the mapping's trace to the log. */
    public void trace(org.slf4j.event.Level level, @Nullable String text) {
        if (TRACE.isEnabledForLevel(level)) {
            TRACE.atLevel(level)
                    .log(
                            "{}: {}",
                            header.get(HeaderField.MESSAGE_ID),
                            String.valueOf(text).replaceAll("\\p{Cntrl}+", " "));
        }
    }
}
