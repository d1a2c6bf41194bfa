// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.export;

import io.xiheader.internal.importer.directory.Channel;
import io.xiheader.internal.importer.directory.Pi;
import jakarta.xml.bind.annotation.XmlAnyElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.w3c.dom.Element;

/** The JAXB binding of the values that the Directory API lists for a mapping's parameters. */
final class ParametersXml {
    @XmlAnyElement
    List<Element> any = new ArrayList<>();

    Pi.Mapping of(ApiXml.Name mapping, boolean splits) {
        Map<String, String> constants = new TreeMap<>();
        Map<String, Channel.Key> channels = new TreeMap<>();
        Set<String> others = new TreeSet<>();
        for (Element parameter : any) {
            if (Set.of("string", "integer").contains(parameter.getLocalName())) {
                constants.put(ApiXml.text(parameter, "name").strip(), ApiXml.text(parameter, "value"));
            } else if (parameter.getLocalName().equals("channel")
                    && !ApiXml.text(parameter, "channelID").isBlank()) {
                channels.put(
                        ApiXml.text(parameter, "name").strip(),
                        new Channel.Key(
                                ApiXml.text(parameter, "partyID"),
                                ApiXml.text(parameter, "componentID"),
                                ApiXml.text(parameter, "channelID")));
            } else {
                others.add(ApiXml.text(parameter, "name").strip());
            }
        }
        return new Pi.Mapping(mapping.toModel(), constants, channels, others, splits);
    }
}
