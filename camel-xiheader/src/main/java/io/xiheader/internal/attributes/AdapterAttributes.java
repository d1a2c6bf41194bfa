// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.attributes;

import io.xiheader.header.DynamicConfiguration;
import io.xiheader.header.XiHeader;
import io.xiheader.routing.Operand;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.routing.Sender;
import io.xiheader.routing.SenderOption;
import java.nio.charset.Charset;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The attributes of PI's adapters, as sources fill them and receivers obey them. */
public final class AdapterAttributes {
    /** How the namespaces of PI's adapters begin. */
    public static final String ADAPTERS = "http://sap.com/xi/XI/System/";

    public static final String FILE = ADAPTERS + "File";
    public static final String JMS = ADAPTERS + "JMS";
    public static final String SOAP = ADAPTERS + "SOAP";
    public static final String REST = ADAPTERS + "REST";

    public static final String FILE_NAME = "FileName";
    public static final String DIRECTORY = "Directory";
    public static final String FILE_TYPE = "FileType";
    public static final String FILE_ENCODING = "FileEncoding";
    public static final String TEMP_FILE_NAME = "TargetTempFileName";
    /** So PI spells it. */
    public static final String CORRELATION_ID = "DCJMSCorreleationID";

    public static final String TYPE = "DCJMSType";
    public static final String PRIORITY = "DCJMSPriority";
    public static final String EXPIRATION = "DCJMSExpiration";

    /** What a receiver's {@code attributes} may list. */
    public static final List<String> OBEYED_BY_FILES =
            List.of(FILE_NAME, DIRECTORY, FILE_TYPE, FILE_ENCODING, TEMP_FILE_NAME);

    public static final List<String> OBEYED_BY_JMS = List.of(CORRELATION_ID, TYPE, PRIORITY, EXPIRATION);

    private static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** The JMS header of each attribute. */
    private static final Map<String, String> JMS_HEADERS = new TreeMap<>(Map.of(
            "DCJMSMessageID",
            "JMSMessageID",
            CORRELATION_ID,
            "JMSCorrelationID",
            TYPE,
            "JMSType",
            PRIORITY,
            "JMSPriority",
            EXPIRATION,
            "JMSExpiration",
            "DCJMSTimestamp",
            "JMSTimestamp",
            "DCJMSRedelivered",
            "JMSRedelivered",
            "DCJMSDeliveryMode",
            "JMSDeliveryMode",
            "DCJMSReplyTo",
            "JMSReplyTo"));

    private AdapterAttributes() {}

    /** The attributes of a file that a source took. The host is empty for a file on a disk. */
    public static DynamicConfiguration ofFile(
            Sender sender, String name, String folder, String host, long size, Instant modified) {
        Optional<Charset> encoding = sender.option(SenderOption.ENCODING);
        boolean text =
                encoding.isPresent() || sender.option(SenderOption.CONVERSION).isPresent();
        DynamicConfiguration attributes = DynamicConfiguration.EMPTY
                .with(FILE, FILE_NAME, name)
                .with(FILE, DIRECTORY, folder)
                .with(FILE, FILE_TYPE, text ? "txt" : "bin")
                .with(FILE, "SourceFileSize", Long.toString(size))
                .with(FILE, "SourceFileTimestamp", TIMESTAMP.format(modified));
        if (encoding.isPresent()) {
            attributes = attributes.with(FILE, FILE_ENCODING, encoding.get().name());
        }
        return host.isEmpty() ? attributes : attributes.with(FILE, "SourceFTPHost", host);
    }

    /** None unless the headers are those of a message from a broker. */
    public static DynamicConfiguration ofJms(Function<String, @Nullable Object> headers) {
        Map<String, String> attributes = new LinkedHashMap<>();
        if (headers.apply("JMSMessageID") != null) {
            JMS_HEADERS.forEach((name, header) -> {
                // A correlation id may be padded with zero bytes, or be raw bytes, which XML cannot hold.
                String value = Objects.toString(headers.apply(header), "").trim();
                if (!value.isEmpty() && value.chars().noneMatch(Character::isISOControl)) {
                    attributes.put(DynamicConfiguration.key(JMS, name), value);
                }
            });
        }
        return DynamicConfiguration.of(attributes);
    }

    /** Whether a source of this kind ever fills the attribute. */
    static boolean fills(SourceKind kind, Sender sender, Operand.Dynamic attribute) {
        DynamicConfiguration example = kind == SourceKind.JMS
                ? ofJms(header -> header)
                : ofFile(sender, "", "", kind == SourceKind.FOLDER ? "" : "host", 0, Instant.EPOCH);
        return example.get(attribute.namespace(), attribute.name()).isPresent();
    }

    /** The attribute's value in a message, if the receiver lists it and the message has it. */
    public static Optional<String> obeyed(Receiver receiver, XiHeader header, String name) {
        return obeys(receiver, name)
                ? header.dynamicConfiguration()
                        .get(OBEYED_BY_JMS.contains(name) ? JMS : FILE, name)
                        .filter(value -> !value.isEmpty())
                : Optional.empty();
    }

    public static boolean obeys(Receiver receiver, String name) {
        return receiver.option(ReceiverOption.ATTRIBUTES).orElse(List.of()).contains(name);
    }
}
