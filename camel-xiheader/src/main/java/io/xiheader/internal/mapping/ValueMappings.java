// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping;

import java.util.Optional;

/** PI's value mappings: groups of values that mean the same in different systems. */
public interface ValueMappings {
    /** The context of the groups that PI's Directory holds. */
    String DEFAULT_CONTEXT = "http://sap.com/xi/XI";

    ValueMappings NONE = (from, value, to) -> Optional.empty();

    /**
     * What the value is called elsewhere, if a group says so.
     *
     * @throws MappingException if groups give different answers
     */
    Optional<String> map(Identifier from, String value, Identifier to);

    /** Who issues values, and of which kind they are. An empty context is the default one. */
    record Identifier(String context, String agency, String scheme) {
        public Identifier {
            context = context.isEmpty() ? DEFAULT_CONTEXT : context;
        }

        @Override
        public String toString() {
            return agency + "/" + scheme + (context.equals(DEFAULT_CONTEXT) ? "" : " in " + context);
        }
    }
}
