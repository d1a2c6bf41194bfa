// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping;

import io.xiheader.content.Content;
import java.io.IOException;
import java.io.OutputStream;

/** A compiled mapping. It never changes, and any number of threads run it at once. */
public interface Mapping {
    /**
     * Maps one document. Callers go through {@link MappingRun#apply}, which lets SAP's static services find the run.
     *
     * @param input its bytes state their own encoding, if they are XML
     * @param output is left open
     * @throws MappingException if the document cannot be mapped
     */
    void map(Content input, OutputStream output, MappingRun run) throws IOException;

    /** What kind of mapping this is and what it needs, in a few lines for a person. */
    String describe();

    /** False if it wants the bytes as they came, and not recoded for an XML parser. */
    default boolean readsXml() {
        return true;
    }

    /** Whether it also maps the response or fault that answers a message, as an operation mapping does. */
    default boolean mapsAnswers() {
        return false;
    }
}
