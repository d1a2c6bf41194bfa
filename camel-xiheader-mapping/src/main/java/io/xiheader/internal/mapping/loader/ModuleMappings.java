// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.loader;

import io.xiheader.internal.mapping.Mapping;
import io.xiheader.internal.mapping.MappingKind;
import io.xiheader.internal.mapping.MappingModule;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.ValueMappings;
import io.xiheader.internal.mapping.graphical.MessageMapping;
import io.xiheader.internal.mapping.operation.OperationMapping;
import io.xiheader.internal.mapping.program.JavaMapping;
import io.xiheader.internal.mapping.values.ValueTable;
import io.xiheader.internal.mapping.xslt.XsltEngines;
import java.io.IOException;
import java.util.List;

/** Hands each kind of mapping to its loader. */
public final class ModuleMappings implements MappingModule {
    @Override
    public Mapping load(MappingResource resource) throws IOException {
        return switch (MappingKind.of(resource)) {
            case STYLESHEET -> XsltEngines.load(resource);
            case JAVA -> JavaMapping.load(resource);
            case MESSAGE -> MessageMapping.load(resource);
            case OPERATION -> OperationMapping.load(resource, this);
        };
    }

    @Override
    public ValueMappings valueMappings(List<MappingResource> files) throws IOException {
        return ValueTable.read(files);
    }
}
