// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.export;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxLazyException;
import io.xiheader.header.InterfaceName;
import io.xiheader.internal.format.xml.XmlStreams;
import io.xiheader.internal.importer.directory.Directory;
import io.xiheader.internal.importer.directory.Gap;
import io.xiheader.internal.importer.directory.ImportException;
import io.xiheader.internal.importer.directory.ImportReport;
import io.xiheader.internal.importer.directory.Repository;
import io.xiheader.internal.text.Causes;
import io.xiheader.internal.xml.Woodstox;
import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.JAXBException;
import jakarta.xml.bind.Unmarshaller;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.util.StreamReaderDelegate;

/** Reads the XML documents of an export, one object at a time, so that a large one needs little memory. */
public final class ExportDocuments {
    private static final int MAX_DEPTH = 1000; // a message mapping nests its functions
    private static final Set<String> OBJECTS = Set.of(
            "IntegratedConfiguration",
            "ReceiverDetermination",
            "InterfaceDetermination",
            "ReceiverRule",
            "SenderAgreement",
            "ReceiverAgreement",
            "AllInOne",
            "CommunicationChannel",
            "Receivers");

    private final Directory directory;
    private final ImportReport report;
    private final Runnable progress;
    private final XMLInputFactory factory =
            Woodstox.inputFactory(Map.of(WstxInputProperties.P_MAX_ELEMENT_DEPTH, MAX_DEPTH));
    private final Unmarshaller unmarshaller;

