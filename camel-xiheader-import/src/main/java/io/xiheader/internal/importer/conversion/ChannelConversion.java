// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.conversion;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.exc.WstxLazyException;
import io.xiheader.internal.importer.directory.ImportException;
import io.xiheader.internal.xml.Woodstox;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/**
 * The content conversion of one of PI's channels.
 *
 * @param sender whether the channel reads text, and does not write it
 */
public record ChannelConversion(String channel, boolean sender, ConversionTranslator.Result result) {
    /** Those of the channels in a read response of the Directory API or in a cache dump. */
    public static List<ChannelConversion> readAll(InputStream in) {
        try {
            XMLStreamReader xml = Woodstox.inputFactory(Map.of(WstxInputProperties.P_MAX_ELEMENT_DEPTH, 100))
                    .createXMLStreamReader(in);
            List<ChannelConversion> found = new ArrayList<>();
            Map<String, String> texts = new HashMap<>();
            Map<String, String> attributes = new HashMap<>();
            List<Map.Entry<String, String>> rows = new ArrayList<>();
            StringBuilder text = new StringBuilder();
            while (xml.hasNext()) {
                xml.next();
                if (xml.isStartElement()) {
                    text.setLength(0);
                } else if (xml.hasText()) {
                    text.append(xml.getText());
                } else if (xml.isEndElement()) {
                    // The API and the cache name the same things differently.
                    switch (xml.getLocalName()) {
                        case "ChannelID", "ChannelName" ->
                            texts.put("channel", text.toString().strip());
                        case "Direction", "ChannelDirection" ->
                            texts.put("direction", text.toString().strip());
                        case "MessageProtocol" ->
                            texts.put("protocol", text.toString().strip());
                        case "Name", "ColumnName", "Fieldname" ->
                            texts.put("name", text.toString().strip());
                        case "Value", "Fieldvalue" -> attributes.put(texts.getOrDefault("name", ""), text.toString());
                        case "ValueTableRow", "Row" -> {
                            String name = attributes.remove("file.addConvParamName");
                            String value = attributes.remove("file.addConvParamValue");
                            if (name != null && value != null) {
                                rows.add(Map.entry(name, value));
                            }
                        }
                        case "CommunicationChannel", "Channel" -> {
                            if ("FileCSV".equals(texts.get("protocol"))) {
                                boolean sender =
                                        texts.getOrDefault("direction", "").matches("Sender|I");
                                found.add(new ChannelConversion(
                                        texts.getOrDefault("channel", ""),
                                        sender,
                                        ConversionTranslator.translate(
                                                sender, name -> attributes.getOrDefault(name, ""), rows)));
                            }
                            texts.clear();
                            attributes.clear();
                            rows.clear();
                        }
                        default -> {}
                    }
                }
            }
            return found;
        } catch (XMLStreamException | WstxLazyException e) {
            throw new ImportException("not well-formed XML: " + Woodstox.reason(e), e);
        }
    }
}
