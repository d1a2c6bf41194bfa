// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.xiheader.component.exchange.XiException;
import io.xiheader.component.exchange.XiException.Prospect;
import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Part;
import io.xiheader.header.HeaderField;
import io.xiheader.header.MessageId;
import io.xiheader.header.XiHeader;
import io.xiheader.internal.arrival.Arrival;
import io.xiheader.internal.attributes.AdapterAttributes;
import io.xiheader.internal.attributes.Variable;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.ReceiverVariables;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.queue.ClaimedNames;
import io.xiheader.routing.Receiver;
import io.xiheader.routing.ReceiverOption;
import io.xiheader.rules.RuleSet;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.util.function.ThrowingConsumer;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/**
 * The name that a receiver's settings give a copy's file. Whatever a message says, the name stays below the receiver's
 * folder. Thread-safe.
 */
final class FileNaming {
    /** The exchange property that holds the name. It is worked out before a conversion, while the document is XML. */
    private static final String PROPERTY = "CamelXiFileName";

    /** The exchange property that holds the pattern of a temporary name, if the message gives one. */
    static final String TEMPORARY = "CamelXiTempFileName";

    private static final int MAX_BYTES = 255;

    private static final int MAX_ATTACHMENT_NAME = 40;
    private static final Pattern UNFIT = Pattern.compile("[/\\\\:*?\"<>|\\p{Cc}]");
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss-SSS", Locale.ROOT);
    private static final AtomicLong LAST_STAMP = new AtomicLong();

    private final Receiver receiver;
    private final @Nullable FileCounter counter;

    /** Tells what a folder holds under a name. */
    interface Folder {
        boolean has(String name) throws IOException;

        /** Tells the file from those in other folders and on other servers. */
        String placeOf(String name);

        /** Those of all files in the folder that this one is to be in. */
        List<String> namesBeside(String name) throws IOException;

        /** Whether a file has this name, and other bytes than these. */
        boolean holdsOther(String name, Content content) throws IOException;
    }

    FileNaming(Receiver receiver) {
        this.receiver = receiver;
        this.counter = mode().equals("addCounter")
                ? new FileCounter(receiver.option(ReceiverOption.COUNTER).orElse("00000"))
                : null;
    }

    /** Notes on the copy the name that its receiver's {@code fileName} gives, if there is one. */
    static void prepare(Exchange copy, Receiver receiver, RuleSet rules) {
        copy.removeProperty(PROPERTY);
        copy.removeProperty(TEMPORARY);
        if (AdapterAttributes.obeys(receiver, AdapterAttributes.TEMP_FILE_NAME)) {
            AdapterAttributes.obeyed(receiver, XiHeaders.of(copy.getMessage()), AdapterAttributes.TEMP_FILE_NAME)
                    .ifPresent(name ->
                            copy.setProperty(TEMPORARY, UNFIT.matcher(name).replaceAll("_")));
        }
        if (!AdapterAttributes.obeys(receiver, AdapterAttributes.FILE_NAME)) {
            ReceiverVariables variables = ReceiverVariables.of(receiver, rules, copy.getMessage());
            receiver.option(ReceiverOption.FILE_NAME)
                    .ifPresent(name -> copy.setProperty(PROPERTY, filled(name, variables)));
        }
    }

    /** The receiver with the encoding that the message asks for, if it obeys that. */
    static Receiver withEncodingOf(Message message, Receiver receiver) {
        if (receiver.option(ReceiverOption.ATTRIBUTES).isEmpty()) {
            return receiver;
        }
        XiHeader header = XiHeaders.of(message);
        Map<String, String> options = new LinkedHashMap<>(receiver.options());
        String key = ReceiverOption.ENCODING.key();
        AdapterAttributes.obeyed(receiver, header, AdapterAttributes.FILE_ENCODING)
                .ifPresent(name -> options.put(key, name));
        if (AdapterAttributes.obeyed(receiver, header, AdapterAttributes.FILE_TYPE)
                .orElse("")
                .equals("bin")) {
            options.remove(key);
        }
        try {
            return new Receiver(receiver.party(), receiver.service(), receiver.scheme(), receiver.endpoint(), options);
        } catch (IllegalArgumentException e) {
            throw new XiException(
                    Prospect.PERMANENT, "The message's attribute FileEncoding names no known encoding", e);
        }
    }