    public ExportDocuments(Directory directory, ImportReport report, Runnable progress) {
        this.directory = directory;
        this.report = report;
        this.progress = progress;
        try {
            unmarshaller = JAXBContext.newInstance(
                            ApiXml.Determination.class,
                            ApiXml.NamedRule.class,
                            ApiXml.Partner.class,
                            ObjectXml.XiObj.class,
                            ObjectXml.CachedParty.class,
                            ChannelXml.ApiChannel.class,
                            ValueMappingXml.ApiGroup.class,
                            ObjectXml.ReceiverList.class)
                    .createUnmarshaller();
        } catch (JAXBException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Opens a document, each time from its start. */
    interface Source {
        InputStream open() throws IOException;
    }

    /**
     * Adds a document's objects to the directory.
     *
     * @param file where the document is, for the report
     * @throws NoExportException if it is some other XML
     */
    void read(Source source, String file) throws IOException {
        try (InputStream in = source.open()) {
            XMLStreamReader reader = atRoot(in);
            if (reader.getLocalName().equals("xiObj")) {
                exported(bind(reader, ObjectXml.XiObj.class), source, file);
                progress.run();
            } else {
                document(reader, file);
            }
            XmlStreams.finish(reader); // a file that is cut off, or has a second document, must not pass
        } catch (XMLStreamException | JAXBException | WstxLazyException e) {
            throw malformed(e);
        }
    }

    private XMLStreamReader atRoot(InputStream in) throws XMLStreamException {
        XMLStreamReader reader = factory.createXMLStreamReader(in);
        while (!reader.isStartElement()) {
            reader.next();
        }
        return reader;
    }

    /** The offsets and lengths of the objects that a transport file's catalog lists, in the order of their offsets. */
    SortedMap<Long, Long> catalog(InputStream in) throws XMLStreamException {
        SortedMap<Long, Long> segments = new TreeMap<>();
        XMLStreamReader reader = factory.createXMLStreamReader(in);
        do {
            if (reader.next() == XMLStreamConstants.START_ELEMENT
                    && "modelElement".equals(reader.getAttributeValue(null, "type"))) {
                segments.put(
                        Long.valueOf(reader.getAttributeValue(null, "offset")),
                        Long.valueOf(reader.getAttributeValue(null, "length")));
            }
        } while (!(reader.isEndElement() && reader.getLocalName().equals("catalog")));
        return segments;
    }

    private void document(XMLStreamReader reader, String file) throws XMLStreamException, JAXBException {
        if (reader.getLocalName().equals("Envelope")) {
            enterBody(reader);
        }
        String root = reader.getLocalName();
        boolean response = root.endsWith("ReadResponse") || (root.endsWith("OpenForEditResponse") && inBasis(reader));
        if (root.equals("CacheRefresh") || response) {
            reader.next();
            while (nextChild(reader)) {
                object(reader, file, response);
            }
        } else if (OBJECTS.contains(root)) {
            object(reader, file, true);
        } else {
            throw new NoExportException(FileTypeGuess.ofXml(root, Objects.toString(reader.getNamespaceURI(), "")));
        }
    }

    private static boolean inBasis(XMLStreamReader reader) {
        return "http://sap.com/xi/BASIS".equals(reader.getNamespaceURI());
    }

    private static void enterBody(XMLStreamReader reader) throws XMLStreamException {
        boolean xi = false;
        reader.next();
        while (nextChild(reader) && !reader.getLocalName().equals("Body")) {
            xi |= skip(reader, "Main") > 0;
        }
        if (xi) {
            throw new NoExportException(FileTypeGuess.XI_MESSAGE);
        }
        if (reader.next() == XMLStreamConstants.END_DOCUMENT || !nextChild(reader)) {
            throw new NoExportException("an empty SOAP envelope");
        }
    }

    /** Reads the element that starts here, and moves past its end. */
    private void object(XMLStreamReader reader, String file, boolean fromApi) throws XMLStreamException, JAXBException {
        String type = reader.getLocalName();
        switch (fromApi ? type : "cached " + type) {
            case "IntegratedConfiguration", "ReceiverDetermination" ->
                directory.configurations.add(
                        bind(reader, ApiXml.Determination.class).toModel(file, type.equals("ReceiverDetermination")));
            case "InterfaceDetermination" ->
                directory.interfaceDeterminations.add(
                        bind(reader, ApiXml.InterfaceDetermination.class).toModel());
            case "SenderAgreement", "ReceiverAgreement" ->
                bind(reader, AgreementXml.class).addTo(directory);
            case "ReceiverRule" -> {
                ApiXml.NamedRule rule = bind(reader, ApiXml.NamedRule.class);
                directory
                        .receiverRules
                        .computeIfAbsent(rule.receiverRuleID.strip(), absent -> new HashSet<>())
                        .add(rule.rule.stream()
                                .map(ApiXml.ReceiverLine::toModel)
                                .toList());
            }
            case "Party" -> {
                ApiXml.Partner party = bind(reader, ApiXml.Partner.class);
                directory.addParty(
                        party.partyID,
                        party.additionalIdentifier.stream()
                                .map(ApiXml.Identifier::toModel)
                                .toList());
            }
            case "cached Party" -> {
                ObjectXml.CachedParty party = bind(reader, ObjectXml.CachedParty.class);
                directory.addParty(
                        party.partyName,
                        party.partyIdentifier.stream()
                                .map(ObjectXml.CachedIdentifier::toModel)
                                .toList());
            }
            case "cached Channel" -> {
                ChannelXml.ObjectChannel channel = bind(reader, ChannelXml.ObjectChannel.class);
                directory.channels.add(channel.toModel(), channel.channelObjectId);
                directory.addOther(type);
            }
            case "CommunicationChannel" -> {
                directory.channels.add(bind(reader, ChannelXml.ApiChannel.class).toModel(), "");
                directory.addOther(type);
            }
            case "ValueMapping" -> {
                directory.valueGroups.add(
                        bind(reader, ValueMappingXml.ApiGroup.class).toModel());
                directory.addOther(type);
            }
            case "AllInOne", "cached AllInOne" ->
                directory.configurations.add(AllInOneReader.read(bind(reader, ObjectXml.AllInOne.class), file));
            case "Receivers" -> {
                bind(reader, ObjectXml.ReceiverList.class)
                        .receiver
                        .forEach(listed -> directory.looseReceivers.add(listed.toModel()));
                report.add(Gap.RECEIVERS_DOCUMENT, file, "");
            }
            case "LogMessageCollection" -> {
                int messages = skip(reader, "LogMessageItem"); // only counted, since they can name users
                if (messages > 0) {
                    report.add(Gap.LOG_MESSAGES, file, ImportReport.count(messages, "log message"));
                }
            }
            case "cached DELETED_OBJECTS" -> skip(reader, "");
            default -> {
                directory.addOther(type);
                skip(reader, "");
            }
        }
        progress.run();
    }

    private void exported(ObjectXml.XiObj object, Source source, String file) throws IOException {
        if (object.content.allInOne != null) {
            directory.configurations.add(AllInOneReader.read(object, object.content.allInOne, file));
            return;
        }
        ObjectXml.ObjectKey key = object.idInfo.key;
        List<Repository.Link> links =
                object.generic.lnkRole.stream().map(ObjectXml.Link::toModel).toList();
        directory.addOther(key.typeID);
        if (object.content.channel != null) {
            String adapter = links.stream()
                    .filter(link -> link.role().equals("ADAPTER"))
                    .map(link -> link.part(0))
                    .findFirst()
                    .orElse("");
            directory.channels.add(object.content.channel.toModel(key.ofChannel(), adapter), "");
        } else if (object.content.valuemapping != null) {
            directory.valueGroups.add(object.content.valuemapping.toModel());
        } else if (Repository.TYPES.contains(key.typeID)) {
            try (InputStream in = source.open()) {
                directory.repository.add(
                        key.typeID, new InterfaceName(key.part(0), key.part(1)), object.idInfo.version, links, in);
            }
        }
    }

    private <T> T bind(XMLStreamReader reader, Class<T> type) throws JAXBException {
        return unmarshaller.unmarshal(new FieldNames(reader), type).getValue();
    }

    /** Moves to the next start tag, over stray text, unless the parent's end tag comes first. */
    private static boolean nextChild(XMLStreamReader reader) throws XMLStreamException {
        while (!reader.isStartElement() && !reader.isEndElement()) {
            reader.next();
        }
        return reader.isStartElement();
    }

    /** Moves past the element's end, and counts the elements of one name in it. */
    private static int skip(XMLStreamReader reader, String counted) throws XMLStreamException {
        int count = 0;
        int depth = 0;
        do {
            if (reader.isStartElement()) {
                depth++;
                count += reader.getLocalName().equals(counted) ? 1 : 0;
            } else if (reader.isEndElement()) {
                depth--;
            }
            reader.next();
        } while (depth > 0);
        return count;
    }

    private static ImportException malformed(Exception failure) {
        Throwable cause = Causes.of(failure)
                .filter(XMLStreamException.class::isInstance)
                .findFirst()
                .orElseGet(() -> Causes.innermost(failure));
        Location place = cause instanceof XMLStreamException xml ? xml.getLocation() : null;
        return new ImportException(
                "not well-formed XML"
                        + (place == null
                                ? ""
                                : " at line " + place.getLineNumber() + ", column " + place.getColumnNumber())
                        + ": "
                        + String.valueOf(cause.getMessage()).lines().findFirst().orElse(""),
                failure);
    }

    /** Spells elements as Java fields, without namespaces: {@code PartyID} is partyID, and {@code CONDLINE} condline. */
    private static final class FieldNames extends StreamReaderDelegate {
        private final Map<String, String> spelt = new HashMap<>();

        FieldNames(XMLStreamReader reader) {
            super(reader);
        }

        @Override
        public String getLocalName() {
            // JAXB compares names by identity.
            return spelt.computeIfAbsent(
                    super.getLocalName(), name -> spell(name).intern());
        }

        private static String spell(String name) {
            return name.chars().noneMatch(Character::isLowerCase)
                    ? name.toLowerCase(Locale.ROOT)
                    : Character.toLowerCase(name.charAt(0)) + name.substring(1);
        }

        @Override
        public String getNamespaceURI() {
            return "";
        }

        @Override
        public String getPrefix() {
            return "";
        }
    }
}
