// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping;

import java.io.IOException;
import java.util.List;

/** What the module camel-xiheader-mapping adds. It is found as a service. */
public interface MappingModule {
    /** Names the module in an error. */
    String DEPENDENCY = "the dependency io.xiheader:camel-xiheader-mapping";

    /** Compiles a mapping of any kind. */
    Mapping load(MappingResource resource) throws IOException;

    /** Reads value mappings from CSV files. */
    ValueMappings valueMappings(List<MappingResource> files) throws IOException;
}