    /** {@code overwrite} or {@code append}; else empty, and no file is replaced. */
    String ruleForExisting() {
        return Set.of("overwrite", "append").contains(mode()) ? mode() : "";
    }

    /**
     * The file's path below the receiver's folder.
     *
     * @param folder that folder's absolute path
     * @param otherwise the name that the URI or the route gives, if any
     */
    String pathOf(Exchange copy, String folder, Supplier<Optional<String>> otherwise) {
        XiHeader header = XiHeaders.of(copy.getMessage());
        String id = header.get(HeaderField.MESSAGE_ID);
        Optional<String> given = required(header, AdapterAttributes.FILE_NAME)
                .map(FileNaming::plain)
                .or(() -> Optional.ofNullable(copy.getProperty(PROPERTY, String.class)))
                .or(otherwise);
        String name = given.map(text -> switch (mode()) {
                    case "addMessageId" ->
                        beforeExtension(text, header.messageId().normalized());
                    case "addTimeStamp" -> beforeExtension(text, stamp());
                    default -> text;
                })
                .orElse(id);
        if (name.substring(name.lastIndexOf('/') + 1).getBytes(UTF_8).length > MAX_BYTES) {
            throw new XiException(Prospect.PERMANENT, "The file's name is longer than " + MAX_BYTES + " bytes");
        }
        return required(header, AdapterAttributes.DIRECTORY)
                        .map(path -> below(folder, path))
                        .orElse("")
                + name;
    }

    /** Nothing is stored if the name tells whose it is, or if a rule says what to do about a file that exists. */
    NameClaim claim(Exchange copy, String wanted, Folder folder, boolean hasRule) throws IOException {
        String id = XiHeaders.field(copy.getMessage(), HeaderField.MESSAGE_ID);
        ClaimedNames names = hasRule || holdsId(wanted, id)
                ? ClaimedNames.NONE
                : Arrival.of(copy).fileNames();
        String parent = folder.placeOf(wanted.substring(0, FilenameUtils.indexOfLastSeparator(wanted) + 1));
        MessageId holder = MessageId.derivedFrom(id, receiver.address().toString(), parent);
        return new NameClaim(names, holder, folder, copy.getMessage());
    }

    /** Has the file written under its earlier name; or else under this path, with its number if the receiver counts. */
    <E extends Exception> void write(String wanted, NameClaim claim, ThrowingConsumer<String, E> writer)
            throws IOException, E {
        try {
            if (counter == null) {
                writer.accept(claim.earlier().orElse(wanted));
            } else {
                counter.write(wanted, claim, writer);
            }
        } catch (Exception e) {
            claim.giveUp();
            throw e;
        }
    }

    /**
     * A name that no other message's file has. A name that several messages want gets the id. Without a queue two
     * senders may use one id too, so it is numbered after that. A repeat gets the name of its earlier file.
     */
    static String free(String wanted, Message copy, NameClaim claim) throws IOException {
        String id = XiHeaders.field(copy, HeaderField.MESSAGE_ID);
        boolean taken =
                !holdsId(wanted, id) && (holdsOtherAttachment(wanted, copy, claim.folder()) || !claim.take(wanted));
        String own = taken ? beforeExtension(wanted, "~" + id) : wanted;
        String name = own;
        for (int number = 2; holdsOther(name, copy, claim.folder()); number++) {
            name = beforeExtension(own, "~" + number);
        }
        if (!name.equals(wanted)) {
            claim.hold(name);
        }
        return name;
    }

    /** Whether this file or one of its attachments is there with other bytes than the copy's. */
    static boolean holdsOther(String mainFile, Message copy, Folder folder) throws IOException {
        return folder.holdsOther(mainFile, Bodies.of(copy)) || holdsOtherAttachment(mainFile, copy, folder);
    }

