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
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.component.file.GenericFileExist;
import org.apache.camel.component.file.GenericFileOperations;
import org.apache.camel.component.file.GenericFileProducer;
import org.apache.camel.support.DefaultExchange;
import org.apache.commons.io.IOUtils;

/**
 * Writes a copy into a folder: the main document under the message's id, unless it is given a name, and the
 * attachments beside it. The attachments come first, so that whoever sees the main document finds them.
 */
final class FileOutlet implements Outlet {
    private static final List<Object> LOCKS =
            Stream.generate(Object::new).limit(64).toList();

    private final FileEndpoint endpoint;
    /** Whether the URI says what to do about a file that exists. */
    private final boolean hasOwnRule;

    private final FileNaming naming;
    private final Writer main;
    private final DurableFileOperations attachments;

    /** Takes any endpoint, so that the caller loads without camel-file. */
    static Outlet of(Endpoint endpoint, FileNaming naming) throws Exception {
        String rule = naming.ruleForExisting();
        if (rule.isEmpty() || Uris.hasOption(endpoint, "fileExist")) {
            return new FileOutlet((FileEndpoint) endpoint, naming);
        }
        String uri = Uris.withOption(endpoint, "fileExist=" + (rule.equals("append") ? "Append" : "Override"));
        return new FileOutlet((FileEndpoint) endpoint.getComponent().createEndpoint(uri), naming);
    }

    private FileOutlet(FileEndpoint endpoint, FileNaming naming) throws Exception {
        this.naming = naming;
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
        Path folder = endpoint.getFile().toPath().toAbsolutePath().normalize();
        String path = naming.pathOf(
                copy, folder.toString(), () -> named ? Optional.of(camelsName(copy, folder)) : Optional.empty());
        if (!named) {
            message.setHeader(Exchange.FILE_NAME, path);
        }
        String wanted = new File(endpoint.getConfiguration().getDirectory(), path).getPath();
        // Copies that want one file take turns.
        synchronized (LOCKS.get(Math.floorMod(wanted.hashCode(), LOCKS.size()))) {
            OnDisk disk = new OnDisk();
            NameClaim claim = naming.claim(copy, wanted, disk, hasOwnRule);
            naming.write(wanted, claim, name -> {
                String target = hasOwnRule ? name : FileNaming.free(name, message, claim);
                boolean mayReplace = hasOwnRule
                        ? endpoint.getFileExist() != GenericFileExist.Append
                        : FileNaming.holdsId(target, id) || claim.isOwnFile(target);
                copy.setProperty(DurableFileOperations.EXCLUSIVE, mayReplace ? null : target);
                boolean keepsOthers = hasOwnRule && !DurableFileOperations.overrides(endpoint);
                writeAttachments(
                        copy, keepsOthers ? FileNaming.freeForAttachments(target, message, disk) : target, mayReplace);
                main.write(copy, target);
            });
        }
        // A folder gives no response; the request must not pass for one.
        XiDocuments.set(message, Documents.NONE);
    }

    /** The name that the URI or the route gives, which Camel keeps inside the folder. */
    private String camelsName(Exchange copy, Path folder) {
        return folder.relativize(
                        Path.of(main.createFileName(copy)).toAbsolutePath().normalize())
                .toString();
    }

    private record OnDisk() implements FileNaming.Folder {
        @Override
        public boolean has(String name) {
            return Files.exists(Path.of(name));
        }

        @Override
        public String placeOf(String name) {
            return Path.of(name).toAbsolutePath().normalize().toString();
        }

        @Override
        public List<String> namesBeside(String name) {
            String[] names = new File(name).getAbsoluteFile().getParentFile().list();
            return names == null ? List.of() : List.of(names);
        }

        @Override
        public boolean holdsOther(String name, Content content) throws IOException {
            if (!has(name)) {
                return false;
            }
            try (InputStream there = Files.newInputStream(Path.of(name));
                    InputStream ours = content.open()) {
                return !IOUtils.contentEquals(there, ours);
            } catch (NoSuchFileException takenMeanwhile) {
                return false;
            }
        }
    }

    private void writeAttachments(Exchange copy, String mainFile, boolean mayReplace) throws Exception {
        int number = 0;
        for (Part attachment : XiDocuments.attachments(copy.getMessage())) {
            String name = FileNaming.ofAttachment(mainFile, ++number, attachment);
            if (endpoint.isAutoCreate()) {
                main.operations()
                        .buildDirectory(new File(name).getAbsoluteFile().getParent(), true);
            }
            Exchange carrier = new DefaultExchange(copy.getContext());
            try (InputStream in = attachment.content().open()) {
                carrier.getMessage().setBody(in);
                carrier.setProperty(FileNaming.TEMPORARY, copy.getProperty(FileNaming.TEMPORARY));
                if (!mayReplace && !Files.exists(Path.of(name))) {
                    carrier.setProperty(DurableFileOperations.EXCLUSIVE, name);
                }
                attachments.storeFile(name, carrier, -1);
            }
        }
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
