// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.importer.export;

import io.xiheader.internal.importer.directory.Pi;
import jakarta.xml.bind.annotation.XmlAttribute;
import java.util.ArrayList;
import java.util.List;

/** The JAXB binding of a value mapping group. A field is named as {@link ExportDocuments} spells its element. */
final class ValueMappingXml {
    private ValueMappingXml() {}

    /** From the Directory API. */
    static final class ApiGroup {
        String valueMappingID = "";
        String groupName = "";
        List<ApiXml.Identifier> representation = new ArrayList<>();

        Pi.ValueGroup toModel() {
            return new Pi.ValueGroup(
                    valueMappingID.strip(),
                    groupName.strip(),
                    representation.stream()
                            .map(each -> new Pi.ValueGroup.Member(each.schemeAgencyID, each.schemeID, each.value))
                            .toList());
        }
    }

    /** From a file export. */
    static final class ObjectGroup {
        @XmlAttribute
        String groupid = "";

        @XmlAttribute
        String groupName = "";

        List<Representation> representation = new ArrayList<>();

        Pi.ValueGroup toModel() {
            return new Pi.ValueGroup(
                    groupid.strip(),
                    groupName.strip(),
                    representation.stream()
                            .map(each -> new Pi.ValueGroup.Member(each.system, each.objectTypeName, each.value))
                            .toList());
        }
    }

    static final class Representation {
        String system = "";
        String objectTypeName = "";
        String value = "";
    }
}