    /** What the attachments are named after where the main file's name is fixed, so that they replace no others. */
    static String freeForAttachments(String mainFile, Message copy, Folder folder) throws IOException {
        return holdsOtherAttachment(mainFile, copy, folder)
                ? beforeExtension(mainFile, "~" + XiHeaders.field(copy, HeaderField.MESSAGE_ID))
                : mainFile;
    }

    /** A reader takes the main file first, which does not free the names of its attachments. */
    private static boolean holdsOtherAttachment(String mainFile, Message copy, Folder folder) throws IOException {
        int number = 0;
        for (Part attachment : XiDocuments.attachments(copy)) {
            if (folder.holdsOther(ofAttachment(mainFile, ++number, attachment), attachment.content())) {
                return true;
            }
        }
        return false;
    }

    /** A name that no other file has. Unless the message says otherwise it starts with a dot, which most readers pass over. */
    static String temporary(Exchange copy) {
        return beforeExtension(
                copy.getProperty(TEMPORARY, "..part", String.class),
                UUID.randomUUID().toString());
    }

    static boolean holdsId(String name, String id) {
        return name.replace("-", "")
                .toLowerCase(Locale.ROOT)
                .contains(id.replace("-", "").toLowerCase(Locale.ROOT));
    }

    /** Has the end of the sender's name for it, with only characters that mean nothing in a path or a shell. */
    static String ofAttachment(String mainFile, int number, Part attachment) {
        String plain = attachment.name().replaceAll("[^A-Za-z0-9._-]", "_");
        return mainFile + "." + number + "."
                + plain.substring(Math.max(0, plain.length() - MAX_ATTACHMENT_NAME))
                        .replaceAll("\\.(?=\\.|$)", "_");
    }

    /** A text from a message as one name, which is neither hidden nor {@code ..}. */
    static String plain(String text) {
        return UNFIT.matcher(text).replaceAll("_").replaceFirst("^\\.", "_");
    }

    private String mode() {
        return receiver.option(ReceiverOption.FILE_MODE).orElse("");
    }

    private Optional<String> required(XiHeader header, String attribute) {
        Optional<String> value = AdapterAttributes.obeyed(receiver, header, attribute);
        if (value.isEmpty() && AdapterAttributes.obeys(receiver, attribute)) {
            throw new XiException(Prospect.PERMANENT, "The message lacks the attribute " + attribute);
        }
        return value;
    }

    private static String filled(String template, ReceiverVariables variables) {
        List<String> names = new ArrayList<>();
        for (String part : template.split("/", -1)) {
            String name = Variable.IN_FILE_NAME
                    .matcher(part)
                    .replaceAll(found -> Matcher.quoteReplacement(
                            UNFIT.matcher(variables.value(found.group(1))).replaceAll("_")));
            names.add(part.startsWith(".") && !name.matches("[. ]+") ? name : name.replaceFirst("^\\.", "_"));
        }
        return String.join("/", names);
    }

    /** A message's folder as a path below the receiver's, with a slash at its end unless it is empty. */
    private static String below(String folder, String directory) {
        String root = folder.replace('\\', '/').replaceFirst("/*$", "/");
        String path = directory.replace('\\', '/') + "/";
        boolean inside = path.startsWith(root);
        List<String> names = Stream.of(
                        path.substring(inside ? root.length() : 0).split("/", -1))
                .filter(name -> !name.isEmpty() && !name.equals("."))
                .toList();
        if (names.contains("..") || (!inside && path.matches("(?s)(\\w:)?/.*"))) {
            throw new XiException(
                    Prospect.PERMANENT, "The message's attribute Directory leads out of the receiver's folder");
        }
        return names.stream().map(name -> plain(name) + "/").collect(Collectors.joining());
    }

    private static String stamp() {
        long millis = LAST_STAMP.updateAndGet(last -> Math.max(last + 1, System.currentTimeMillis()));
        return STAMP.format(Instant.ofEpochMilli(millis).atZone(ZoneId.systemDefault()));
    }

    static String beforeExtension(String name, String text) {
        int dot = FilenameUtils.indexOfExtension(name);
        return dot < 0 ? name + text : name.substring(0, dot) + text + name.substring(dot);
    }
}
