// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.delivery;

import io.xiheader.component.exchange.XiHeaders;
import io.xiheader.content.Content;
import io.xiheader.content.Documents;
import io.xiheader.content.Part;
import io.xiheader.header.HeaderField;
import io.xiheader.internal.message.Bodies;
import io.xiheader.internal.message.Outlet;
import io.xiheader.internal.message.XiDocuments;
import io.xiheader.internal.support.Uris;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.component.file.GenericFileExist;
import org.apache.camel.component.file.GenericFileOperations;
import org.apache.camel.component.file.GenericFileProducer;
import org.apache.camel.support.DefaultExchange;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOUtils;

/**
 * Writes a copy into a folder: the main document under the message's id, unless the URI or the route names it, and the
 * attachments beside it. The attachments come first, so that whoever sees the main document finds them.
 */
final class FileOutlet implements Outlet {
    private static final int MAX_ATTACHMENT_NAME = 40;
    private static final List<Object> LOCKS =
            Stream.generate(Object::new).limit(64).toList();

    private final FileEndpoint endpoint;
    /** Whether the URI says what to do about a file that exists. */
    private final boolean hasOwnRule;

    private final Writer main;
    private final DurableFileOperations attachments;

    /** Takes any endpoint, so that the caller loads without camel-file. */
    static Outlet of(Endpoint endpoint) throws Exception {
        return new FileOutlet((FileEndpoint) endpoint);
    }

    private FileOutlet(FileEndpoint endpoint) throws Exception {
        endpoint.createProducer(); // checks the URI's options, and fills in their defaults
        this.endpoint = endpoint;
        this.hasOwnRule = endpoint.getFileExist() != GenericFileExist.Override || Uris.hasOption(endpoint, "fileExist");
        this.main = new Writer(endpoint);
        // The URI's charset, done file and the like are for the main document.
        FileEndpoint plain = new FileEndpoint(endpoint.getEndpointUri(), endpoint.getComponent());
        plain.setFile(endpoint.getFile());
        if (endpoint.getChmod() != null) {
            plain.setChmod(endpoint.getChmod());
        }
        this.attachments = new DurableFileOperations(plain);
    }

    @Override
    public boolean carriesAttachments() {
        return true;
    }

    @Override
    public void send(Exchange copy) throws Exception {
        Message message = copy.getMessage();
        Content payload = Bodies.of(message);
        Bodies.set(message, payload);
        String id = XiHeaders.field(message, HeaderField.MESSAGE_ID);
        boolean named = endpoint.getFileName() != null || message.getHeader(Exchange.FILE_NAME) != null;
        if (!named) {
            message.setHeader(Exchange.FILE_NAME, id);
        }
        String wanted = main.createFileName(copy);
        // Copies that want one file take turns.
        synchronized (LOCKS.get(Math.floorMod(wanted.hashCode(), LOCKS.size()))) {
            write(copy, hasOwnRule ? wanted : freeName(named ? withIdIfTaken(wanted, id) : wanted, payload));
        }
        // A folder gives no response; the request must not pass for one.
        XiDocuments.set(message, Documents.NONE);
    }

    /** Camel would replace the file, and with it a message that its receiver has not picked up yet. */
    private static String withIdIfTaken(String name, String id) {
        return Files.exists(Path.of(name)) ? withSuffix(name, id) : name;
    }

    /** Without a queue two senders may use one id, and neither's message may replace the other's. A repeat replaces itself. */
    private static String freeName(String wanted, Content payload) throws IOException {
        String name = wanted;
        for (int number = 2; holdsOther(Path.of(name), payload); number++) {
            name = withSuffix(wanted, Integer.toString(number));
        }
        return name;
    }

    private static String withSuffix(String name, String suffix) {
        int dot = FilenameUtils.indexOfExtension(name);
        return dot < 0 ? name + "~" + suffix : name.substring(0, dot) + "~" + suffix + name.substring(dot);
    }

    private static boolean holdsOther(Path file, Content payload) throws IOException {
        if (!Files.exists(file)) {
            return false;
        }
        try (InputStream there = Files.newInputStream(file);
                InputStream ours = payload.open()) {
            return !IOUtils.contentEquals(there, ours);
        } catch (NoSuchFileException takenMeanwhile) {
            return false;
        }
    }

    private void write(Exchange copy, String target) throws Exception {
        int number = 0;
        for (Part attachment : XiDocuments.attachments(copy.getMessage())) {
            String name = target + "." + ++number + "." + safe(attachment.name());
            if (endpoint.isAutoCreate()) {
                main.operations()
                        .buildDirectory(new File(name).getAbsoluteFile().getParent(), true);
            }
            Exchange carrier = new DefaultExchange(copy.getContext());
            try (InputStream in = attachment.content().open()) {
                carrier.getMessage().setBody(in);
                attachments.storeFile(name, carrier, -1);
            }
        }
        main.write(copy, target);
    }

    /** The end of a sender's name for an attachment, with only characters that mean nothing in a path or a shell. */
    private static String safe(String name) {
        String plain = name.replaceAll("[^A-Za-z0-9._-]", "_");
        return plain.substring(Math.max(0, plain.length() - MAX_ATTACHMENT_NAME))
                .replaceAll("\\.(?=\\.|$)", "_");
    }

    private static final class Writer extends GenericFileProducer<File> {
        Writer(FileEndpoint endpoint) {
            super(endpoint, new DurableFileOperations(endpoint));
        }

        GenericFileOperations<File> operations() {
            return operations;
        }

        void write(Exchange copy, String target) throws Exception {
            processExchange(copy, target);
        }
    }
}
